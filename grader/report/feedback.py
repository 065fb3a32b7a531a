"""What one student gets back: the report without hidden details, and the instructor's word."""

from __future__ import annotations

import msgspec
from msgspec import Struct

from grader.report.students import concealed as concealed
from grader.result import Points, Report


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
