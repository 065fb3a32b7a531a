"""The instructor's word: scores, style marks, extensions, hand-in times and comments, in CSV."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from grader.classroom.identity import Directory, Identity
from grader.classroom.sheets import MOODLE, Sheet, headings, moodle_dates, read_sheet
from grader.classroom.students import Student
from grader.classroom.tables import plain, read_number
from grader.errors import UsageError
from grader.result import Points, points
from grader.spec.complaints import suggest
from grader.times import date_order, read_time

FORMAT = 1
BLANK = (
    f"Overrides (format {FORMAT})\r\nstudent,score,style,extension,days late,handed in,comment\r\n"
)

_COLUMNS = {
    "score": headings("score, override, score override, final score, grade"),
    "style": headings("style, style mark, style marks, style points"),
    "extension": headings("extension, extension days, extended to, due, due date, new due date"),
    "days_late": headings("days late, late days"),
    "handed_in": headings(
        "handed in, hand-in time, submitted, submitted at, submission time, submission date, "
        "date submitted, time, timestamp, last modified (submission)"
    ),
    "comment": headings("comment, comments, feedback"),
}
_KNOWN = [heading for names in _COLUMNS.values() for heading in names]
_NOTHING = ("", "-", "–", "—", "n/a", "#n/a", "na", "none", "null")
_SPAN = re.compile(r"(\+?\d{1,3}(?:[.,]\d+)?)\s*(?:d|days?|(h|hours?))?", re.IGNORECASE)


@dataclass(frozen=True)
class Override:
    score: Points | None = None
    style: Points | None = None
    extension: timedelta | datetime | None = None
    days_late: int | None = None
    handed_in: datetime | None = None
    comment: str = ""


@dataclass
class Overrides:
    """Gathers files. Two rows for one student add up, unless they disagree."""

    students: Sequence[Student]
    max_score: float
    due: datetime | None
    day_first: bool | None
    notes: list[str] = field(default_factory=list)
    _said: defaultdict[str, dict[str, tuple[Any, str]]] = field(
        default_factory=lambda: defaultdict(dict)
    )

    def of(self, student: Student) -> Override:
        return Override(**{name: value for name, (value, _) in self._said[student.key].items()})

    def read(self, path: Path, times_only: bool = False) -> None:
        sheet = read_sheet(path, _KNOWN)
        table = sheet.table
        if (stated := re.search(r"\(format (\d+)\)", table.title)) and int(stated[1]) != FORMAT:
            raise UsageError(f"{path} is in format {stated[1]}, and this grader reads {FORMAT}")
        wanted = ["handed_in"] if times_only else list(_COLUMNS)
        columns = {name: at for name in wanted if (at := _column(sheet, name)) is not None}
        if not columns:
            names = ", ".join(f"`{name.replace('_', ' ')}`" for name in wanted)
            raise UsageError(f"{path} has no column to read; expected: {names}")
        for at in set(range(len(table.header))) - {*columns.values(), *sheet.naming_columns}:
            if not times_only and any(row.text(at) for row in table.rows):
                self.notes.append(f"{path}: the column `{table.header[at]}` was not read.")
        self._take(sheet, columns)

    def read_roster(self, roster: Sheet) -> None:
        """A Moodle worksheet also says when the work was handed in."""
        if self.due and roster.platform == MOODLE:
            at = _column(roster, "handed_in")
            self._take(roster, {} if at is None else {"handed_in": at})

    def _take(self, sheet: Sheet, columns: dict[str, int]) -> None:
        directory = Directory([student.who for student in self.students])
        dated = [at for name, at in columns.items() if name in ("extension", "handed_in")]
        order = self.day_first
        if order is None:
            order = date_order(row.text(at) for row in sheet.table.rows for at in dated)
        for who, row in sheet.people:
            place = sheet.table.place(row)
            texts = {n: row.text(at) for n, at in columns.items()}
            texts = {name: text for name, text in texts.items() if text.lower() not in _NOTHING}
            if not texts:
                continue
            found = [self.students[at] for at in sorted(directory.find(who).positions)]
            team = [] if found else [s for s in self.students if s.team and _names(who, s)]
            if not found and not team and list(texts) == ["handed_in"]:
                self.notes.append(f"{place}: {who} has a hand-in time, but is not in this class.")
                continue
            for student in team or [self._only(found, who, place)]:
                for name, text in texts.items():
                    value = self._value(name, text, place, order)
                    _merge(self._said[student.key], name, value, place)

    def _only(self, found: list[Student], who: Identity, place: str) -> Student:
        if len(found) > 1:
            names = " or ".join(student.label for student in found)
            raise UsageError(f"{place}: `{who}` could be {names}; write it as grades.csv does")
        if not found:
            near = suggest(str(who), [student.label for student in self.students])
            advice = near if near.startswith("did you") else "correct it, or add them to the roster"
            raise UsageError(f"{place}: nobody in this class is called `{who}`; {advice}")
        return found[0]

    def _value(self, name: str, text: str, place: str, day_first: bool | None) -> object:
        if name == "comment":
            return text
        if name == "extension" and (span := _SPAN.fullmatch(text)):
            return timedelta(hours=(read_number(span[1]) or 0) * (1 if span[2] else 24))
        if name in ("extension", "handed_in"):
            return read_time(text, place, self.due.tzinfo if self.due else None, day_first)
        number, most = read_number(text), self.max_score
        if name == "days_late":
            if number is None or number < 0 or number != int(number):
                raise UsageError(f"{place}: days late must be a whole number, not `{text}`")
            return int(number)
        low, high = (0, 2 * most) if name == "score" else (-most, most)
        if number is None or not low <= number <= high:
            raise UsageError(
                f"{place}: {name} must be a number from {low:g} to {high:g}, not `{text}`"
            )
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text) and number * 1000 <= high:
            raise UsageError(f"{place}: `{text}` may be thousands or decimals; leave the mark out")
        return points(number)


def _names(who: Identity, member: Student) -> bool:
    """Whether a row is for this student's whole team."""
    return plain(str(who)) in map(plain, (member.team, member.work.who.name if member.work else ""))


def _column(sheet: Sheet, name: str) -> int | None:
    dates = moodle_dates(sheet.table.header) if sheet.platform == MOODLE else []
    return dates[0] if dates and name == "handed_in" else sheet.table.column(_COLUMNS[name])


def _merge(said: dict[str, tuple[Any, str]], name: str, value: Any, place: str) -> None:
    before, there = said.get(name, (value, place))
    one_file = there.rpartition(":")[0] == place.rpartition(":")[0]
    if before != value and name == "comment":
        value = f"{before}\n{value}"
    elif name == "handed_in":  # within a file the last attempt counts; otherwise the later file
        value = max(before, value, key=datetime.timestamp) if one_file else value
    elif before != value:
        raise UsageError(f"{place}: this {name.replace('_', ' ')} differs from the one at {there}")
    said[name] = value, place
