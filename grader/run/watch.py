"""Asking the kernel what a program is doing, instead of guessing from its silence."""

from __future__ import annotations

import os
from dataclasses import dataclass

# Per architecture: the calls that read one descriptor, and those that wait on a count of them
# with the position of that count among their arguments.
_GENERIC = ({b"63", b"65"}, {b"72": 1, b"73": 2})
_CALLS = {
    "x86_64": ({b"0", b"19"}, {b"23": 1, b"270": 1, b"7": 2, b"271": 2}),
    "aarch64": _GENERIC,
    "riscv64": _GENERIC,
}
_TICKS = os.sysconf("SC_CLK_TCK")
_PAGE = os.sysconf("SC_PAGE_SIZE")


@dataclass(frozen=True)
class Usage:
    """The totals of a program and of the processes that it started."""

    pids: tuple[int, ...]
    cpu_seconds: float
    memory_bytes: int
    asleep: bool


def _read(path: str) -> bytes:
    fd = os.open(path, os.O_RDONLY)
    try:
        return os.read(fd, 1024)
    finally:
        os.close(fd)


def _stat(folder: str) -> list[bytes]:
    """The fields of `stat` from the state onward; empty once the process has gone."""
    try:
        return _read(f"{folder}/stat").rpartition(b")")[2].split()
    except OSError:
        return []


def _threads(pid: int) -> list[str]:
    try:
        return [entry.path for entry in os.scandir(f"/proc/{pid}/task")]
    except OSError:
        return []


class Watch:
    def __init__(self, pid: int, terminal: int) -> None:
        self._pid = pid
        self._device = os.fstat(terminal).st_rdev
        self._calls = _CALLS.get(os.uname().machine)
        self._reader = f"/proc/{pid}/task/{pid}"  # the thread that read last is asked first

    @property
    def blind(self) -> bool:
        """The kernel does not show system calls here, so sleep has to stand for reading."""
        return self._calls is None

    def reads_terminal(self, others: tuple[int, ...] = ()) -> bool:
        """Whether some thread of the program, or of `others`, is blocked on the terminal."""
        first = self._thread_reads(self._reader)
        if first or (first is None and not others):
            return bool(first)
        for pid in others or (self._pid,):
            for thread in _threads(pid):
                if self._thread_reads(thread):
                    self._reader = thread
                    return True
        return False

    def _thread_reads(self, thread: str) -> bool | None:
        """None while the thread runs."""
        if self._calls is None:
            return None
        try:
            call = _read(f"{thread}/syscall").split()
        except OSError:
            state = _stat(thread)
            if state and state[0] == b"S":  # alive, and yet closed to us
                self._calls = None
            return False
        if len(call) < 3:
            return None
        reads, waits = self._calls
        if call[0] in reads:
            fd = int(call[1], 16)
        elif call[0] in waits and call[waits[call[0]]] == b"0x1":
            fd = 0
        else:
            return False
        return self._is_terminal(thread, fd) and _stat(thread)[:1] == [b"S"]

    def _is_terminal(self, thread: str, fd: int) -> bool:
        try:
            return os.stat(f"{thread}/fd/{fd}").st_rdev in (self._device, os.makedev(5, 0))  # noqa: PTH116
        except OSError:
            return fd == 0

    def usage(self) -> Usage:
        """This reads every process's entry, so it is for programs that are taking their time."""
        pids = (int(entry.name) for entry in os.scandir("/proc") if entry.name.isdigit())
        stats = {pid: stat for pid in pids if (stat := _stat(f"/proc/{pid}"))}
        # Orphans pass to the launcher, so its descendants are exactly the program's processes.
        family = [int(stats[self._pid][1])] if self._pid in stats else []
        for parent in family:
            family += [p for p, stat in stats.items() if int(stat[1]) == parent and p not in family]
        ours = family[1:]
        states = {state for pid in ours for t in _threads(pid) for state in _stat(t)[:1]}
        return Usage(
            pids=tuple(ours),
            cpu_seconds=sum(int(ticks) for pid in ours for ticks in stats[pid][11:15]) / _TICKS,
            memory_bytes=sum(int(stats[pid][21]) for pid in ours) * _PAGE,
            asleep=not states & {b"R", b"D"},
        )
