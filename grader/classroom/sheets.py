"""A table with a row for each student: a roster, a platform's export or the instructor's own."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.identity import Identity
from grader.classroom.tables import Row, Table, plain, read_table
from grader.errors import UsageError

CANVAS, MOODLE, BRIGHTSPACE, BLACKBOARD = "Canvas", "Moodle", "Brightspace", "Blackboard"
BLACKBOARD_COLUMN = re.compile(r"(?P<name>.*?) ?\[[^\[\]:]+:(?P<total>[^\[\]]*)\] ?\|\d+")


def headings(text: str) -> tuple[str, ...]:
    return tuple(map(plain, text.split(",")))


_NAMES = headings("name, full name, student name, student")
_FIRST_NAMES = headings("first name, first, given name, forename")
_LAST_NAMES = headings("last name, last, family name, surname")
_IDS = headings(
    "id, student id, sid, user id, id number, student number, identifier, SIS user id, "
    "SIS login id, OrgDefinedId, Canvas user id, username, user, login, login id, NetID, "
    "GitHub username, email, email address"
)
_WHO = (*_NAMES, *_FIRST_NAMES, *_LAST_NAMES, *_IDS)
_SUMS = headings("total, totals, sum, average, mean")  # a last row that is no student
_PARTICIPANT = re.compile(r"\D+(\d+)")
_CANVAS_TEST_STUDENT = "Student, Test"


@dataclass(frozen=True)
class Sheet:
    table: Table
    platform: str  # whose export it is, if anyone's
    people: tuple[tuple[Identity, Row], ...]

    @property
    def naming_columns(self) -> list[int]:
        return self.table.columns(_WHO)


def read_sheet(path: Path, known: Collection[str] = ()) -> Sheet:
    """`known` are further headings by which to tell the header from a title."""

    def likeness(cells: Sequence[str]) -> int:
        words = [plain(cell) for cell in cells]
        who = sum(word in _WHO for word in words) + len(moodle_dates(cells))
        return who and who + sum(word in known for word in words)

    table = read_table(path, likeness)
    platform = _platform(table)
    people = []
    for row in table.rows:
        who = _identity(table, row, platform)
        if platform == CANVAS and (not who.number or who.name == _CANVAS_TEST_STUDENT):
            continue  # the rows of points and of posting policies have no number
        if platform == MOODLE and not who.number:
            continue
        if row is table.rows[-1] and plain(str(who)) in _SUMS and not (who.name and who.ids):
            continue
        if not str(who):
            raise UsageError(f"{table.place(row)}: this row names no student")
        people.append((who, row))
    return Sheet(table, platform, tuple(people))


def moodle_dates(header: Sequence[str]) -> list[int]:
    """`Last modified (submission)` and `Last modified (grade)`, in whatever language."""
    stems = [
        plain(re.split("[(（]", h)[0]) if h.strip()[-1:] in (")", "）") else "" for h in header
    ]
    twice = [stem for stem, times in Counter(stems).items() if stem and times == 2]
    return [index for index, stem in enumerate(stems) if stem in twice[-1:]]


def points_possible(table: Table) -> Row | None:
    rows = (row for row in table.rows if "pointspossible" in map(plain, row.cells))
    return next(rows, None)


def _platform(table: Table) -> str:
    if table.columns(["id"]) and (points_possible(table) or table.columns(["sisloginid"])):
        return CANVAS
    if table.columns(["endoflineindicator"]):
        return BRIGHTSPACE
    if any(BLACKBOARD_COLUMN.fullmatch(heading.strip()) for heading in table.header):
        return BLACKBOARD
    column = _identifier(table)
    shaped = table.columns(["maximumgrade"]) or moodle_dates(table.header)
    people = (row.text(column) for row in table.rows if plain(row.text(column)) not in _SUMS)
    numbered = all(map(_PARTICIPANT.fullmatch, people))
    return MOODLE if shaped and numbered else ""


def _identifier(table: Table) -> int:
    return next(iter(table.columns(["identifier"])), 0)


def whole(text: str) -> str:
    """A column with a gap in it is often saved as decimals: 4115.0. Brightspace adds a #."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text.removeprefix("#"))


def _identity(table: Table, row: Row, platform: str) -> Identity:
    def texts(wanted: Sequence[str]) -> list[str]:
        return [text for one in wanted for c in table.columns([one]) if (text := row.text(c))]

    split = " ".join(texts(_FIRST_NAMES)[:1] + texts(_LAST_NAMES)[:1])
    name, *others = [*filter(None, [split]), *texts(_NAMES)] or [""]
    ids = (*filter(None, map(whole, texts(_IDS))), *others)
    if platform == CANVAS:
        return Identity(name, ids, CANVAS, whole(next(iter(texts(["id"])), "")))
    if platform == MOODLE:
        number = re.sub(r"\D", "", row.text(_identifier(table)))
        return Identity(name or row.text(1), ids, MOODLE, number)
    return Identity(name, ids)
