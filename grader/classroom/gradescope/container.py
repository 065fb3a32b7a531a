"""Grading in Gradescope's container, which has little memory and may have no Landlock."""

from __future__ import annotations

import dataclasses
import os
import stat
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.classroom.gradescope.settings import FILE, Settings
from grader.limits import MB
from grader.options import Options
from grader.spec.assignment import Assignment
from grader.spec.catalogue import find_assignment

METADATA = "submission_metadata.json"

_FOLDERS = ("source", "results", "cache", "venv", "submission")
_DEFAULT_MB, _GRADER_MB = 768, 200
_MEMORY_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_UNLIMITED_MB = 1 << 20


def read_settings(root: Path) -> Settings:
    return msgspec.json.decode((root / "source" / FILE).read_bytes(), type=Settings)


def options_in(root: Path) -> Options:
    """Close the platform's folders to other users. The sandbox then proves that they are closed."""
    os.environ["GRADER_CACHE"] = str(root / "cache")
    for name in _FOLDERS:
        (root / name).mkdir(exist_ok=True)
    guarded = tuple(path for name in (*_FOLDERS, METADATA) if (path := root / name).exists())
    for path in guarded:
        with suppress(OSError):  # a mount may be read-only
            path.chmod(path.stat().st_mode & stat.S_IRWXU)
    settings = read_settings(root)
    return Options(
        seed=settings.seed,
        hints=settings.hints,
        allow_uncontained=settings.allow_uncontained,
        guarded=guarded,
    )


def fitted_assignment() -> Assignment:
    """The assignment, with limits that a submission meets before the container meets its own."""
    # On one processor the grader runs one compiler at a time. Gradescope gives half of one.
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
    assignment, room = find_assignment(), _memory_mb() - _GRADER_MB
    limits = assignment.spec.limits
    limits = replace(
        limits,
        memory_mb=min(limits.memory_mb, room),
        compile_memory_mb=min(limits.compile_memory_mb, room),
    )
    return dataclasses.replace(assignment, spec=replace(assignment.spec, limits=limits))


def _memory_mb() -> int:
    for file in _MEMORY_LIMITS:
        with suppress(OSError, ValueError):
            if _DEFAULT_MB <= (size := int(Path(file).read_text("ascii")) // MB) < _UNLIMITED_MB:
                return size
    return _DEFAULT_MB
