"""What the drivers in grader/functions report. A program may have written anything there."""

from __future__ import annotations

import posixpath
from contextlib import suppress

import msgspec

from grader.functions import RESULTS
from grader.judge.endings import judge_endings
from grader.judge.game import Game
from grader.judge.program import Program
from grader.run.recording import End


class Report(msgspec.Struct, frozen=True):
    # Of a call:
    value: str = ""
    shown: str = ""
    line: str = ""  # the one that raised
    missing: str | None = None  # a name that is not defined
    # Of a test:
    token: str = ""
    test: str = ""
    status: str = ""
    case: str = ""  # of a parametrized test
    tests: tuple[str, ...] = ()
    cpu: float = 0
    # Of an exception:
    raised: tuple[str, ...] = ()  # its class, and then those that it inherits from
    message: str = ""
    places: tuple[tuple[str, int], ...] = ()

    def exception_in(self, file: str | None, line: int | None) -> str:
        place = f" at {file}, line {line}" if file else ""
        return f"raised {self.raised[0]}{place}" + (f": {self.message}" if self.message else ".")


def read_reports(game: Game, token: str = "") -> list[Report]:
    reports = []
    for line in game.written.get(RESULTS, b"").splitlines():
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            reports.append(msgspec.json.decode(line, type=Report))
    return [report for report in reports if report.token == token]


def module_of(program: Program, file: str) -> str:
    """The name under which one of the program's files is imported."""
    path = posixpath.relpath(f"/{file}", posixpath.dirname(f"/{program.files[0]}"))
    return posixpath.splitext(path)[0].replace("/", ".")


def place_of(program: Program, report: Report) -> tuple[str | None, int | None]:
    """The innermost line of the student's own that an exception passed through."""
    for path, line in reversed(report.places):
        if own := [name for name in program.files if f"/{path}".endswith(f"/{name}")]:
            return own[0], line
    return None, None


def cut_short(program: Program, game: Game) -> str:
    """Why a driver has no report."""
    if game.ending.how is End.STOPPED:
        return "The program waited for input, where it should use its parameters."
    findings = judge_endings([game], program.assignment.spec.limits)
    causes = (finding.message for finding in findings if finding.status == "failed")
    return next(causes, "The program ended before that.")
