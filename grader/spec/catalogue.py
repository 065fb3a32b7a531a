"""Finding an assignment by its name or its folder."""

from __future__ import annotations

from pathlib import Path

from grader.errors import UsageError
from grader.spec.assignment import Assignment, load_assignment
from grader.spec.document import suggest
from grader.spec.folders import assignment_folder
from grader.spec.folders import bundled as bundled


def find_assignment(name: str | Path | None = None) -> Assignment:
    """Load a bundled assignment or a folder; with no name, the default one."""
    if name is not None:
        return load_assignment(assignment_folder(name))
    known = bundled()
    for assignment in map(load_assignment, known.values()):
        if len(known) == 1 or assignment.spec.default:
            return assignment
    raise UsageError(f"name the assignment with --assignment; {suggest('', known)}")
