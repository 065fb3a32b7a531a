"""The one immutable result that feeds every report. As JSON it is the contract's format."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

SCHEMA = 1

Status = Literal["passed", "failed", "blocked", "review"]
Lines = tuple[str, ...]
Points = int | float


class Evidence(Struct, frozen=True):
    """The game behind a check: the screens that led up to it, and the one in question."""

    before: tuple[Lines, ...] = ()
    expected: Lines | None = None  # None where no single screen is the right one
    actual: Lines = ()
    typed: Lines = ()  # up to and on the screen in question
    replayable: bool = False
    args: Lines = ()
    files: dict[str, Lines] = {}  # the start of each input file
    piped: Lines | None = None  # the start of what was piped in; None for the keyboard
    driver: str = ""  # the instructor's `main`, if one ran
    screens_cut: int = 0  # left out, before the first of `before`
    lines_above: int = 0  # left out of `actual`
    lines_below: int = 0


class Check(Struct, frozen=True):
    id: str
    topic: str
    status: Status
    title: str
    message: str = ""
    hint: str = ""
    lost: Points = 0  # a topic's price stands on the first of its checks alone
    hidden: bool = False
    file: str | None = None
    line: int | None = None
    evidence: Evidence | None = None
    excused: bool = False  # blocked, but by nothing that the student did; it costs nothing
    smallest_game: str = ""  # in one line, the same for all who fail alike


class Remark(Struct, frozen=True):
    """Worth saying, but costs nothing."""

    message: str
    file: str | None = None
    line: int | None = None
    kind: str = ""


class ProgramResult(Struct, frozen=True):
    part: str | None  # None: it does not build, or shows nothing of any part
    files: Lines  # the file with `main` comes first
    score: Points
    cap: Points
    title: str = ""
    language: str = ""
    checks: tuple[Check, ...] = ()
    remarks: tuple[Remark, ...] = ()
    unreached: Lines = ()  # situations that never came up; not held against the student
    games: int = 0
    counts: bool = False  # whether the submission's score comes from this program
    deal: str = ""  # a digest of what its own luck first showed; copies tend to share it

    def having(self, status: Status) -> list[Check]:
        return [check for check in self.checks if check.status == status]


class Report(Struct, frozen=True, kw_only=True):
    schema: int = SCHEMA
    assignment: str
    title: str = ""
    score: Points
    max_score: Points
    late_penalty: Points = 0
    days_late: int = 0
    needs_review: bool = False
    seed: int = 0
    layers: Lines = ()  # the containment that was active
    notes: Lines = ()
    student_hints: dict[str, str] = {}  # from the submission's hints.txt
    programs: tuple[ProgramResult, ...] = ()


def points(value: float) -> Points:
    """Round to hundredths, and write whole numbers without a decimal point."""
    rounded = round(value, 2)
    return int(rounded) if rounded == int(rounded) else rounded
