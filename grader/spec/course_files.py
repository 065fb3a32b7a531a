"""The files that an assignment provides, and the checks on its `provided` and `build` keys."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from grader.errors import SpecError
from grader.spec.course import Course
from grader.spec.document import Document, suggest

Locate = Callable[[str], Path]  # finds a file that the assignment names

# A name, perhaps with extras and versions. No option, path or address, which pip would also take.
_REQUIREMENT = re.compile(r"[A-Za-z0-9][\w.-]*(\[[\w,. -]*\])?\s*([<>=!~]=?[\w.*+!<>=~, ]+)?")


def check_course(document: Document, course: Course, locate: Locate) -> None:
    for index, name in enumerate(course.provided):
        path = locate(name)
        if not os.path.exists(path):  # noqa: PTH110  # Path's raises for a name that none can have
            near = sorted(file.name for file in locate("assignment.yaml").parent.iterdir())
            cause = f"there is no file {path}; {suggest(name, near)}"
            raise document.error(["provided", index], cause)
        if locate("assignment.yaml").resolve().is_relative_to(path.resolve()):
            cause = f"`{name}` holds the whole assignment, which students must not get"
            raise document.error(["provided", index], cause)
    for index, package in enumerate(course.build.packages):
        if not _REQUIREMENT.fullmatch(package):
            cause = f"`{package}` is no package; write its name, or a version as in `numpy==2.1`"
            raise document.error(["build", "packages", index], cause)
    if (target := course.build.make) and (target.startswith(("-", "/")) or ".." in target):
        raise document.error(["build", "make"], f"`{target}` is no name for a program")


def read_provided(course: Course, locate: Locate) -> dict[str, bytes]:
    """By the path that each has in a submission: as listed, unless that leads out of the folder."""
    try:
        return {name: path.read_bytes() for name, path in _provided(course, locate)}
    except OSError as error:
        raise SpecError(f"cannot read the provided {error.filename}: {error.strerror}") from error


def _provided(course: Course, locate: Locate) -> Iterator[tuple[str, Path]]:
    for listed in map(posixpath.normpath, course.provided):
        path = locate(listed)
        name = path.name if listed.startswith(("/", "..")) else listed
        if not path.is_dir():
            yield name, path
            continue
        for file in sorted(path.rglob("*")):
            steps = file.relative_to(path).parts
            if file.is_file() and not any(step.startswith((".", "__pycache__")) for step in steps):
                yield posixpath.join(name, *steps), file
