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


class Screen(NamedTuple):
    lines: tuple[str, ...]  # with what was typed; without colours or trailing spaces
    marks: tuple[Mark, ...]
    cleared: bool  # whether it began with a clear; only the first one may not

    @property
    def visible(self) -> tuple[str, ...]:
        """The lines, without the blank ones at the top and the bottom."""
        filled = [row for row, line in enumerate(self.lines) if line]
        return self.lines[filled[0] : filled[-1] + 1] if filled else ()
