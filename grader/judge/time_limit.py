"""A bound on judging itself, so that a referee which loops on one program cannot stop a class."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from grader.errors import GraderError
from grader.judge.program import Program

_WALL_PER_CPU = 10  # the clock also runs while the program does, and while the machine is busy

_running: set[int] = set()  # the timers that are ours just now


class _TimeIsUp(BaseException):
    """Not an `Exception`, which a referee might catch."""


@contextmanager
def time_limit(program: Program) -> Iterator[None]:
    """Processor time first, since a busy machine does not use that up; the clock as a backstop."""
    if threading.current_thread() is not threading.main_thread():  # only that one gets signals
        yield
        return
    seconds = program.assignment.spec.limits.judging_seconds
    timers = {
        signal.SIGPROF: (signal.ITIMER_PROF, seconds),
        signal.SIGALRM: (signal.ITIMER_REAL, seconds * _WALL_PER_CPU),
    }

    def ring(number: int, frame: FrameType | None) -> None:
        spent = timers[signal.Signals(number)][1]
        raise _TimeIsUp(f"after {spent:g} seconds{_place_in(program.assignment.folders, frame)}")

    handlers = {number: signal.signal(number, ring) for number in timers}
    before = {timer: signal.setitimer(timer, limit, 1) for timer, limit in timers.values()}
    started = before.keys() - _running
    _running.update(started)
    try:
        yield
    except _TimeIsUp as stop:
        raise GraderError(
            f"judging {program.files[0]} was stopped {stop}, so there is no grade; look for a "
            "loop or a slow pattern in the referee, or raise `judging_seconds` under `limits`"
        ) from None
    finally:
        _running.difference_update(started)
        for timer, setting in before.items():
            signal.setitimer(timer, *setting)
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For work that has bounds of its own, and that no student's output can prolong."""
    main = threading.current_thread() is threading.main_thread()
    left = {timer: signal.setitimer(timer, 0) for timer in _running} if main else {}
    try:
        yield
    finally:
        for timer, setting in left.items():
            signal.setitimer(timer, *setting)


def _place_in(folders: tuple[Path, ...], frame: FrameType | None) -> str:
    """The innermost line of the assignment's own code that is running."""
    while frame:
        file = Path(frame.f_code.co_filename)
        if any(file.is_relative_to(folder.resolve()) for folder in folders):
            return f", at {file.name}:{frame.f_lineno}"
        frame = frame.f_back
    return ""
