"""Things built once per machine: stubs, precompiled headers.

An entry is a folder named for its inputs. It is made aside and renamed into place, so concurrent
graders never see half of one. It lists its own files, and is made again if one has changed.
Nothing made from a submission is ever stored here.
"""

from __future__ import annotations

import errno
import fcntl
import hashlib
import marshal
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from grader.errors import MachineError

_VERSION = "3"  # of an entry's layout
_CONTENTS = ".contents"
_FULL = (errno.ENOSPC, errno.EDQUOT)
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
    """Return the folder for these inputs, calling `make` to fill it if it is missing or damaged."""
    digest = hashlib.sha256("\0".join([_VERSION, *inputs]).encode(errors="replace")).hexdigest()
    folder = root() / f"{name}-{digest[:16]}"
    if _is_intact(folder):
        return folder
    with ExitStack() as held:
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(folder.with_name(f".{folder.name}.lock").open("w"))
            with suppress(OSError):  # some network disks have no locks
                fcntl.flock(lock, fcntl.LOCK_EX)
            if _is_intact(folder):  # another grader was quicker
                return folder
            aside = Path(tempfile.mkdtemp(prefix=".draft-", dir=folder.parent))
            held.callback(shutil.rmtree, aside, ignore_errors=True)
            (aside / "new").mkdir()
        except OSError as error:
            raise _unwritable(error) from error
        try:
            make(aside / "new")
        except OSError as error:
            if error.errno in _FULL:
                raise _unwritable(error) from error
            raise
        try:
            _seal(aside / "new")
            with suppress(FileNotFoundError):
                folder.rename(aside / "damaged")
            (aside / "new").rename(folder)
        except OSError as error:
            if not _is_intact(folder):
                raise _unwritable(error) from error
    return folder


def shared(name: str) -> Path:
    """A folder for entries called `name/…`, which a sandbox can be shown before they exist."""
    folder = root() / name
    try:
        if not folder.is_dir():
            folder.mkdir(parents=True, exist_ok=True)
            folder.chmod(0o755)
    except OSError as error:
        raise _unwritable(error) from error
    return folder


def identity(tool: str) -> str:
    """A string that changes whenever this installed program does."""
    real = os.path.realpath(tool)
    status = Path(real).stat()
    return f"{real}:{status.st_size}:{status.st_mtime_ns}"


def _seal(folder: Path) -> None:
    paths = list(folder.rglob("*"))
    for path in (folder, *paths):  # contained programs may run as another user
        path.chmod(0o755)
    listed = {
        str(path.relative_to(folder)): (path.stat().st_size, path.stat().st_mtime_ns, _sum(path))
        for path in paths
        if path.is_file()
    }
    (folder / _CONTENTS).write_bytes(marshal.dumps(listed, 4))  # `json` is slow to import


def _is_intact(folder: Path) -> bool:
    """A file is read only if its time has changed, as it does when a cache is copied."""
    try:
        listed = marshal.loads((folder / _CONTENTS).read_bytes())
        for name, (size, time, checksum) in listed.items():
            status = os.stat(f"{folder}/{name}")  # noqa: PTH116  # a package has thousands
            if status.st_size != size:
                return False
            if status.st_mtime_ns != time:
                if _sum(folder / name) != checksum:
                    return False
                with suppress(OSError):
                    os.utime(folder / name, ns=(time, time))
    except (OSError, EOFError, ValueError, TypeError, AttributeError):
        return False
    return True


def _sum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _unwritable(error: OSError) -> MachineError:
    return MachineError(f"cannot write the cache in {root()} ({error.strerror}); {_ADVICE}")
