"""Running independent jobs on all cores."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from grader.errors import MachineError

T = TypeVar("T")

_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_jobs: Sequence[Callable[[], object]] = ()  # set only in a worker


def run_all(jobs: Sequence[Callable[[], T]], processes: int | None) -> Iterator[T]:
    """The jobs' results, in order. Workers are forks, so a job need not be pickled."""
    processes = min(processes or len(os.sched_getaffinity(0)), len(jobs))
    if processes <= 1:
        yield from (job() for job in jobs)
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), _start, (jobs,))
    try:
        yield from pool.map(_run, range(len(jobs)))  # type: ignore[misc]
    except BrokenProcessPool as error:
        raise MachineError(
            "a worker was killed, perhaps for want of memory; try --jobs 1"
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(jobs: Sequence[Callable[[], object]]) -> None:
    global _jobs
    _jobs = jobs
    for number in _STOPS:
        signal.signal(number, _give_up)


def _give_up(*_: object) -> None:
    """Drop the jobs that are queued, and let the one in hand tidy up after itself."""
    global _jobs
    _jobs = ()


def _run(index: int) -> object:
    return _jobs[index]() if _jobs else None
