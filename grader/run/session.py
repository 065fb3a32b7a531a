"""One run of a program on a real pseudo-terminal.

There is no delay anywhere: `wait` returns as soon as the kernel shows the program blocked on its
terminal, and `type` sends one line. End of input is sent only on request, since a beginner's input
loop would then spin.
"""

from __future__ import annotations

import re
import signal
import termios
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from grader.build.toolchain import Executable
from grader.errors import MachineError
from grader.limits import KB
from grader.run.exits import read_exit, require_loaded
from grader.run.recording import (
    END_OF_INPUT,
    End,
    Ending,
    ErrorOutput,
    Event,
    Output,
    Paused,
    Typed,
)
from grader.run.running import Running
from grader.run.streams import Streams
from grader.run.turns import Turns
from grader.run.waiting import Watch
from grader.sandbox.memory_file import memory_file
from grader.sandbox.sandbox import Command, Sandbox
from grader.world.world import BELL_FD, SIZE, WORLD_FD, Draw, World, WorldFile

_KEPT_OF_RUNAWAY = 8 * KB  # always as much, however far it got before it was stopped
_CONTROL_CODE = re.compile(rb"\x1b\[[0-?]*[@-~]|\x1b\(B|\x08")


class Session:
    def __init__(
        self,
        sandbox: Sandbox,
        executable: Executable,
        world: World,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
        patience: float | None = None,
        stdin: bytes | None = None,
        stderr_apart: bool = False,
        collect: Sequence[str] = (),
    ) -> None:
        """`patience` shortens the limits on time, for a program that is known to hang."""
        self.events: list[Event] = []
        self.ending: Ending | None = None
        self.written: dict[str, bytes] = {}  # of the files to `collect`, those that it left
        self.draw_log = b""
        self._sandbox, self._executable, self._limits = sandbox, executable, sandbox.limits
        cpu, idle = self._limits.cpu_seconds * executable.slowness, self._limits.idle_seconds
        if patience:
            cpu, idle = min(cpu, patience), min(idle, patience)
        self._scratch = str(sandbox.scratch)
        self._collect, self._stderr_apart = (*collect, *executable.leaves), stderr_apart
        self._answer: Typed | None = None  # typed, and not yet recorded
        self._edits = False  # that answer was a line, for a program that reads single keys
        self._waiting = False
        with ExitStack() as opened, _machine_faults():
            self._world = WorldFile(world, memory_file("world", size=SIZE))
            opened.callback(self._world.close)
            self._folder = sandbox.folder(files or {})
            opened.callback(sandbox.discard, self._folder)
            self._streams = Streams(opened, self._limits, stdin, stderr_apart)
            turns = Turns(opened, executable.slowness)
            given = {**self._streams.given, self._world.fd: [WORLD_FD], turns.bell: [BELL_FD]}
            self._child = sandbox.start(self._command(args), given)
            watch = Watch(self._child, self._streams.peer)
            opened.callback(watch.close)
            self._running = Running(
                sandbox, self._child, self._streams, watch, self._world, turns, cpu, idle
            )
            self._opened = opened.pop_all()
        self._token = b"\x1b_%d:" % self._world.token
        self.randomness = self._world.randomness

    @property
    def modes(self) -> int:
        """The terminal's local modes, such as `termios.ECHO`, while the program runs."""
        return self._streams.modes

    def wait(self) -> bool:
        """Run until the program wants input (True) or has ended (False)."""
        if self.ending is None and not self._waiting:
            if how := self._running.go_on():
                self._finish(how)
            else:
                self._waiting = True
                self._record()
        return self.ending is None

    def type(self, text: str, rest_of_line: Callable[[], str] = str) -> str:
        """Type one line, or `END_OF_INPUT`. A program that reads single keys gets no Enter.

        One that only shows a key and waits again is editing a line, and gets `rest_of_line()`.
        Returns all that was typed.
        """
        if not self.wait():
            raise RuntimeError("the program has ended, so nothing can be typed")
        modes, keys = self.modes, text.encode()
        self._answer = Typed(text, self.randomness.draws, echoed=False)
        self._world.pass_typing_time()
        self._waiting = self._edits = False
        if text == END_OF_INPUT:
            self._streams.send(keys)
        elif modes & termios.ICANON:
            self._answer = self._answer._replace(echoed=bool(modes & termios.ECHO))
            self._streams.send(keys + b"\n")
        elif len(text) != 1:
            self._edits = True
            self._streams.send(keys + b"\r")
        else:
            self._streams.send(keys)
            if how := self._running.go_on():
                self._finish(how)
            elif _CONTROL_CODE.sub(b"", self._streams.output) in (keys, b"*"):
                self._edits, rest = True, rest_of_line()
                text += rest
                self._answer = self._answer._replace(text=text)
                self._streams.send(rest.encode() + b"\r")
        return text

    def choose(self, draws: Sequence[Draw]) -> None:
        """Choose the next random numbers, while the program waits."""
        if self.wait():
            self._world.choose(draws)

    def stop(self) -> None:
        if self.ending is None:
            self._finish(End.STOPPED)

    def _command(self, args: Sequence[str]) -> Command:
        executable = self._executable
        return Command(
            argv=[*executable.argv, *args],
            cwd=self._folder,
            cpu_seconds=self._limits.cpu_seconds * executable.slowness,
            file_mb=self._limits.file_mb,
            memory_mb=self._limits.memory_mb if executable.bound_memory else None,
            env=executable.env,
            in_launcher=executable.in_launcher,
            repeated=executable.language != "java" and executable.bound_memory,
            # The folder has a new name in every run.
            name="./program" if executable.argv[0].startswith(self._scratch) else None,
        )

    def _record(self) -> None:
        data = self._without_folders(self._streams.output)
        if answer := self._answer:
            echo = answer.text.encode() + b"\r\n"
            if self._edits and data.startswith(echo):  # a line editor's, and not the terminal's
                answer = answer._replace(echoed=True)
            self.events.append(answer)
            data = data.removeprefix(echo) if answer.echoed else data
        first, *marked = data.split(self._token)
        self.events.append(Output(first))
        for piece in marked:
            if pause := re.match(rb"(\d{1,20}):(\d{1,20})\x1b\\", piece):
                self.events.append(Paused(int(pause[1]) / 1e6, int(pause[2])))
            self.events.append(Output(piece[pause.end() if pause else 0 :]))
        if self._streams.errors:
            self.events.append(ErrorOutput(self._without_folders(self._streams.errors)))
        self._streams.output.clear()
        self._streams.errors.clear()
        self._answer = None
        self.randomness = self._world.randomness

    def _without_folders(self, printed: bytearray) -> bytes:
        scratch = self._scratch.encode()
        if scratch not in printed:
            return bytes(printed)
        return re.sub(re.escape(scratch) + rb"(/\w+)?", b"/work", bytes(printed))

    def _finish(self, how: End) -> None:
        self.ending = Ending(End.STOPPED)  # in case this is interrupted
        with self._opened:
            ended = self._child.stop()
            ending = Ending(how, cpu_seconds=ended.cpu_seconds)
            output, errors = self._streams.output, self._streams.errors
            if how is End.EXITED:
                ending = replace(ending, status=ended.status)
                said = errors if self._stderr_apart else output
                ending = read_exit(ending, said, self._executable, self._world.crash_addresses)
            if ended.leftovers >= self._limits.processes:
                ending = replace(ending, how=End.PROCESSES)
            elif self._sandbox.overfull():
                ending = replace(ending, how=End.DISK)
            self._sandbox.check_machine(failed=False, killed=ending.status == -signal.SIGKILL)
            if not self._world.activity.started:
                require_loaded(ending.status, output + errors)
            if ending.cut_short and ending.how is not End.CRASHED:
                del output[_KEPT_OF_RUNAWAY:], errors[_KEPT_OF_RUNAWAY:]
            self._record()
            self.draw_log = self._world.draw_log
            for name in self._collect:
                if (data := self._sandbox.read(self._folder, name)) is not None:
                    self.written[name] = data
            self.ending = ending


@contextmanager
def _machine_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MachineError(f"a game cannot be started on this machine: {error}") from error
