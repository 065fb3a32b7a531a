"""What a command is using, and the kernel's own limits, which hold even if nobody looks."""

from __future__ import annotations

import math
import os
import resource
import select
import time
from dataclasses import dataclass

from grader.limits import MB, Limits
from grader.sandbox.child import Child, Command
from grader.sandbox.inside import family

CHECK_EVERY = 0.04  # seconds between looks at a slow command

_THREADS = 192  # the kernel counts them as processes, and a JVM has dozens
_HOARD = 64 * MB
_TICKS = os.sysconf("SC_CLK_TCK")
_PAGE = os.sysconf("SC_PAGE_SIZE")


@dataclass(frozen=True)
class Usage:
    """The totals of a command and of the processes that it started."""

    processes: int
    cpu_seconds: float
    kernel_seconds: float  # of those
    memory_bytes: int
    asleep: bool

    @property
    def hoards_memory(self) -> bool:
        """Its time goes on being handed pages, which a busy machine can do very slowly."""
        return self.memory_bytes > _HOARD and self.kernel_seconds > self.cpu_seconds * 2 / 3


def processes_of(child: Child) -> list[int]:
    """Orphans pass to the launcher, so none can leave this list."""
    return [pid for pid in family.descendants(child.keepers[0]) if pid not in child.keepers]


def all_asleep(pids: list[int]) -> bool:
    states = (family.stat(thread)[:1] for pid in pids for thread in family.threads(pid))
    return not any(state in ([b"R"], [b"D"]) for state in states)


def usage_of(child: Child) -> Usage:
    pids = processes_of(child)
    stats = [stat for pid in pids if (stat := family.stat(f"/proc/{pid}"))]
    return Usage(
        processes=len(pids),
        cpu_seconds=sum(int(ticks) for stat in stats for ticks in stat[11:15]) / _TICKS,
        kernel_seconds=sum(int(stat[12]) + int(stat[14]) for stat in stats) / _TICKS,
        memory_bytes=sum(int(stat[21]) for stat in stats) * _PAGE,
        asleep=all_asleep([*pids, *child.keepers]),  # a keeper may be slow to say that it ended
    )


class Stopwatch:
    """Time spent asleep, and in all. Time in which the grader could not look does not count."""

    def __init__(self) -> None:
        self.idle = self.wall = 0.0
        self._last = time.monotonic()

    @property
    def due(self) -> bool:
        return time.monotonic() - self._last >= CHECK_EVERY

    def note(self, asleep: bool) -> None:
        now = time.monotonic()
        passed, self._last = min(now - self._last, 4 * CHECK_EVERY), now
        self.wall += passed
        self.idle += passed * asleep


def wait_for_tool(child: Child, limits: Limits) -> bool:
    """False if it must be stopped: it computes too long, or waits for what will never come."""
    clock = Stopwatch()
    while not select.select([child], [], [], 4 * CHECK_EVERY)[0]:
        usage = usage_of(child)
        clock.note(usage.asleep)
        if (
            max(usage.cpu_seconds, clock.idle) > limits.compile_seconds
            or clock.wall > 10 * limits.compile_seconds
        ):
            return False
    return True


def memory_kills() -> int:
    """How many processes the kernel has killed for want of memory, since it started."""
    return int(family.read("/proc/vmstat").partition(b"\noom_kill ")[2].partition(b"\n")[0] or 0)


def most_tasks(limits: Limits, own_user: bool) -> int:
    """The kernel counts by user, so a shared one needs room for all else that it runs."""
    if own_user:
        return limits.processes + _THREADS
    running = family.read("/proc/loadavg").partition(b"/")[2].split()[:1]
    others = int(running[0]) if running else 0
    return limits.processes + _THREADS + others + 64 * (os.cpu_count() or 1)


def rlimits(command: Command, tasks: int) -> list[tuple[int, tuple[int, int]]]:
    cpu = math.ceil(command.cpu_seconds) + 1
    wanted = {
        resource.RLIMIT_CPU: (cpu, cpu + 1),  # the first sends a signal that names the cause
        resource.RLIMIT_FSIZE: (command.file_mb * MB,) * 2,
        resource.RLIMIT_CORE: (0, 0),
        resource.RLIMIT_NPROC: (tasks, tasks),
        resource.RLIMIT_NOFILE: (256, 256),
        resource.RLIMIT_STACK: (8 * MB, 64 * MB),  # a compiler raises its own
        **({resource.RLIMIT_AS: (command.memory_mb * MB,) * 2} if command.memory_mb else {}),
    }
    return [(limit, (_allowed(limit, a), _allowed(limit, b))) for limit, (a, b) in wanted.items()]


def _allowed(limit: int, value: int) -> int:
    ceiling = resource.getrlimit(limit)[1]
    return value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
