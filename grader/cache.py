"""Things built once per machine: stubs, precompiled headers.

An entry is a folder named for its inputs. It is made aside and renamed into place, so concurrent
graders never see half of one. Nothing made from a submission is ever stored here.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from grader.errors import MachineError

_ADVICE = "set GRADER_CACHE to a folder of your own"


def root() -> Path:
    if chosen := os.environ.get("GRADER_CACHE"):
        return Path(chosen).absolute()
    try:
        base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    except RuntimeError as error:
        raise MachineError(f"this user has no home folder for the cache; {_ADVICE}") from error
    return base.absolute() / "console-grader"


def entry(name: str, inputs: list[str], make: Callable[[Path], None]) -> Path:
    """Return the folder for these inputs, calling `make` to fill it if it is not there yet."""
    digest = hashlib.sha256("\0".join(inputs).encode()).hexdigest()[:16]
    folder = root() / f"{name}-{digest}"
    try:
        if folder.is_dir():
            return folder
        root().mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=root()))
    except OSError as error:
        raise MachineError(
            f"cannot write the cache in {root()} ({error.strerror}); {_ADVICE}"
        ) from error
    try:
        make(draft)
        for path in (draft, *draft.rglob("*")):  # contained programs may run as another user
            path.chmod(0o755)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another grader was quicker
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def identity(tool: str) -> str:
    """A string that changes whenever this installed program does."""
    real = Path(tool).resolve()
    status = real.stat()
    return f"{real}:{status.st_size}:{status.st_mtime_ns}"
