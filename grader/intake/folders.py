"""Reading a folder from the disk, without following a link out of it."""

from __future__ import annotations

import os
from pathlib import Path

from grader.errors import SubmissionError
from grader.intake.allowance import Allowance
from grader.intake.names import (
    SOURCES,
    is_archive,
    is_clutter,
    is_clutter_folder,
    is_document,
    tidy,
)
from grader.limits import KB
from grader.text import is_utf16

_HEAD = 8 * KB


def is_wanted(name: str, data: bytes) -> bool:
    """Text or an archive, as opposed to a compiled program or another binary file."""
    text = is_utf16(data) or b"\0" not in data[:_HEAD]
    return text or is_archive(name) or name.lower().endswith(SOURCES)


def read_file(path: Path, name: str, allowance: Allowance) -> bytes | None:
    """None for a binary file, which counts against no limit."""
    with path.open("rb") as file:
        head = file.read(_HEAD)
        if not is_wanted(name, head):
            return None
        allowance.take(name, os.fstat(file.fileno()).st_size)
        return head + file.read()


def read_folder(root: Path, allowance: Allowance) -> tuple[dict[str, bytes], list[str]]:
    """The files by their relative paths, and a note for each link that was left out."""
    files: dict[str, bytes] = {}
    notes = []
    folders = [root]
    for folder in folders:
        if len(folders) > 10 * allowance.limits.submission_files:
            raise SubmissionError(f"{tidy(str(root))} holds too many folders to be one submission")
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        if folder != root and any(entry.name == "pyvenv.cfg" for entry in entries):
            continue
        for entry in entries:
            path = Path(entry.path)
            name = path.relative_to(root).as_posix()
            if entry.is_dir(follow_symlinks=False):
                folders += [] if is_clutter_folder(entry.name) else [path]
            elif is_clutter(entry.name):
                files |= {name: b""} if is_document(entry.name) else {}
            elif entry.is_symlink():
                notes.append(f"{tidy(name)} is a link, and was left out.")
            elif entry.is_file() and (data := read_file(path, tidy(name), allowance)) is not None:
                files[name] = data
    return files, notes
