"""The screen in question beside the expected one, with the difference in view."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import zip_longest

from grader.report.difference import first_difference, spaces_matter, with_visible_spaces
from grader.result import Evidence

_SHORT, _ABOVE, _BELOW = 20, 8, 6  # lines: a longer screen is folded round its difference


@dataclass(frozen=True)
class Line:
    """Where it is the first to differ, `rest` starts at the difference."""

    start: str
    rest: str = ""
    differs: bool = False
    absent: str = ""  # what to say in place of text that is not there
    folded: bool = False


@dataclass(frozen=True)
class Comparison:
    expected: list[Line]
    actual: list[Line]
    row: int  # counting from 1, and from the top of the whole screen

    @property
    def folded(self) -> bool:
        return any(line.folded for line in (*self.expected, *self.actual))


def compare(evidence: Evidence) -> Comparison | None:
    """None unless there are two screens, and they differ."""
    expected, actual = evidence.expected, evidence.actual
    if expected is None or not (place := first_difference(expected, actual)):
        return None
    row, column = place
    wanted, found = list(zip_longest(expected, actual))[row]
    dots = spaces_matter(wanted or "", found or "")
    long = max(len(expected), len(actual)) > _SHORT

    def side(lines: tuple[str, ...], own: str | None) -> list[Line]:
        shown = [Line(line) for line in lines]
        shown[row : row + 1] = [_differing(own, column, dots)]
        near = range(row - _ABOVE, row + _BELOW + 1)
        return [replace(line, folded=long and at not in near) for at, line in enumerate(shown)]

    return Comparison(side(expected, wanted), side(actual, found), evidence.lines_above + row + 1)


def _differing(line: str | None, column: int, dots: bool) -> Line:
    if not line:
        return Line("", differs=True, absent="nothing" if line is None else "a blank line")
    line = with_visible_spaces(line) if dots else line
    return Line(line[:column], line[column:], differs=True)
