"""A submission: the text files of a folder, a single source file or a zip."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.errors import SubmissionError
from grader.limits import Limits
from grader.text import is_utf16


@dataclass(frozen=True)
class Submission:
    name: str
    files: Mapping[str, bytes]  # by relative path, sorted
    notes: tuple[str, ...] = ()  # what was left out, where a person should know
    main: str | None = None  # set when one file was named: its neighbours only support it


def read_submission(path: Path, limits: Limits) -> Submission:
    if not path.exists():
        raise SubmissionError(f"{path} does not exist; give a folder, a source file or a zip")
    if path.is_file():
        return Submission(str(path), {path.name: path.read_bytes()}, main=path.name)
    files = {}
    for file in sorted(path.rglob("*")):
        if file.is_file() and not file.is_symlink():
            data = file.read_bytes()
            if is_utf16(data) or b"\0" not in data:
                files[file.relative_to(path).as_posix()] = data
    return Submission(str(path), files)
