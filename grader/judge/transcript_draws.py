"""A transcript's chosen draws, against a program that may use its random numbers otherwise."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from grader.judge.finding import Finding, passed, review
from grader.judge.game import Game
from grader.judge.program import Program
from grader.judge.results import as_required
from grader.judge.transcript_play import Compare, judge_transcript, play_transcript
from grader.spec.transcript import Transcript
from grader.world.world import Draw

_FEW_THROWN_AWAY, _MOST_THROWN_AWAY = 4, 1000
_OTHER_WORLDS = 6


def allowing_for_randomness(
    program: Program, transcript: Transcript, game: Game, compare: Compare
) -> Finding | None:
    """A better verdict, if the chosen draws may have missed the numbers that the program uses."""
    draws, drawn = transcript.draws, game.randomness.draws
    if not drawn:
        worlds = (program.world((transcript.name, n), draws) for n in range(_OTHER_WORLDS))
        if any(play_transcript(program, transcript, w, True).lines != game.lines for w in worlds):
            message = "The program's randomness comes from a source that the grader cannot choose."
            return review(transcript.rule, message, game)
    elif 0 < (spare := drawn - len(draws)) <= _MOST_THROWN_AWAY:
        for number in dict.fromkeys((spare, *range(1, min(spare, _FEW_THROWN_AWAY)))):
            # Some programs warm their generator up. It is only that if those numbers never matter.
            extremes = ((0, draws[0][1]), (draws[0][1] - 1, draws[0][1]))
            tries = ((extreme,) * number + draws for extreme in extremes)
            if other := _passes_with(tries, program, transcript, game, compare):
                program.count(as_required(transcript, other))
                return passed(transcript.rule)
    return None


def wrong_range(
    program: Program, transcript: Transcript, game: Game, passes: bool, compare: Compare
) -> str | None:
    """The fault, if the program asked its library for another range than a draw has.

    A wider range is no fault where the program narrows it: by a remainder, or by drawing again.
    """
    draws = transcript.draws
    asked = [drawn and drawn[1] for drawn in game.drawn[: len(draws)]]
    if sorted(filter(None, asked)) == sorted(n for _, n in draws):
        return None  # the right ranges in another order
    tried = set()
    for index, (bound, (k, n)) in enumerate(zip(asked, draws, strict=False)):
        # From so wide a range, a chosen draw is a value that means k however it is narrowed.
        if not bound or bound == n or bound >= 2 * n * n or (bound, n) in tried:
            continue
        tried.add((bound, n))
        if not passes and (game.randomness.draws != len(draws) or not bound % n):
            return None  # these may not be the numbers that the transcript means
        before, after = draws[:index], draws[index + 1 :]
        again = (*before, (bound - 1, bound), (k, n), *after)
        remainder = (*before, (k + n, bound), *after)
        experiments = [again] * (bound > n) + [remainder] * (k + n < bound)
        if not any(
            _passes_with([each], program, transcript, game, compare) for each in experiments
        ):
            return f"The program asks for one of {bound} random outcomes where there should be {n}."
    return None


def _passes_with(
    tries: Iterable[tuple[Draw, ...]],
    program: Program,
    transcript: Transcript,
    game: Game,
    compare: Compare,
) -> Game | None:
    """The last game, if the program follows the transcript with each of these lists of draws."""
    for draws in tries:
        game = play_transcript(program, transcript, replace(game.setup.world, draws=draws), True)
        if judge_transcript(transcript, game, compare).status != "passed":
            return None
    return game
