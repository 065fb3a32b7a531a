"""Workers that are forked with everything imported, and whose failure costs one task alone."""

from __future__ import annotations

import ctypes
import gc
import multiprocessing
import os
import signal
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

from grader.errors import GraderError, MachineError
from grader.sandbox.keeping import sandboxes_kept

T = TypeVar("T")

_TASKS_EACH = 50  # a fresh fork then takes over, so no cache grows with the class
_GRACE_SECONDS = 5
_DAY = 24 * 3600
_DIE_WITH_PARENT = 1  # PR_SET_PDEATHSIG
_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass(frozen=True)
class Lost:
    """In place of the result of a task whose worker died or stuck."""

    reason: str


def cores() -> int:
    return len(os.sched_getaffinity(0))


def run_all(jobs: Sequence[Callable[[], T]], processes: int | None) -> Iterator[T]:
    """The jobs' results, in order, or the first one's error. A job need not be pickled."""
    if min(processes or cores(), len(jobs)) <= 1:
        with sandboxes_kept():
            yield from (job() for job in jobs)
        return

    def task(index: int) -> T | GraderError:
        try:
            return jobs[index]()
        except GraderError as error:
            return error
        except Exception:  # it may not survive the pipe, and its traceback would not
            return MachineError(f"the grader itself failed:\n{traceback.format_exc()}")

    early: dict[int, T | GraderError | Lost] = {}
    with closing(run_tasks(task, len(jobs), processes)) as results:
        for wanted in range(len(jobs)):
            while wanted not in early:
                early.update([next(results)])
            result = early.pop(wanted)
            if isinstance(result, Lost):
                raise MachineError(f"a job was lost: {result.reason}; try --jobs 1")
            if isinstance(result, GraderError):
                raise result
            yield result


def run_tasks(
    task: Callable[[int], T], count: int, processes: int | None, seconds: float = _DAY
) -> Generator[tuple[int, T | Lost], None, None]:
    """Each number below `count` with its task's result, as they finish. Each has `seconds`."""
    processes, seconds = processes or cores(), min(seconds, _DAY)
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
    with suppress(KeyboardInterrupt, EOFError, BrokenPipeError), sandboxes_kept():
        for number in _STOPS:
            signal.signal(number, _unwind)
        ctypes.CDLL(None).prctl(_DIE_WITH_PARENT, int(signal.SIGTERM), 0, 0, 0)
        gc.freeze()  # what came with the fork is no garbage
        while os.getppid() == parent:
            result = task(pipe.recv())
            gc.collect()  # the answer may bring a signal, which a finaliser would swallow
            pipe.send(result)


def _unwind(*_: object) -> None:
    """Only once, so that nothing interrupts the tidying up."""
    for number in _STOPS:
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt
