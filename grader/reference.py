"""A part's reference solution, as a submission."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import msgspec

from grader.errors import UsageError
from grader.intake.submission import Submission, read_submission
from grader.spec.assignment import Assignment
from grader.spec.model import Part

SETTINGS_FILE = "settings.json"


def reference_path(assignment: Assignment, part: Part) -> Path:
    file = assignment.document.name
    if part.reference is None:
        raise UsageError(f"{file} names no `reference` for `{part.id}`")
    path = assignment.locate(part.reference).resolve()
    if not path.exists():
        raise UsageError(f"the reference of `{part.id}` is not at {path}, as {file} says")
    return path


def read_reference(assignment: Assignment, part: Part) -> Submission:
    """Where the spec has `settings`, the reference gets them all as a file, to follow them."""
    submission = read_submission(reference_path(assignment, part), assignment.spec.limits)
    if not assignment.spec.settings:
        return submission
    files = {**submission.files, SETTINGS_FILE: msgspec.json.encode(assignment.settings)}
    return replace(submission, files=dict(sorted(files.items())))
