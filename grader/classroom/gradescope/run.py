"""Grading one submission on Gradescope. Only the staff see what this prints."""

from __future__ import annotations

import dataclasses
import sys
from datetime import timezone
from functools import cache, partial
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.classroom.attempt import NAME, Ungraded, attempt
from grader.classroom.gradescope.container import (
    METADATA,
    fitted_assignment,
    options_in,
    read_settings,
)
from grader.errors import ExitCode, UsageError
from grader.grading import grade_submission
from grader.intake.submission import Submission, read_submission
from grader.report.gradescope import message_results, to_gradescope
from grader.report.plain import describe
from grader.result import Report
from grader.score.late import days_late
from grader.times import read_time, read_zone

_FAILED = "The grader failed, so there is no score. That is not your fault. Tell your instructor."


class _Dates(Struct):
    due_date: str | None = None


class _User(Struct):
    assignment: _Dates | None = None


class _Metadata(Struct):
    created_at: str
    assignment: _Dates
    users: list[_User] = []


def main(root: Path) -> ExitCode:
    # These are first called within the attempt, which reports their failure.
    options, assignment = cache(partial(options_in, root)), cache(fitted_assignment)

    def read() -> Submission:
        options()
        submission = read_submission(root / "submission", assignment().spec.limits)
        return dataclasses.replace(submission, name=NAME)

    def grade(submission: Submission) -> Report:
        late = _days_late(root / METADATA, read_settings(root).zone)
        return grade_submission(
            submission, assignment(), dataclasses.replace(options(), days_late=late)
        )

    result = attempt(read, grade)
    failed = isinstance(result, Ungraded) and result.status == "failed"
    if isinstance(result, Ungraded):
        print(result.reason)
        data = message_results(_FAILED) if failed else message_results(result.reason, 0)
    else:
        _print_hidden(result[0])
        data = to_gradescope(result[0])
    draft = root / "results" / "draft.json"
    draft.write_bytes(data)
    draft.replace(draft.with_name("results.json"))
    return ExitCode.GRADER_FAILED if failed else ExitCode.DONE


def _days_late(path: Path, zone: str | None) -> int:
    """From the metadata alone, because the clock is wrong on a regrade."""
    try:
        metadata = msgspec.json.decode(path.read_bytes(), type=_Metadata)
    except (OSError, msgspec.DecodeError) as error:
        raise UsageError(f"cannot read {path}: {error}") from error
    own = [user.assignment or metadata.assignment for user in metadata.users]
    written = [dates.due_date or metadata.assignment.due_date for dates in own]
    dues = [
        read_time(text, f"{path.name}, due_date", timezone.utc)
        for text in written or [metadata.assignment.due_date]
        if text
    ]
    if not dues:
        return 0
    due = max(dues)  # a group has its most generous member's
    handed_in = read_time(metadata.created_at, f"{path.name}, created_at", timezone.utc)
    return days_late(due.astimezone(read_zone(zone)) if zone else due, handed_in)


def _print_hidden(report: Report) -> None:
    for program in report.programs:
        for check in program.checks:
            if check.hidden and check.status != "passed":
                print(f"Hidden, {check.status}: {check.title}\n{describe(check)}\n")


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.exit(main(Path(sys.argv[1])))
