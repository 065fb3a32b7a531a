"""upload.csv: the instructor's own gradebook, with the settled scores in its empty cells."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.classroom.columns import Column, find_column
from grader.classroom.identity import Identity
from grader.classroom.outcome import Kept, Outcome
from grader.classroom.sheets import CANVAS, MOODLE, Sheet
from grader.classroom.tables import Row, plain, read_number, to_csv
from grader.classroom.teams import TEAMS
from grader.errors import UsageError
from grader.result import points
from grader.spec.assignment import Assignment
from grader.text import count

Written = dict[str, list[str]]  # all that any run has put in each cell

_EMPTY = ("", "-", "needs grading")
_EXCUSED = ("ex", "excused", "exempt")


@dataclass
class Upload:
    sheet: Sheet
    column: Column
    overwrite: bool
    written: Written
    notes: list[str] = field(default_factory=list)
    kept: list[Kept] = field(default_factory=list)

    def excuses(self, row: Row | None) -> bool:
        return row is not None and row.text(self.column.at).lower() in _EXCUSED

    def adopt(self, outcomes: Mapping[Row, Outcome], max_score: float) -> None:
        """Count these as written, by a run that kept no list of its cells."""
        for who, row in self.sheet.people:
            if (outcome := outcomes.get(row)) and outcome.settled:
                for at, value in self._values(outcome, max_score).items():
                    self.written[_cell(self.sheet, at, who)] = [_essence(value)]

    def filled(self, outcomes: Mapping[Row, Outcome], max_score: float) -> bytes:
        table = self.sheet.table
        by_person = {who: outcomes[row] for who, row in self.sheet.people if row in outcomes}
        rows = {row: list(row.cells) for row in table.rows}
        changed = set()
        for who, row in self.sheet.people:
            if (outcome := by_person.get(who)) and outcome.settled:
                for at, value in self._values(outcome, max_score).items():
                    if self._may_write(at, who, row.text(at), value, outcome):
                        rows[row][at] = value
                        changed.add(who)
        self._remark(list(by_person.values()), len(changed), max_score)
        # Canvas would make an assignment of a column of teams that the instructor added.
        added = table.columns(TEAMS) if self.sheet.platform == CANVAS else []
        lines = [
            [cell for at, cell in enumerate(cells) if at not in added]
            for cells in (table.header, *rows.values())
        ]
        return to_csv(lines, ";" if table.delimiter == ";" else ",")

    def _values(self, outcome: Outcome, max_score: float) -> dict[int, str]:
        maximum, delimiter = self.column.maximum, self.sheet.table.delimiter
        most = read_number(maximum) or max_score
        score = (outcome.score or 0) * most / max_score
        score = min(score, most) if self.sheet.platform == MOODLE else score
        comma = "," in maximum or (delimiter == ";" and "." not in maximum)
        values = {self.column.at: str(points(score)).replace(".", "," if comma else ".")}
        if self.column.comment is not None and outcome.marks.comment:
            values[self.column.comment] = _as_html(outcome.marks.comment)
        return values

    def _may_write(self, at: int, who: Identity, found: str, value: str, outcome: Outcome) -> bool:
        ours = self.written.setdefault(_cell(self.sheet, at, who), [])
        if not _is_free(found, ours):
            if _essence(found) == _essence(value):
                return False
            self.kept.append(Kept(outcome.title, _as_text(found), _as_text(value), self.overwrite))
            if not self.overwrite:
                return False
        if _essence(value) not in ours:
            ours.append(_essence(value))
        return True

    def _remark(self, outcomes: list[Outcome], changed: int, max_score: float) -> None:
        heading = self.sheet.table.header[self.column.at].strip()
        most = read_number(self.column.maximum) or max_score
        self.notes.append(
            f"upload.csv fills the column `{heading}` for {count(changed, 'student')}."
        )
        if most != max_score:
            self.notes.append(
                f"upload.csv is scaled from {max_score:g} points to its own {most:g}."
            )
        capped = [o.title for o in outcomes if o.settled and (o.score or 0) > max_score]
        if capped and self.sheet.platform == MOODLE:
            self.notes.append(
                f"Moodle skips a grade above the maximum, so upload.csv gives {most:g} to "
                f"{', '.join(capped)}. Enter their extra credit yourself."
            )
        if held := sum(bool(outcome.questions) for outcome in outcomes):
            self.notes.append(
                f"upload.csv holds back {count(held, 'student')} until a person decides."
            )


def plan_upload(
    sheet: Sheet | None,
    wanted: str | None,
    assignment: Assignment,
    written: Written,
    overwrite: bool = False,
) -> Upload | None:
    if sheet is None or not sheet.platform:
        if wanted:
            raise UsageError("--column needs a platform's gradebook as the --roster")
        return None

    def unused(at: int) -> bool:
        ours = any(cell.startswith(f"{sheet.table.header[at].strip()}|") for cell in written)
        return ours or all(row.text(at).lower() in _EMPTY + _EXCUSED for _, row in sheet.people)

    return Upload(sheet, find_column(sheet, wanted, assignment, unused), overwrite, written)


def _cell(sheet: Sheet, at: int, who: Identity) -> str:
    return f"{sheet.table.header[at].strip()}|{who.number or next(iter(who.ids), who.name)}"


def _is_free(found: str, ours: list[str]) -> bool:
    return found.lower() in _EMPTY or _essence(found) in ours


def _essence(cell: str) -> str:
    """What is left of a value once a platform has stored it and exported it again."""
    number = read_number(re.sub(r"^Needs Grading ?\((.*)\)$", r"\1", cell))
    return plain(_as_text(cell)) if number is None else str(points(number))


def _as_html(comment: str) -> str:
    """Moodle shows feedback as HTML. The paragraph also keeps it from being a formula."""
    return "<p>" + html.escape(comment).replace("\n", "<br>") + "</p>"


def _as_text(cell: str) -> str:
    return html.unescape(re.sub(r"<[^<>]*>", " ", cell)).strip()
