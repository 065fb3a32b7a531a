"""The instructor's own Canvas or Moodle export, with the settled scores filled in."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass

from grader.classroom.outcome import Outcome
from grader.classroom.sheets import CANVAS, MOODLE, Sheet, moodle_dates, points_possible
from grader.classroom.tables import Row, Table, plain, read_number, to_csv
from grader.errors import UsageError
from grader.result import points
from grader.spec.assignment import Assignment
from grader.text import count

_CANVAS_ASSIGNMENT = re.compile(r"(.*?) ?[(（]\d+[)）]")


@dataclass(frozen=True)
class Upload:
    sheet: Sheet
    grade: int  # the column
    maximum: str  # as written, which also shows the decimal mark
    comment: int | None = None

    def filled(self, outcomes: Mapping[Row, Outcome], max_score: float) -> tuple[bytes, list[str]]:
        """The file, and what the instructor should know about it. Other cells stay as they are."""
        table, most = self.sheet.table, read_number(self.maximum) or max_score
        comma = "," in self.maximum or (table.delimiter == ";" and "." not in self.maximum)
        rows, capped = [table.header], []
        for row in table.rows:
            cells, outcome = list(row.cells), outcomes.get(row)
            if outcome and outcome.settled:
                score = (outcome.score or 0) * most / max_score
                if self.sheet.platform == MOODLE and score > most:
                    score = most
                    capped.append(outcome.title)
                cells[self.grade] = str(points(score)).replace(".", "," if comma else ".")
                if self.comment is not None and outcome.marks.comment:
                    cells[self.comment] = _as_html(outcome.marks.comment)
            rows.append(tuple(cells))
        notes = []
        if most != max_score:
            notes.append(f"upload.csv is scaled from {max_score:g} points to its own {most:g}.")
        if capped:
            notes.append(
                f"Moodle skips a grade above the maximum, so upload.csv gives {most:g} to "
                f"{', '.join(capped)}. Enter their extra credit yourself."
            )
        if held := sum(not outcome.settled for outcome in outcomes.values()):
            notes.append(f"upload.csv holds back {count(held, 'student')} until a person decides.")
        return to_csv(rows, ";" if table.delimiter == ";" else ","), notes


def plan_upload(sheet: Sheet | None, column: str | None, assignment: Assignment) -> Upload | None:
    if sheet is None or not sheet.platform:
        if column:
            raise UsageError("--column needs a Canvas or Moodle export as the --roster")
        return None
    table = sheet.table
    if sheet.platform == CANVAS:
        grade = _canvas_column(table, column, assignment)
        possible = points_possible(table)
        return Upload(sheet, grade, possible.text(grade) if possible else "")
    maximum = _moodle_maximum(table)
    named = table.column([plain(column or "grade")])
    if column and named is None:
        raise UsageError(f"{table.name} has no column `{column}`")
    after_dates = [at + 1 for at in moodle_dates(table.header)[1:] if at + 1 < len(table.header)]
    comment = next(iter(table.columns(["feedbackcomments"]) + after_dates), None)
    written = table.rows[0].text(maximum) if table.rows else ""
    return Upload(sheet, maximum - 1 if named is None else named, written, comment)


def _canvas_column(table: Table, wanted: str | None, assignment: Assignment) -> int:
    """Canvas makes a new assignment of an unknown column, so one is never added."""
    names = {
        at: found[1]
        for at, heading in enumerate(table.header)
        if (found := _CANVAS_ASSIGNMENT.fullmatch(heading.strip()))
    }
    if wanted:
        same = [at for at, name in names.items() if plain(name) == plain(wanted)]
        fitting = table.columns([plain(wanted)]) or same
    else:
        ours = {plain(assignment.name), plain(assignment.spec.title)} - {""}
        fitting = [at for at, name in names.items() if any(word in plain(name) for word in ours)]
        fitting = fitting or list(names)
    if len(fitting) != 1:
        choices = ", ".join(f"`{table.header[at]}`" for at in names)
        advice = f"give --column one of: {choices}" if names else "export it again from Canvas"
        raise UsageError(f"{table.name}: cannot tell which column is this assignment's; {advice}")
    return fitting[0]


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


def _as_html(comment: str) -> str:
    """Moodle shows feedback as HTML. The paragraph also keeps it from being a formula."""
    return "<p>" + html.escape(comment).replace("\n", "<br>") + "</p>"
