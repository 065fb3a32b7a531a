"""What the end of a program means: a plain exit, a crash, a limit, or a fault of the machine."""

from __future__ import annotations

import re
import signal
from collections.abc import Sequence
from dataclasses import replace

from grader.build.toolchain import Executable
from grader.errors import MachineError
from grader.limits import KB
from grader.run.recording import End, Ending

_SIGNALLED_LIMITS = {-signal.SIGXCPU: End.CPU, -signal.SIGXFSZ: End.FILE_SIZE}
_REPORT = b"\x1b_report\x1b\\"  # see stubs/python/start.py
# A program can be too large to load, which is its own fault.
_NOT_LOADED = re.compile(
    r"cannot be preloaded|symbol lookup error|version `.*' not found"
    r"|error while loading shared libraries(?!.*(?:failed to map|[Cc]annot (?:allocate|map)))"
    r"|\AError occurred during initialization of VM|\A#\s+# There is insufficient memory"
)


def read_exit(
    ending: Ending, said: bytearray, executable: Executable, addresses: Sequence[int]
) -> Ending:
    """A crash's report is taken out of `said`: it is the runtime's, and not for a referee."""
    if ending.status in _SIGNALLED_LIMITS:
        return replace(ending, how=_SIGNALLED_LIMITS[ending.status])
    if ending.status == 0:
        return ending
    start = said.rfind(_REPORT)
    if start >= 0:
        del said[start : start + len(_REPORT)]
    tail = said[-64 * KB :].decode(errors="replace").replace("\r\n", "\n")
    crash = executable.read_crash(ending.status, tail, addresses)
    if crash is None:
        return ending
    if start < 0 and crash.report_start:
        start = said.rfind(crash.report_start.encode())
    if start >= 0:
        del said[start:]
    return replace(ending, how=End.MEMORY if crash.out_of_memory else End.CRASHED, crash=crash)


def require_loaded(status: int, printed: bytearray) -> None:
    """For a run in which the stubs never started, as when the program could not be loaded.

    Java's start only when used. Forging a loader's words there gains a person's look, and no score.
    """
    said = printed[:KB].decode(errors="replace").strip()
    if status == -signal.SIGBUS:
        said = "a library's file is cut short"
    elif not _NOT_LOADED.search(said):
        return
    raise MachineError(f"the program could not be started on this machine: {said}")
