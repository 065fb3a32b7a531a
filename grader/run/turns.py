"""The threads of a program take turns, so that a race between them cannot change its grade.

A thread that starts another waits until that one is at rest. A thread that sleeps really blocks,
and its stub keeps a list of sleepers, by when they should wake. Once every thread is at rest, the
grader types if one wants input. Otherwise it rings a bell: the stub then moves the clock on, and
wakes the first sleeper alone. So a clock thread never ticks while a question is being answered.
"""

from __future__ import annotations

import os
import select
from contextlib import ExitStack, suppress

from grader.sandbox.child import Child
from grader.sandbox.inside import family
from grader.sandbox.usage import processes_of

_MOST_TURNS, _FEW_TURNS, _LONG_WAIT = 10_000, 100, 600
_RESTLESS = 0.25  # processor seconds after which a thread is taken never to rest


class Turns:
    def __init__(self, opened: ExitStack, slowness: float) -> None:
        self.bell, self._rope = os.pipe()
        opened.callback(os.close, self.bell)
        opened.callback(os.close, self._rope)
        os.set_blocking(self._rope, False)
        self._slowness = slowness
        self._restless = False
        self._busy_since: float | None = None

    def at_rest(self, child: Child) -> bool:
        """Whether all threads slept at one moment: they look the same twice, and none has run."""
        before = _sleeps_of(child)
        if before is None or before != _sleeps_of(child):
            return self._restless
        self._restless, self._busy_since = False, None
        return True

    def note(self, cpu_seconds: float) -> None:
        if self._busy_since is None:
            self._busy_since = cpu_seconds
        self._restless = cpu_seconds - self._busy_since > _RESTLESS * self._slowness

    @property
    def unanswered(self) -> bool:
        return bool(select.select([self.bell], [], [], 0)[0])

    def ring(self) -> bool:
        if self.unanswered:
            return False
        with suppress(BlockingIOError):
            os.write(self._rope, b"!")
        return True


def too_long(turns: int, seconds: float) -> bool:
    """Whether anyone would have given up on a program that went so long without a question."""
    return turns > (_FEW_TURNS if seconds > _LONG_WAIT else _MOST_TURNS)


def _sleeps_of(child: Child) -> list[bytes] | None:
    """Each thread, with how often it has left the processor. None if one is running."""
    counts = []
    for pid in processes_of(child):
        for thread in family.threads(pid):
            status = family.read(f"{thread}/status")
            if b"\nState:\tR" in status or b"\nState:\tD" in status:
                return None
            counts += [thread.encode(), status.partition(b"\nvoluntary")[2]]
    return counts
