"""Workers that are forked with everything imported, and whose failure costs one task alone."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

from grader.sandbox.inside.confine import DIE_WITH_PARENT, prctl

T = TypeVar("T")

_TASKS_EACH = 50  # a fresh fork then takes over, so no cache grows with the class
_GRACE_SECONDS = 5


@dataclass(frozen=True)
class Lost:
    """In place of the result of a task whose worker died or stuck."""

    reason: str


def run_tasks(
    task: Callable[[int], T], count: int, processes: int, seconds: float
) -> Generator[tuple[int, T | Lost], None, None]:
    """Each number below `count` with its task's result, as they finish."""
    waiting = deque(range(count))
    workers: list[_Worker[T]] = []
    try:
        while waiting or workers:
            while waiting and len(workers) < processes:
                workers.append(_Worker(task))
                workers[-1].give(waiting.popleft())
            oldest = min(worker.since for worker in workers)
            wait([worker.pipe for worker in workers], oldest + seconds - time.monotonic())
            for worker in list(workers):
                if not worker.pipe.poll() and time.monotonic() - worker.since < seconds:
                    continue
                index, result = worker.index, worker.take(seconds)
                if waiting and worker.given < _TASKS_EACH and not isinstance(result, Lost):
                    worker.give(waiting.popleft())
                else:
                    workers.remove(worker)
                    worker.stop()
                yield index, result
    finally:
        for worker in workers:
            worker.stop()


class _Worker(Generic[T]):
    def __init__(self, task: Callable[[int], T]) -> None:
        context = multiprocessing.get_context("fork")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(task, theirs, os.getpid()))
        self._process.start()
        theirs.close()
        self.index, self.given, self.since = 0, 0, 0.0

    def give(self, index: int) -> None:
        self.index, self.given, self.since = index, self.given + 1, time.monotonic()
        with suppress(OSError):  # `take` finds that it died
            self.pipe.send(index)

    def take(self, seconds: float) -> T | Lost:
        if not self.pipe.poll():
            return Lost(f"it was still at work after {seconds:g} seconds")
        try:
            result: T = self.pipe.recv()
        except (EOFError, OSError):
            return Lost("its worker was killed, perhaps for want of memory")
        return result

    def stop(self) -> None:
        self._process.terminate()
        self._process.join(_GRACE_SECONDS)
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(task: Callable[[int], object], pipe: Connection, parent: int) -> None:
    with suppress(KeyboardInterrupt, EOFError, BrokenPipeError):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, _unwind)
        prctl(DIE_WITH_PARENT, signal.SIGTERM)
        gc.freeze()  # what came with the fork is no garbage
        while os.getppid() == parent:
            result = task(pipe.recv())
            gc.collect()  # the answer may bring a signal, which a finaliser would swallow
            pipe.send(result)


def _unwind(*_: object) -> None:
    """Only once, so that nothing interrupts the tidying up."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt
