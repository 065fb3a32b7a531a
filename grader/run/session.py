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
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fcntl import ioctl
from struct import pack

from pexpect.fdpexpect import fdspawn

from grader.build.toolchain import Executable
from grader.limits import KB, MB
from grader.run.recording import End, Ending, Event, Output, Paused, Typed
from grader.run.watch import Watch
from grader.sandbox.sandbox import Command, Sandbox
from grader.world.world import TERMINAL_FD, WORLD_FD, Draw, World, WorldFile

ROWS, COLUMNS = 50, 200

_SHORTEST_NAP, _LONGEST_NAP = 0.0001, 0.004
_CHECK_EVERY = 0.04  # seconds between looks at what a slow program is using
_KEPT_OF_FLOOD = 8 * KB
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
        master, self._slave = os.openpty()
        ioctl(master, termios.TIOCSWINSZ, pack("4H", ROWS, COLUMNS, 0, 0))
        self._terminal: fdspawn[bytes] = fdspawn(master)
        command = Command(
            argv=[*executable.argv, *args],
            cwd=self._folder,
            cpu_seconds=self._cpu_limit,
            file_mb=self._limits.file_mb,
            memory_mb=self._limits.memory_mb if executable.bound_memory else None,
            env=executable.env,
            in_launcher=executable.in_launcher,
        )
        given = {self._slave: [0, 1, 2, TERMINAL_FD], self._world.fd: [WORLD_FD]}
        self._child = sandbox.start(command, given)
        self._watch = Watch(self._child.pid, self._slave)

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
        modes = termios.tcgetattr(self._slave)[3]
        line = text.encode() + (b"\n" if modes & termios.ICANON or len(text) != 1 else b"")
        self._echo = line.replace(b"\n", b"\r\n") if modes & termios.ECHO else b""
        self.events.append(Typed(text, self.randomness.draws, self._echo.endswith(b"\n")))
        self._world.pass_typing_time()
        self._waiting = False
        self._terminal.send(line)

    def choose(self, draws: Sequence[Draw]) -> None:
        """Choose the next random numbers, while the program waits."""
        if self.wait():
            self._world.choose(draws)

    def stop(self) -> None:
        if self.ending is None:
            self._finish(End.STOPPED)

    def _run(self) -> End | None:
        started = checked = stirred = time.monotonic()
        nap, cpu = _SHORTEST_NAP, 0.0
        terminal, child = self._terminal.fileno(), self._child.fileno()
        while True:
            ready, _, _ = select.select([terminal, child], [], [], nap)
            printed = terminal in ready
            if printed and not self._drain():
                return End.OUTPUT
            if child in ready:
                return End.EXITED if self._drain() else End.OUTPUT
            if self._wants_input():
                return None if self._drain() else End.OUTPUT
            nap = _SHORTEST_NAP if printed else min(1.5 * nap, _LONGEST_NAP)
            now = time.monotonic()
            if now - checked < _CHECK_EVERY:
                continue
            usage = self._watch.usage()
            if usage.asleep and self._wants_input(usage.pids, stirred < checked):
                return None if self._drain() else End.OUTPUT
            if not usage.asleep or usage.cpu_seconds > cpu + 0.02:
                stirred, cpu = now, usage.cpu_seconds
            checked = now
            exceeded = {
                End.PROCESSES: len(usage.pids) >= self._limits.processes,
                End.MEMORY: usage.memory_bytes > self._limits.memory_mb * MB,
                End.CPU: usage.cpu_seconds > self._cpu_limit,
                End.IDLE: now - stirred > self._idle_limit,
                End.WALL: now - started > self._limits.wall_seconds,
            }
            if any(exceeded.values()):
                return next(how for how in exceeded if exceeded[how])

    def _wants_input(self, pids: tuple[int, ...] = (), long_asleep: bool = False) -> bool:
        # In this order: until it has taken the last line, the program still sits in the old read.
        # Polling the terminal also makes the kernel deliver that line.
        if select.select([self._slave], [], [], 0)[0]:
            return False
        return self._watch.reads_terminal(pids) or (self._watch.blind and long_asleep)

    def _drain(self) -> bool:
        """Read all that has been printed. False if that is a flood."""
        while select.select([self._terminal], [], [], 0)[0]:
            data = self._terminal.read_nonblocking(64 * KB, 0)
            self._unread += data
            self._total += len(data)
            if (
                len(self._unread) > self._limits.output_kb * KB
                or self._total > self._limits.total_output_kb * KB
            ):
                return False
        return True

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
                self.events.append(Output(piece[pause.end() :]))

    def _finish(self, how: End) -> None:
        try:
            ended = self._child.stop()
            ending = Ending(how, cpu_seconds=ended.cpu_seconds)
            if how is End.EXITED:
                ending = self._read_exit(replace(ending, status=ended.status))
            if ending.how is End.OUTPUT:
                del self._unread[_KEPT_OF_FLOOD:]
            self._record_output()
            self.randomness = self._world.randomness
            self.ending = ending
        finally:
            self.ending = self.ending or Ending(End.STOPPED)
            self._terminal.close()
            os.close(self._slave)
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
