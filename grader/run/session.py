"""One run of a program on a real pseudo-terminal.

There is no delay anywhere: `wait` returns as soon as the kernel shows the program blocked on its
terminal, and `type` sends one line. End-of-file is never sent, since a beginner's input loop
would then spin.
"""

from __future__ import annotations

import os
import re
import select
import signal
import termios
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fcntl import ioctl
from struct import pack

from pexpect import TIMEOUT
from pexpect.fdpexpect import fdspawn

from grader.build.toolchain import Executable
from grader.limits import KB, MB
from grader.run.recording import End, Ending, Event, Output, Paused, Typed
from grader.run.waiting import Watch
from grader.sandbox.sandbox import Command, Sandbox
from grader.sandbox.usage import Stopwatch, Usage, usage_of
from grader.world.world import TERMINAL_FD, WORLD_FD, Draw, World, WorldFile

ROWS, COLUMNS = 50, 200

_SHORTEST_NAP, _LONGEST_NAP = 0.0001, 0.004
_QUIET = 0.001  # naps grow to this length only while the program prints nothing
_KEPT_OF_RUNAWAY = 8 * KB  # always as much, however far it got before it was stopped
_SIGNALLED_LIMITS = {-signal.SIGXCPU: End.CPU, -signal.SIGXFSZ: End.FILE_SIZE}


