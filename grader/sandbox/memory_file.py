"""Files that live in memory, so that a full disk cannot spoil them."""

from __future__ import annotations

import ctypes
import fcntl
import os
import select
import threading
from contextlib import suppress
from io import FileIO

# Some builds of Python lack `os.memfd_create` and these numbers, though the system has them.
_CLOSE_ON_EXEC, _ALLOW_SEALING = 1, 2
_ADD_SEALS, _NO_SHRINKING, _NO_GROWING = 1033, 2, 4
_create = ctypes.CDLL(None, use_errno=True).memfd_create


def memory_file(name: str, data: bytes | None = None, size: int = 0) -> int:
    """A descriptor at the start of a new file. One made with data, or a size, keeps its size."""
    fd: int = _create(name.encode(), _CLOSE_ON_EXEC | _ALLOW_SEALING)
    if fd < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    if data is not None or size:
        os.ftruncate(fd, size or len(data or b""))
        if data:
            os.pwrite(fd, data, 0)
        fcntl.fcntl(fd, _ADD_SEALS, _NO_SHRINKING | _NO_GROWING)
    return fd


def pipe_of(data: bytes) -> FileIO:
    """The reading end of a pipe that gives this data and then ends."""
    reading, writing = os.pipe()

    def fill() -> None:
        with suppress(BrokenPipeError), os.fdopen(writing, "wb") as pipe:
            pipe.write(data)

    if len(data) <= select.PIPE_BUF:
        fill()
    else:
        threading.Thread(target=fill, daemon=True).start()
    return FileIO(reading)
