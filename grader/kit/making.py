"""Making a kit: a zip that Python runs, holding the students' share of the grader."""

from __future__ import annotations

import io
import re
import tempfile
import zipfile
from pathlib import Path

from grader.bundle import bundle, dependencies
from grader.errors import SpecError
from grader.judge.referee import load_referee
from grader.spec.assignment import Assignment, load_assignment

# A score without the hidden checks would mislead, so `grade` is not among the commands.
_FOR_INSTRUCTORS = re.compile(
    r"grader/(authoring/|classroom/|kit/|marking/|verify/|bundle\.py"
    r"|cli/(?!(__init__|options|check|replay|doctor)\.py))"
)
_SHEBANG = b"#!/usr/bin/env python3\n"


def make_kit(assignment: Assignment) -> bytes:
    """The same assignment always gives the same bytes."""
    load_referee(assignment)
    files = bundle(assignment, hidden=False)
    files = {name: data for name, data in files.items() if not _FOR_INSTRUCTORS.match(name)}
    _check_usable(assignment, files)
    files["__main__.py"] = Path(__file__).with_name("start.py").read_bytes()
    files["requirements.txt"] = "\n".join(dependencies()).encode()
    kit = io.BytesIO()
    kit.write(_SHEBANG)
    with zipfile.ZipFile(kit, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return kit.getvalue()


def _check_usable(assignment: Assignment, files: dict[str, bytes]) -> None:
    """The instructor should learn that a kit is broken before the students do."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in files.items():
            if name.startswith("grader/bundled/"):
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(data)
        (folder,) = Path(scratch, "grader/bundled/specs").iterdir()
        try:
            load_referee(load_assignment(folder))
        except SpecError as error:
            cause = str(error).replace(str(folder), str(assignment.folder))
            raise SpecError(
                f"with its hidden checks and solutions left out, {assignment.name} "
                f"would not work:\n{cause}"
            ) from error
