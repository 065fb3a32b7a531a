"""Input and expected output that an entry keeps in files of their own."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from grader.spec.complaints import suggest
from grader.spec.transcript_model import Kept, TranscriptEntry
from grader.text import decode

_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def as_text(data: bytes) -> str | None:
    """The text, however it was saved; None for a picture, a sound or the like."""
    text = decode(data)
    return None if _CONTROL.search(text) else text


def read_file(path: Path) -> bytes:
    """Raises ValueError, with a cause for the instructor."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        near = sorted(os.listdir(path.parent)) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
        advice = f"; {suggest(path.name, near[:200])}" if near else ""
        raise ValueError(f"there is no file {path}{advice}") from error
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from error


def read_kept(path: Path, binary: bool) -> str | bytes:
    data = read_file(path)
    text = None if binary else as_text(data)
    return data if text is None else text


def input_files(entry: TranscriptEntry) -> Mapping[str, str | Kept]:
    """By the name that each has for the program. A listed path that leads outside keeps its end."""
    if isinstance(entry.files, dict):
        return entry.files
    paths = map(posixpath.normpath, entry.files)
    return {posixpath.basename(p) if p.startswith(("/", "..")) else p: Kept(file=p) for p in paths}


def kept_paths(entry: TranscriptEntry) -> list[str]:
    values = [entry.transcript, entry.stdin, entry.stderr]
    values += [*input_files(entry).values(), *entry.writes.values()]
    kept = [value.file for value in values if isinstance(value, Kept)]
    return [path for path in (*kept, entry.driver, entry.pytest) if path]
