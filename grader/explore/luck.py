"""Judging the luck itself: the same game each run, and what never comes up.

A program plays on only while it is under suspicion, so a sound one costs few games. Each of the
tests fails a sound program less than once in ten million grades.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from random import Random

from grader.explore.exploration import Run, Sight
from grader.explore.sights import UNLIKE, VARIES, Key, sights_in
from grader.explore.steering import BLIND
from grader.explore.steps import shown
from grader.explore.throws import outcomes_in
from grader.explore.trial import Played, Trial
from grader.judge.finding import Finding, failed, unreached
from grader.judge.game import Setup
from grader.spec.explore_rules import LUCK
from grader.toolkit.cards import DECK
from grader.toolkit.chance import never_as_other, never_seen, tries_needed

_MOST_GAMES = {"java": 400, "python": 1000}, 2200  # for one test, by the program's language
_LEAST_BLIND = 10
_COMMON = 0.2  # of the reference's games. What is rarer counts as seen in a steered game too.
_UNEVEN = 1.5  # by so much, an outcome may be rarer on its line than the others
_STUCK_DRAWS = 6
_SEED_HINT = "Seed the generator once, at the start, from the clock or a random device."
_AGAIN_HINT = "Draw anew each time, inside the loop, and seed only once, before it."
_RANGE_HINT = "Check both ends of each range that you draw from, and seed only once."


def play_extremes(trial: Trial) -> None:
    """Its first draws all lowest, then all highest: past the end of a list, or one card twice."""
    longest = max(trial.exploration.games, key=lambda run: len({s.text for s in run.steps}))
    own = [draw[1] if draw else 10_000 for draw in trial.played[0].game.drawn[:_STUCK_DRAWS]]
    for name, draws in (("low", [(0, n) for n in own]), ("high", [(n - 1, n) for n in own])):
        setup = BLIND.setup(trial.program.world(name, draws), longest)
        trial.keep(trial.play(setup, None, Random(name), longest.answers))


def play_blind(trial: Trial, number: int) -> Played:
    """As the reference played when its sights were counted: random answers, and its own luck."""
    games = trial.exploration.games
    setup = BLIND.setup(trial.program.world(("blind", number)), games[number % len(games)])
    return trial.keep(trial.play(setup, None, Random(f"{trial.program.seed} {number}")))


def first_blind(trial: Trial) -> list[Played]:
    return [play_blind(trial, number) for number in range(_LEAST_BLIND)]


def judge_variety(trial: Trial) -> Finding | None:
    unlike, of = trial.exploration.repeats
    games: list[Played] = []
    piped = trial.exploration.first_input
    while unlike and len(games) < 4 * of and len({each.steps for each in games}) < 2:
        if surprise := never_as_other(unlike, of, len(games), among=of + len(games)):
            message = (
                f"{len(games)} runs, started at different times and given the same answers, all "
                f"played the very same game. {surprise.odds}"
            )
            finding = failed(LUCK, message, games[0].game, hint=_SEED_HINT)
            return replace(finding, smallest_game="every run plays the same game")
        world = trial.program.world(("alike", len(games)))
        setup = Setup(world, stdin=None if piped is None else piped.encode())
        games.append(trial.play(setup, None, Random("alike")))
        if games[-1].game.ending.cut_short:
            break
    return None


def judge_outcomes(trial: Trial) -> Finding | None:
    """Where one draw decides all, each of its outcomes must come up."""
    outcomes = trial.exploration.outcomes

    def missing(runs: Collection[Run], games: list[Played]) -> list[Run]:
        fair = [each.steps for each in games if not each.game.ending.cut_short]
        return [r for r in runs if not any(trial.matcher.compare(r.steps, s).whole for s in fair)]

    suspects = missing(outcomes, trial.played)
    while suspects:
        run, n = suspects[0], suspects[0].luck[0][1]
        needed = tries_needed(1 / n, len(outcomes))
        if needed > _most_games(trial):
            return unreached(f"a game such as the one that ends in `{_ending(run)}`")
        answers = max(
            (r.answers for r in outcomes if r.answers[: len(run.answers)] == run.answers), key=len
        )
        for number in range(min(trial.outcome_games, needed - 1), needed):
            setup = BLIND.setup(trial.program.world(("outcome", run.luck, number)), run)
            played = trial.play(setup, answers=answers)
            if played.game.ending.cut_short:
                trial.keep(played)
                return None
            if run not in (suspects := missing(suspects, [played])):
                break
        else:
            surprise = never_seen((), [run.luck], tries=needed, chance=1 / n, among=len(outcomes))
            assert surprise
            message = (
                f"With these answers, one game in {n} should end in `{_ending(run)}`. In {needed} "
                f"runs none did. {surprise.odds}"
            )
            finding = failed(
                LUCK,
                message,
                played.game,
                expected=shown(run.steps),
                actual=shown(played.steps),
                hint=_RANGE_HINT,
            )
            return replace(finding, smallest_game=f"no game ends in `{_ending(run)}`")
    return None


def judge_sights(trial: Trial, blind: list[Played], reworded: Collection[str]) -> Finding | None:
    """What luck often brings the reference, it must bring the program."""
    exploration, read = trial.exploration, trial.matcher.read
    wanted = {
        (s.kind, s.place, s.value): s
        for s in exploration.sights
        if s.kind not in reworded and not (s.place == UNLIKE and s.value in reworded)
    }
    steered: set[Key] = {key for each in trial.played for key in sights_in(each.steps, read)}
    for key in steered & wanted.keys():
        if wanted[key].games < _COMMON * exploration.blind or key[2] in DECK:
            del wanted[key]
    number = 0
    while wanted:
        blind += [play_blind(trial, number)] if number == len(blind) else []
        played = blind[number]
        if played.game.ending.cut_short or trial.guessed_prompts:
            return None
        number += 1
        for key in sights_in(played.steps, read):
            wanted.pop(key, None)
        sight = next(iter(wanted.values()), None)  # the commonest
        among = len(exploration.sights)
        if sight and (
            surprise := never_as_other(sight.games, exploration.blind, number, among=among)
        ):
            share = round(100 * sight.games / exploration.blind)
            message = (
                f"In {number} games, the program never showed {_described(sight)}. A right one "
                f"does in about {share} of 100. {surprise.odds}"
            )
            hint = _AGAIN_HINT if sight.place == VARIES else _RANGE_HINT
            finding = failed(LUCK, message, blind[0].game, hint=hint)
            return replace(finding, smallest_game=f"no game shows {_described(sight)}")
        if sight and number >= _most_games(trial) // 2:
            return unreached(f"a game with {_described(sight)}")
    return None


def judge_throws(trial: Trial, blind: list[Played], reworded: Collection[str]) -> Finding | None:
    """Each outcome of a draw that is on show must come up. Only unsteered ones count as tries."""
    read = trial.matcher.read
    throws = [
        t for t in trial.exploration.throws if read(min(t.examples.values())).kind not in reworded
    ]
    missing = [dict(throw.examples) for throw in throws]
    tries: Counter[int] = Counter()
    for played in trial.played:
        for at, outcome in outcomes_in(played.steps, throws, read):
            missing[at].pop(outcome, None)
    for number in range(_most_games(trial) // 2):
        if not any(missing) or trial.guessed_prompts:
            break
        blind += [play_blind(trial, number)] if number == len(blind) else []
        if blind[number].game.ending.cut_short:
            break
        for at, outcome in outcomes_in(blind[number].steps, throws, read):
            missing[at].pop(outcome, None)
            tries[at] += 1
        for at, throw in enumerate(throws):
            seen = throw.examples.keys() - missing[at].keys()
            chance = 1 / (_UNEVEN * throw.outcomes)
            if surprise := never_seen(
                seen, throw.examples, tries=tries[at], chance=chance, among=len(throws)
            ):
                line = missing[at][surprise.outcomes[0]].strip()
                message = (
                    f"Of {tries[at]} such lines, none had the outcome of `{line}`, which should "
                    f"come about once in {throw.outcomes}. {surprise.odds}"
                )
                finding = failed(LUCK, message, blind[0].game, hint=_RANGE_HINT)
                return replace(finding, smallest_game=f"no game shows `{line}`")
    return None


def _most_games(trial: Trial) -> int:
    return _MOST_GAMES[0].get(trial.program.language, _MOST_GAMES[1])


def _ending(run: Run) -> str:
    return (shown(run.steps) or [""])[-1].strip()


def _described(sight: Sight) -> str:
    if not sight.kind:
        return f"a card with `{sight.value}`"
    if sight.place == VARIES:
        return f"two different lines such as `{sight.example.strip()}` in one game"
    if sight.place == UNLIKE:
        return f"two different numbers as in `{sight.example.strip()}`"
    value = f"`{sight.value}` in that place of " * (sight.place >= 0)
    return f"{value}a line such as `{sight.example.strip()}`"
