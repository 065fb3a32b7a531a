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
    """The output could not be understood; a person decides, from the attached game."""
    return Finding("review", rule, message, game)


def blocked(rule: str, message: str = "") -> Finding:
    """Another fault kept the rule from being tested. One `passed` elsewhere outweighs this."""
    return Finding("blocked", rule, message)


def remark(message: str, file: str | None = None, line: int | None = None) -> Finding:
    """Advice that costs nothing."""
    return Finding("remark", message=message, file=file, line=line)


def unreached(situation: str) -> Finding:
    """Luck never brought this up. It is reported, and not held against the student."""
    return Finding("unreached", message=situation)
