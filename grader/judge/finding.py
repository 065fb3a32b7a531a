"""What a referee says. Many findings about one rule become one check."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.judge.game import Game


@dataclass(frozen=True)
class Finding:
    status: Literal["failed", "review", "passed", "blocked", "remark", "unreached"]
    rule: str = ""
    message: str = ""
    game: Game | None = None
    screen: int = -1  # which of the game's screens shows it
    expected: Sequence[str] | None = None
    actual: Sequence[str] | None = None  # by default, that screen
    hint: str = ""  # by default, the rule's
    file: str | None = None
    line: int | None = None
    kind: str = ""  # what sort of remark it is, for a rubric
    points: float | None = None  # what it costs, in place of its rule's or its topic's price
    smallest_game: str = ""  # in one line, the same for all who fail alike
    hidden: bool = False  # it comes from a hidden check's game, though its rule may be open
    forfeits: bool = False  # blocked, and so its topic is not earned
    excused: bool = False  # blocked, but by nothing that the student did


def passed(rule: str) -> Finding:
    """The rule was put to the test, and held. Say so only of what was seen."""
    return Finding("passed", rule)


def failed(
    rule: str,
    message: str,
    game: Game | None = None,
    *,
    screen: int = -1,
    expected: Sequence[str] | None = None,
    actual: Sequence[str] | None = None,
    hint: str = "",
    file: str | None = None,
    line: int | None = None,
) -> Finding:
    """The rule was broken. Of several such findings, the report shows the shortest game."""
    return Finding("failed", rule, message, game, screen, expected, actual, hint, file, line)


def review(rule: str, message: str, game: Game | None = None) -> Finding:
    """The output could not be understood. Until a person decides, its topic is not earned."""
    return Finding("review", rule, message, game)


def blocked(rule: str, message: str = "", *, forfeits: bool = False) -> Finding:
    """Another fault kept the rule from being tested. One `passed` elsewhere outweighs this.

    With `forfeits` it costs what failing would, so that a fault which hides it gains nothing.
    """
    return Finding("blocked", rule, message, forfeits=forfeits)


def not_tested(rule: str, message: str = "It was not put to the test.") -> Finding:
    """The rule could not be tested, through no fault of the student's. It costs nothing."""
    return Finding("blocked", rule, message, excused=True)


def remark(
    message: str, file: str | None = None, line: int | None = None, kind: str = ""
) -> Finding:
    """Advice that costs nothing. By its `kind` it can propose an item of the rubric."""
    return Finding("remark", message=message, file=file, line=line, kind=kind)


def unreached(situation: str) -> Finding:
    """Luck never brought this up. It is reported, and not held against the student."""
    return Finding("unreached", message=situation)
