"""Grading one student's work so that nothing, however bad, is raised to the rest of the class."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from grader.classroom.outcome import Status
from grader.errors import GraderError, SubmissionError
from grader.intake.names import SOURCES
from grader.intake.submission import Submission

T = TypeVar("T")

NAME = "The submission"  # starts the messages about it, which its student reads too


@dataclass(frozen=True)
class Ungraded:
    status: Status
    reason: str


def attempt(
    read: Callable[[], Submission], grade: Callable[[Submission], T]
) -> tuple[T, Submission] | Ungraded:
    try:
        submission = read()
        if not any(name.lower().endswith(SOURCES) for name in submission.files):
            return Ungraded("empty", " ".join((f"{NAME} holds no source file.", *submission.notes)))
        return grade(submission), submission
    except SubmissionError as error:
        return Ungraded("refused", f"{error}.")
    except GraderError as error:
        return failure(str(error))
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return failure(f"{error!r} at {place.filename}:{place.lineno}")


def failure(cause: str) -> Ungraded:
    return Ungraded("failed", f"The grader failed: {cause}.")
