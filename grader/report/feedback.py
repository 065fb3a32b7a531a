"""What one student gets back: the report without hidden details, and the instructor's word."""

from __future__ import annotations

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.result import Check, Points, ProgramResult, Report


class Marks(Struct, frozen=True, omit_defaults=True):
    """The instructor's own, and shown as such."""

    score: Points | None = None  # final: it stands in place of everything else
    style: Points | None = None  # added to the score
    extension: str = ""
    days_late: int | None = None
    comment: str = ""


class Feedback(Struct, frozen=True):
    student: str
    score: Points | None  # final; None while there is none
    marks: Marks = Marks()
    notice: str = ""  # why there is no graded program


def concealed(report: Report) -> Report:
    """Hidden checks keep their outcome and their price, so the score adds up, and nothing else."""
    return replace(report, programs=tuple(map(_concealed, report.programs)))


def feedback_json(report: Report, feedback: Feedback) -> bytes:
    """The JSON report with the final score, which is null for work that has none yet."""
    data = msgspec.to_builtins(report) | {
        "score": feedback.score,
        "student": feedback.student,
        "graded_score": report.score if report.programs else None,
        "instructor": feedback.marks,
        "notice": feedback.notice,
    }
    return msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n"


def _concealed(program: ProgramResult) -> ProgramResult:
    hidden = (check for check in program.checks if check.hidden)
    blanks = (
        Check(f"hidden-{n}", "", check.status, f"hidden check {n}", lost=check.lost, hidden=True)
        for n, check in enumerate(hidden, 1)
    )
    return replace(program, checks=(*(c for c in program.checks if not c.hidden), *blanks))
