"""What one student gets back besides the grader's report: the instructor's word."""

from __future__ import annotations

import msgspec
from msgspec import Struct

from grader.result import Points, Report


class Applied(Struct, frozen=True):
    """An item of the rubric."""

    id: str
    title: str
    points: Points
    hint: str = ""


class Waiver(Struct, frozen=True):
    """A check whose price a marker has set."""

    program: str  # its main file
    check: str
    title: str
    was: Points
    now: Points
    reason: str


class LineComment(Struct, frozen=True):
    file: str
    line: int | None  # None: the line is gone from a resubmission
    text: str
    quote: str


class Marks(Struct, frozen=True, omit_defaults=True):
    """The instructor's own, and shown as such."""

    score: Points | None = None  # final: it stands in place of everything else
    style: Points | None = None  # added to the score
    extension: str = ""
    days_late: int | None = None
    comment: str = ""
    items: tuple[Applied, ...] = ()
    rubric: Points | None = None  # what the items come to, within the rubric's limits
    waivers: tuple[Waiver, ...] = ()
    lines: tuple[LineComment, ...] = ()


class Feedback(Struct, frozen=True):
    student: str
    score: Points | None  # final; None while there is none
    marks: Marks = Marks()
    notice: str = ""  # why there is no graded program
    reasons: tuple[str, ...] = ()  # why the score is provisional, besides checks in review
    handed_in: str = ""
    due: str = ""


def feedback_json(report: Report, feedback: Feedback) -> bytes:
    """The JSON report with the final score, which is null for work that has none yet."""
    data = msgspec.to_builtins(report) | {
        "score": feedback.score,
        "student": feedback.student,
        "graded_score": report.score if report.programs else None,
        "instructor": feedback.marks,
        "notice": feedback.notice,
        "provisional": feedback.reasons,
        "handed_in": feedback.handed_in,
        "due": feedback.due,
    }
    return msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n"
