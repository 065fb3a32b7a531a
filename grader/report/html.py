"""One submission's report as a page that works offline, by keyboard and in print."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING

from grader.report.difference import first_difference, spaces_matter, with_visible_spaces
from grader.report.feedback import Feedback
from grader.report.listing import listings
from grader.report.pages import render
from grader.result import Evidence, Report, points

if TYPE_CHECKING:
    from grader.report.terminal import Replay


@dataclass(frozen=True)
class _Line:
    """A line of a screen. Where it is the first to differ, `rest` starts at the difference."""

    start: str
    rest: str = ""
    differs: bool = False
    absent: str = ""  # what to say in place of text that is not there


def to_html(
    report: Report, files: Mapping[str, bytes], replay: Replay, feedback: Feedback | None = None
) -> bytes:
    programs = sorted(report.programs, key=lambda program: not program.counts)
    return render(
        "report",
        report=report,
        earned=points(report.score + report.late_penalty),
        feedback=feedback or Feedback("", report.score),
        programs=[(program, list(listings(program, files))) for program in programs],
        compare=_compare,
        replay=replay,
    )


def _compare(evidence: Evidence) -> tuple[list[_Line], list[_Line]] | None:
    """The expected screen and the actual one, if there are two that differ."""
    expected, actual = evidence.expected, evidence.actual
    if expected is None or not (place := first_difference(expected, actual)):
        return None
    row, column = place
    wanted, found = list(zip_longest(expected, actual))[row]
    dots = spaces_matter(wanted or "", found or "")
    left, right = [_Line(line) for line in expected], [_Line(line) for line in actual]
    left[row : row + 1] = [_differing(wanted, column, dots)]
    right[row : row + 1] = [_differing(found, column, dots)]
    return left, right


def _differing(line: str | None, column: int, dots: bool) -> _Line:
    if not line:
        return _Line("", differs=True, absent="nothing" if line is None else "a blank line")
    line = with_visible_spaces(line) if dots else line
    return _Line(line[:column], line[column:], differs=True)