class Session:
    def __init__(
        self,
        sandbox: Sandbox,
        executable: Executable,
        world: World,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
        patience: float | None = None,
    ) -> None:
        """`patience` shortens the limits on time, for a program that is known to hang."""
        self.events: list[Event] = []
        self.ending: Ending | None = None
        self._sandbox, self._executable, self._limits = sandbox, executable, sandbox.limits
        self._cpu_limit = self._limits.cpu_seconds * executable.slowness
        self._idle_limit = self._limits.idle_seconds
        if patience:
            self._cpu_limit = min(self._cpu_limit, patience)
            self._idle_limit = min(self._idle_limit, patience)
        self._unread = bytearray()
        self._echo = b""
        self._total = 0
        self._waiting = False
        self._world = WorldFile(world)
        self._token = b"\x1b_%d:" % self._world.token
        self.randomness = self._world.randomness
        self._folder = sandbox.folder(files or {})
        master, slave = os.openpty()
        os.set_blocking(master, False)
        ioctl(master, termios.TIOCSWINSZ, pack("4H", ROWS, COLUMNS, 0, 0))
        self._terminal: fdspawn[bytes] = fdspawn(master)
        # The program's side once more, with flags that the program cannot change.
        self._peer = os.open(f"/proc/self/fd/{slave}", os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
        command = Command(
            argv=[*executable.argv, *args],
            cwd=self._folder,
            cpu_seconds=self._limits.cpu_seconds * executable.slowness,
            file_mb=self._limits.file_mb,
            memory_mb=self._limits.memory_mb if executable.bound_memory else None,
            env=executable.env,
            in_launcher=executable.in_launcher,
            repeated=executable.language in ("c", "c++"),
        )
        given = {slave: [0, 1, 2, TERMINAL_FD], self._world.fd: [WORLD_FD]}
        try:
            self._child = sandbox.start(command, given)
        except BaseException:
            self._release()
            raise
        finally:
            os.close(slave)
        self._watch = Watch(self._child, self._peer)

    @property
    def modes(self) -> int:
        """The terminal's local modes, such as `termios.ECHO`, while the program runs."""
        return int(termios.tcgetattr(self._terminal.child_fd)[3])

    def wait(self) -> bool:
        """Run until the program wants input (True) or has ended (False)."""
        if self.ending is None and not self._waiting:
            if how := self._run():
                self._finish(how)
            else:
                self._waiting = True
                self._record_output()
                self.randomness = self._world.randomness
        return self.ending is None

    def type(self, text: str) -> None:
        """Type one line. A program that reads single keys gets no Enter after one."""
        if not self.wait():
            raise RuntimeError("the program has ended, so nothing can be typed")
        modes = self.modes
        line = text.encode() + (b"\n" if modes & termios.ICANON or len(text) != 1 else b"")
        self._echo = line.replace(b"\n", b"\r\n") if modes & termios.ECHO else b""
        self.events.append(Typed(text, self.randomness.draws, self._echo.endswith(b"\n")))
        self._world.pass_typing_time()
        self._waiting = False
        with suppress(BlockingIOError):  # the terminal is full of what the program never read
            self._terminal.send(line)

    def choose(self, draws: Sequence[Draw]) -> None:
        """Choose the next random numbers, while the program waits."""
        if self.wait():
            self._world.choose(draws)

    def stop(self) -> None:
        if self.ending is None:
            self._finish(End.STOPPED)

    def _run(self) -> End | None:
        """None when the program wants input."""
        clock, nap, was_asleep = Stopwatch(), _SHORTEST_NAP, False
        terminal, child = self._terminal.child_fd, self._child.fileno()
        while True:
            ready = select.select([terminal, child], [], [], nap)[0]
            if child in ready:
                return End.EXITED if self._drain() else End.OUTPUT
            if self._watch.wants_input(quiet=nap >= _QUIET):
                return None if self._drain() else End.OUTPUT
            if ready and not self._drain():
                return End.OUTPUT
            nap = _SHORTEST_NAP if ready else min(1.5 * nap, _LONGEST_NAP)
            if clock.due:
                usage = usage_of(self._child)
                # A program that sleeps until its output is read is waiting for us.
                asleep = usage.asleep and not select.select([terminal], [], [], 0)[0]
                clock.note(asleep)
                if asleep and self._watch.search(long_asleep=was_asleep):
                    return None if self._drain() else End.OUTPUT
                if how := self._limit_met(usage, clock):
                    return how
                was_asleep = asleep

    def _limit_met(self, usage: Usage, clock: Stopwatch) -> End | None:
        out_of_time = usage.cpu_seconds > self._cpu_limit
        out_of_memory = usage.memory_bytes > self._limits.memory_mb * MB
        exceeded = {
            End.PROCESSES: usage.processes > self._limits.processes,
            End.MEMORY: out_of_memory or (out_of_time and usage.hoards_memory),
            End.DISK: self._sandbox.overfull(),
            End.CPU: out_of_time,
            End.IDLE: clock.idle > self._idle_limit,
            End.WALL: clock.wall > self._limits.wall_seconds,
        }
        return next((how for how in exceeded if exceeded[how]), None)

    def _drain(self) -> bool:
        """Read all that has been printed. False if that is a flood."""
        room = min(
            self._limits.output_kb * KB - len(self._unread),
            self._limits.total_output_kb * KB - self._total,
        )
        with suppress(TIMEOUT, BlockingIOError):
            while room >= 0:
                data = self._terminal.read_nonblocking(min(room + 1, 4 * KB), 0)
                self._unread += data
                self._total += len(data)
                room -= len(data)
        return room >= 0

    def _record_output(self) -> None:
        data = bytes(self._unread)
        if self._echo.endswith(b"\n"):  # `Typed` stands for it
            data = data.removeprefix(self._echo)
        self._unread.clear()
        self._echo = b""
        first, *marked = data.split(self._token)
        self.events.append(Output(first))
        for piece in marked:
            if pause := re.match(rb"(\d{1,20}):(\d{1,20})\x1b\\", piece):
                self.events.append(Paused(int(pause[1]) / 1e6, int(pause[2])))
            self.events.append(Output(piece[pause.end() if pause else 0 :]))

    def _finish(self, how: End) -> None:
        try:
            ended = self._child.stop()
            ending = Ending(how, cpu_seconds=ended.cpu_seconds)
            if how is End.EXITED:
                ending = self._read_exit(replace(ending, status=ended.status))
            if ended.leftovers >= self._limits.processes:
                ending = replace(ending, how=End.PROCESSES)
            elif self._sandbox.overfull():
                ending = replace(ending, how=End.DISK)
            if ending.cut_short and ending.how is not End.CRASHED:
                del self._unread[_KEPT_OF_RUNAWAY:]
            self._record_output()
            self.randomness = self._world.randomness
            self.ending = ending
        finally:
            self.ending = self.ending or Ending(End.STOPPED)
            self._watch.close()
            self._release()

    def _release(self) -> None:
        os.close(self._peer)
        self._terminal.close()
        self._world.close()
        self._sandbox.discard(self._folder)

    def _read_exit(self, ending: Ending) -> Ending:
        if ending.status in _SIGNALLED_LIMITS:
            return replace(ending, how=_SIGNALLED_LIMITS[ending.status])
        if ending.status == 0:
            return ending
        tail = self._unread[-64 * KB :].decode(errors="replace").replace("\r\n", "\n")
        crash = self._executable.read_crash(ending.status, tail, self._world.crash_addresses)
        if crash is None:
            return ending
        # The runtime's report is not the program's output, and no referee should judge it.
        if crash.report_start and (at := self._unread.rfind(crash.report_start.encode())) >= 0:
            del self._unread[at:]
        return replace(ending, how=End.MEMORY if crash.out_of_memory else End.CRASHED, crash=crash)
