"""Letting a program run until it wants input, ends, or meets a limit."""

from __future__ import annotations

import select
import termios
from dataclasses import dataclass
from enum import Enum, auto

from grader.limits import MB
from grader.run.recording import End
from grader.run.streams import Streams
from grader.run.turns import Turns, too_long
from grader.run.waiting import Watch
from grader.sandbox.child import Child
from grader.sandbox.sandbox import Sandbox
from grader.sandbox.usage import Stopwatch, Usage, usage_of
from grader.world.world import WorldFile

_SHORTEST_NAP, _LONGEST_NAP = 0.0001, 0.004
_LONG_SLEEP = 1.0
_QUIET = 0.001  # naps grow to this length only while the program prints nothing


class _Step(Enum):
    WAIT = auto()
    TYPE = auto()
    RUNG = auto()  # a sleeping thread has been woken


@dataclass(frozen=True)
class Running:
    sandbox: Sandbox
    child: Child
    streams: Streams
    watch: Watch
    world: WorldFile
    turns: Turns
    cpu_seconds: float
    idle_seconds: float

    def go_on(self) -> End | None:
        """None when the program wants input."""
        clock, nap, was_asleep, rings = Stopwatch(), _SHORTEST_NAP, False, 0
        streams, child = self.streams, self.child.fileno()
        began = self.world.seconds
        while True:
            ready = select.select([*streams.readable, child], [], [], nap)[0]
            if child in ready:
                return End.EXITED if streams.drain() else End.OUTPUT
            step = self._next_step(quiet=nap >= _QUIET)
            if step is _Step.TYPE:
                return None if streams.drain() else End.OUTPUT
            rings += step is _Step.RUNG
            endless = step is _Step.RUNG and too_long(rings, self.world.seconds - began)
            if endless or (ready and not streams.drain()):
                return End.OUTPUT
            nap = _SHORTEST_NAP if ready or step is _Step.RUNG else min(1.5 * nap, _LONGEST_NAP)
            if clock.due:
                usage = usage_of(self.child)
                asleep = usage.asleep and not self._waits_for_us()
                clock.note(asleep)
                if asleep and self.watch.search(long_asleep=was_asleep and self._may_wait(clock)):
                    return None if streams.drain() else End.OUTPUT
                if how := self._limit_met(usage, clock):
                    return how
                self.turns.note(usage.cpu_seconds)
                was_asleep = asleep

    def _next_step(self, quiet: bool) -> _Step:
        activity = self.world.activity
        if not activity.threaded:
            waits = self._polls() if activity.polling else self.watch.wants_input(quiet)
            # It may have started its first thread meanwhile.
            return _Step.TYPE if waits and not self.world.activity.threaded else _Step.WAIT
        self.watch.has_input()  # which delivers it, and so wakes its reader
        if not self.turns.at_rest(self.child) or self.streams.has_output():
            return _Step.WAIT
        activity = self.world.activity
        if not activity.due and activity.polling:
            return _Step.TYPE if self._polls() else _Step.WAIT
        if not activity.due and self.watch.waits_at_rest():
            return _Step.TYPE
        return _Step.RUNG if activity.sleepers and self.turns.ring() else _Step.WAIT

    def _polls(self) -> bool:
        """Once the last answer has been taken, the wait that it ended is no longer shown."""
        return not self.watch.has_input() and bool(self.world.activity.polling)

    def _may_wait(self, clock: Stopwatch) -> bool:
        """Nearly all that wait unseen by both the stubs and `read` are editing a line."""
        long = min(_LONG_SLEEP, self.sandbox.limits.idle_seconds / 2)
        return not self.streams.modes & termios.ICANON or clock.idle > long

    def _waits_for_us(self) -> bool:
        """It sleeps until its output is read, or until its turn comes."""
        sleepers = self.world.activity.sleepers
        return self.streams.has_output() or bool(sleepers and not self.turns.unanswered)

    def _limit_met(self, usage: Usage, clock: Stopwatch) -> End | None:
        limits = self.sandbox.limits
        out_of_time = usage.cpu_seconds > self.cpu_seconds
        out_of_memory = usage.memory_bytes > limits.memory_mb * MB
        exceeded = {
            End.PROCESSES: usage.processes > limits.processes,
            End.MEMORY: out_of_memory or (out_of_time and usage.hoards_memory),
            End.DISK: self.sandbox.overfull(),
            End.CPU: out_of_time,
            End.IDLE: clock.idle > self.idle_seconds,
            End.WALL: clock.wall > limits.wall_seconds,
        }
        return next((how for how in exceeded if exceeded[how]), None)
