"""The clock, and sleeps that only move it and tell the grader."""

from __future__ import annotations

import _thread
import datetime
import os
import time

from . import world
from .world import BELL_FD, CLOCK, DRAWS, DUE, SLEEPERS, THREADED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SPINNING = 20_000  # this many readings in a row are a pause made by watching the clock
_readings = _draws = 0


class Turns:
    """This process's sleeping threads. grader/run/turns.py says when the first of them wakes."""

    def __init__(self) -> None:
        self.main = _thread.get_ident()
        self.taken = False  # the process has more than one thread
        self._alarms: list[Alarm] = []
        self._slept = 0
        self._lock = _thread.allocate_lock()

    def set(self, seconds: float, wake: Callable[[], object], shown: bool = False) -> Alarm:
        """`shown` is for a sleep whose pause is already on the terminal."""
        with self._lock:
            if not self.taken:
                self.taken = True
                world.words[THREADED] = 1
                _thread.start_new_thread(self._listen, ())
            alarm = Alarm(self._slept + round(seconds * 1e9), wake, shown, due=not seconds)
            self._alarms.append(alarm)
            self._alarms.sort(key=lambda each: each.until)
            self._count(alarm, 1)
        return alarm

    def cancel(self, alarm: Alarm) -> bool:
        """False if it has already rung."""
        with self._lock:
            if waiting := alarm in self._alarms:
                self._alarms.remove(alarm)
                self._count(alarm, -1)
        return waiting

    def _listen(self) -> None:
        while os.read(BELL_FD, 1):
            with self._lock:
                if not self._alarms:
                    continue
                passed = self._alarms[0].until - self._slept
                self._slept += passed
                world.words[CLOCK] += passed
                if passed and not any(alarm.shown for alarm in self._alarms):
                    world.show_pause(passed)
                self._count(self._alarms[0], -1)
                self._alarms.pop(0).wake()

    def _count(self, alarm: Alarm, change: int) -> None:
        for word in (SLEEPERS, DUE) if alarm.due else (SLEEPERS,):
            world.words[word] = max(world.words[word] + change, 0)


class Alarm:
    def __init__(self, until: int, wake: Callable[[], object], shown: bool, due: bool) -> None:
        self.until, self.wake, self.shown, self.due = until, wake, shown, due


turns = Turns()


def install() -> None:
    class Moment(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Moment:
            return cls.fromtimestamp(_now(), tz)

    def at_now(real: Callable[[float], object]) -> Callable[[float | None], object]:
        return lambda seconds=None: real(_now() if seconds is None else seconds)  # type: ignore[misc]

    for name in ("time", "monotonic", "perf_counter", "process_time"):
        vars(time).update({name: _now, f"{name}_ns": _now_ns})
    for name in ("localtime", "gmtime", "ctime"):
        vars(time)[name] = at_now(vars(time)[name])
    strftime = time.strftime
    vars(time)["strftime"] = lambda form, when=None: strftime(form, when or time.localtime())
    vars(time)["sleep"] = sleep
    vars(datetime)["datetime"] = Moment


def begin() -> None:
    def alone() -> None:
        global turns
        turns = Turns()

    os.register_at_fork(after_in_child=alone)


def sleep(seconds: float) -> None:
    global _readings
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _readings = 0
    _pass_time(seconds)


def held_lock() -> _thread.LockType:
    """For a thread to wait on, until an alarm releases it."""
    lock = _thread.allocate_lock()
    lock.acquire()
    return lock


def _pass_time(seconds: float) -> None:
    if shown := not turns.taken or _thread.get_ident() == turns.main:
        world.show_pause(round(seconds * 1e9))
    if not turns.taken:
        world.words[CLOCK] += round(seconds * 1e9)
        return
    lock = held_lock()
    turns.set(seconds or 1e-6, lock.release, shown)
    lock.acquire()


def _now_ns() -> int:
    global _readings, _draws
    words = world.words
    _readings = _readings + 1 if _draws == words[DRAWS] else 1
    _draws = words[DRAWS]
    if _readings > _SPINNING and _readings % 100 == 0:
        _pass_time(0.01)
    words[CLOCK] += 1009
    return words[CLOCK]


def _now() -> float:
    return _now_ns() / 1e9
