"""The lines that a report shows of one turn."""

from __future__ import annotations

from collections.abc import Sequence

from grader.api import Game

from .prompts import shape
from .sitting import Match, Turn

_MOST_LINES = 14  # of each roll


def excerpt(turn: Turn, match: Match, game: Game) -> list[str]:
    """From its first roll to its second, with the answers that were typed."""
    before = turn.before[_turn_start(turn.before, match) or 0 :]
    after = turn.after if turn is match.turns[-1] else turn.after[: _turn_start(turn.after, match)]
    lines = _filled(before[:-1])[-_MOST_LINES:]
    answers = game.typed[turn.typed :]
    for number, (question, answer) in enumerate(zip(turn.questions, answers, strict=False)):
        *above, prompt = question.lines
        lines += [*(_filled(above) if number else ()), f"{prompt} {answer}".lstrip()]
    return lines + _filled(after)[:_MOST_LINES]


def screen_of(turn: Turn, game: Game) -> int:
    typed = 0
    for index, screen in enumerate(game.screens):
        typed += sum(mark.kind == "typed" for mark in screen.marks)
        if typed > turn.typed:
            return index
    return -1


def _turn_start(lines: Sequence[str], match: Match) -> int | None:
    """Where the next turn begins: at the first of the lines that every turn has."""
    first, *later = ([shape(line) for line in turn.before] for turn in match.turns)
    opener = next((s for s in first if s and later and all(s in each for each in later)), "")
    places = [at for at, line in enumerate(lines) if opener and shape(line) == opener]
    return next(iter(places[-first.count(opener) :]), None)


def _filled(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if line]
