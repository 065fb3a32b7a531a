"""Which column of a platform's gradebook is this assignment's. None is ever added."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from grader.classroom.sheets import (
    BLACKBOARD_COLUMN,
    BRIGHTSPACE,
    CANVAS,
    MOODLE,
    Sheet,
    moodle_dates,
    points_possible,
)
from grader.classroom.tables import Table, plain, read_number
from grader.errors import UsageError
from grader.spec.assignment import Assignment

_CANVAS = re.compile(r"(?P<name>.*?) ?[(（]\d+[)）]")
_BRIGHTSPACE = re.compile(r"(?P<name>.*?) Points Grade(?: ?<.*>)?", re.IGNORECASE)
_BRIGHTSPACE_MOST = re.compile(r"Max ?Points: ?([\d.,]+)", re.IGNORECASE)
_BLACKBOARD_TOTAL = re.compile(r" ?([\d.,]+)\b.*")  # a calculated column says `up to 100`


@dataclass(frozen=True)
class Column:
    at: int
    name: str
    maximum: str  # as written, which also shows the decimal mark
    comment: int | None = None


def find_column(
    sheet: Sheet, wanted: str | None, assignment: Assignment, unused: Callable[[int], bool]
) -> Column:
    """`unused` says of a column that nobody else has put a mark in it."""
    table = sheet.table
    if sheet.platform == MOODLE:
        return _moodle(table, wanted)
    columns = _assignments(sheet)
    if wanted:
        whole = [each for each in columns if plain(table.header[each.at]) == plain(wanted)]
        fitting = whole or [each for each in columns if plain(each.name) == plain(wanted)]
    else:
        ours = {_words(assignment.name), _words(assignment.spec.title)} - {_words("")}
        same = [each for each in columns if _words(each.name) in ours]
        fitting = same or [c for c in columns if any(name in _words(c.name) for name in ours)]
        if not fitting and len(columns) == 1 and unused(columns[0].at):
            fitting = columns
    if len(fitting) != 1:
        choices = ", ".join(f"`{table.header[each.at]}`" for each in columns)
        advice = f"give --column one of: {choices}" if columns else "export it again"
        raise UsageError(f"{table.name}: cannot tell which column is this assignment's; {advice}")
    return fitting[0]


def _words(name: str) -> str:
    """Spaced, so that `sum` is found in `Running sum` but not in `Summary`."""
    words = re.findall(r"[^\W\d_]+|\d+", name)
    return f" {' '.join(map(plain, words))} "


def _assignments(sheet: Sheet) -> list[Column]:
    columns, possible = [], points_possible(sheet.table)
    for at, heading in enumerate(map(str.strip, sheet.table.header)):
        if sheet.platform == CANVAS:
            if found := _CANVAS.fullmatch(heading):
                columns.append(Column(at, found["name"], possible.text(at) if possible else ""))
        elif sheet.platform == BRIGHTSPACE:
            if found := _BRIGHTSPACE.fullmatch(heading):
                most = _BRIGHTSPACE_MOST.search(heading)
                columns.append(Column(at, found["name"], most[1] if most else ""))
        elif (found := BLACKBOARD_COLUMN.fullmatch(heading)) and (
            most := _BLACKBOARD_TOTAL.fullmatch(found["total"])
        ):
            columns.append(Column(at, found["name"], most[1]))
    return columns


def _moodle(table: Table, wanted: str | None) -> Column:
    maximum = _moodle_maximum(table)
    named = table.column([plain(wanted or "grade")])
    if wanted and named is None:
        raise UsageError(f"{table.name} has no column `{wanted}`")
    at = maximum - 1 if named is None else named
    after_dates = [n + 1 for n in moodle_dates(table.header)[1:] if n + 1 < len(table.header)]
    comment = next(iter(table.columns(["feedbackcomments"]) + after_dates), None)
    return Column(at, table.header[at], table.rows[0].text(maximum) if table.rows else "", comment)


def _moodle_maximum(table: Table) -> int:
    """In any language, it is the last column before the dates with one number all the way down."""
    before = range(1, next(iter(moodle_dates(table.header)), 0))
    values = {at: {read_number(row.text(at)) for row in table.rows} for at in before}
    constant = [at for at, numbers in values.items() if len(numbers) == 1 and None not in numbers]
    if not (found := table.columns(["maximumgrade"]) or constant):
        raise UsageError(
            f"{table.name} has no maximum grade; set the grade type to Point in Moodle"
        )
    return found[-1]
