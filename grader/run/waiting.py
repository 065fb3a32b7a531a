"""Asking the kernel whether a program waits for its terminal, instead of guessing from silence.

A terminal admits one reader at a time, so a read of no bytes that may not wait is refused exactly
while someone is inside `read`. That takes a microsecond and no privilege. A program that waits in
`select` or `poll` instead is found through /proc/PID/task/TID/syscall.
"""

from __future__ import annotations

import os
import select
import sys
from io import FileIO

from grader.sandbox.child import Child
from grader.sandbox.inside import family
from grader.sandbox.usage import all_asleep, processes_of

# Per architecture: the numbers of the calls like `read`, like `select` and like `poll`.
_GENERIC = ({b"63", b"65"}, {b"72"}, {b"73"})
_CALLS = {
    "x86_64": ({b"0", b"19"}, {b"23", b"270"}, {b"7", b"271"}),
    "aarch64": _GENERIC,
    "riscv64": _GENERIC,
}.get(os.uname().machine)
_DEV_TTY = os.makedev(5, 0)


class Watch:
    def __init__(self, child: Child, terminal: int) -> None:
        """`terminal` is the program's side, opened apart from the program's and not to block."""
        self._child, self._terminal = child, terminal
        self._main = f"/proc/{child.pid}/task/{child.pid}"
        self._reader: str | None = None  # the thread that a search last found waiting
        self._files: dict[str, int] = {}
        self._blind = _CALLS is None  # system calls cannot be seen

    def close(self) -> None:
        for fd in self._files.values():
            os.close(fd)

    def wants_input(self, quiet: bool) -> bool:
        """A quick look. A program that has been `quiet` a while may be in `select` or `poll`."""
        reading = self._someone_reads()
        if not (reading or quiet or self._reader) or self.has_input():
            return False
        # The last line has been taken. But only a reader that is asleep has left that old `read`.
        if self._reader and self._thread_waits(self._reader):
            return True
        stat = self._peek("stat").rpartition(b")")[2].split(maxsplit=18)
        if stat[17:18] == [b"1"] and not self._peek("children"):  # it has one thread in all
            if stat[0] != b"S":
                return False
            return self._someone_reads() if reading else quiet and self._find([self._main])
        return reading and self.search()

    def search(self, long_asleep: bool = False) -> bool:
        """A look at every thread. Where all else fails, a long sleep has to stand for waiting."""
        if self.has_input():
            return False
        pids = processes_of(self._child)
        if self._find([thread for pid in pids for thread in family.threads(pid)]):
            return True
        return all_asleep(pids) and (self._someone_reads() or (self._blind and long_asleep))

    def waits_at_rest(self) -> bool:
        """For a program that has just been seen at rest, and so has left any earlier `read`."""
        return (not self.has_input() and self._someone_reads()) or self.search()

    def _find(self, threads: list[str]) -> bool:
        found = next(filter(self._thread_waits, threads), None)
        self._reader = found or self._reader
        return found is not None

    def has_input(self) -> bool:
        """Asking also makes the kernel deliver a line that is still on its way."""
        return bool(select.select([self._terminal], [], [], 0)[0])

    def _someone_reads(self) -> bool:
        try:
            os.read(self._terminal, 0)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def _peek(self, name: str) -> bytes:
        """A file about the main thread, kept open since it is read at every prompt."""
        try:
            if name not in self._files:
                self._files[name] = os.open(f"{self._main}/{name}", os.O_RDONLY)
            return os.pread(self._files[name], 512, 0)
        except OSError:
            return b""

    def _thread_waits(self, thread: str) -> bool:
        if self._blind or _CALLS is None:
            return False
        call = family.read(f"{thread}/syscall").split()
        if not call and family.stat(thread)[:1] == [b"S"]:  # alive, and yet closed to us
            self._blind = True
        if len(call) < 4:
            return False
        reads, selects, polls = _CALLS
        if call[0] in reads:
            fd = int(call[1], 16)
        elif call[0] in selects and call[1] == b"0x1":
            fd = 0
        elif call[0] in polls and call[2] == b"0x1":
            fd = _number_at(thread, int(call[1], 16))
        else:
            return False
        try:
            device = os.stat(f"{thread}/fd/{fd}").st_rdev  # noqa: PTH116
        except OSError:
            return False
        ours = device in (os.fstat(self._terminal).st_rdev, _DEV_TTY)
        return ours and family.stat(thread)[:1] == [b"S"]


def _number_at(thread: str, address: int) -> int:
    """An `int` in the thread's memory, or -1."""
    try:
        with FileIO(f"{thread}/mem") as memory:
            return int.from_bytes(os.pread(memory.fileno(), 4, address), sys.byteorder)
    except (OSError, OverflowError):
        return -1
