"""A screen: what was shown between two clears, and where the program stopped on it."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Mark(NamedTuple):
    """A moment at which the user could read the screen, and where the cursor then stood."""

    kind: Literal["typed", "pause"]
    row: int
    column: int
    text: str = ""
    seconds: float = 0
    draws: int = 0  # random numbers drawn so far


class Span(NamedTuple):
    """A stretch of one line that is coloured or bold."""

    row: int
    column: int
    text: str
    colour: str  # black, red, green, yellow, blue, magenta, cyan or white; empty for the usual one
    background: str
    bold: bool


class Screen(NamedTuple):
    lines: tuple[str, ...]  # with what was typed; without colours or trailing spaces
    marks: tuple[Mark, ...]
    cleared: bool  # whether it began with a clear; only the first one may not
    colours: tuple[Span, ...] = ()  # only in `Game.coloured`

    @property
    def visible(self) -> tuple[str, ...]:
        """The lines, without the blank ones at the top and the bottom."""
        filled = [row for row, line in enumerate(self.lines) if line]
        return self.lines[filled[0] : filled[-1] + 1] if filled else ()
