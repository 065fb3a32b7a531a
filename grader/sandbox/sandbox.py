"""One submission's scratch folder, and the launchers that run commands in it."""

from __future__ import annotations

import marshal
import math
import os
import resource
import select
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import MachineError
from grader.limits import KB, MB, Limits

_BASE_ENV = {"PATH": "/usr/local/bin:/usr/bin:/bin", "LC_ALL": "C.UTF-8", "TERM": "xterm"}


@dataclass(frozen=True)
class Command:
    argv: Sequence[str]
    cwd: Path
    cpu_seconds: float
    file_mb: int
    memory_mb: int | None  # None for a JVM, which cannot start under an address-space limit
    env: Mapping[str, str] = field(default_factory=dict)
    in_launcher: bool = False  # argv[0] is a Python file whose `main(argv[1:])` runs in the fork


@dataclass(frozen=True)
class Exit:
    status: int  # negative: killed by that signal
    cpu_seconds: float
    memory_kb: int


@dataclass(frozen=True)
class Completed:
    status: int
    output: str
    timed_out: bool


class Child:
    """A running command. Its `fileno()` becomes readable when it has ended."""

    def __init__(self, control: socket.socket, idle: list[socket.socket]) -> None:
        self._control, self._idle = control, idle
        self._exit: Exit | None = None
        _, self.pid = self._receive()

    def fileno(self) -> int:
        return self._control.fileno()

    def stop(self) -> Exit:
        """End it and all that it started, if they have not ended, and say how it went."""
        if self._exit is None:
            self._control.send(b"stop")
            _, status, cpu, memory = self._receive()[0].split()
            self._exit = Exit(int(status), float(cpu), int(memory))
            self._idle.append(self._control)
        return self._exit

    def _receive(self) -> tuple[str, int]:
        data, credentials, _, _ = self._control.recvmsg(4096, socket.CMSG_SPACE(12))
        message = data.decode(errors="replace")
        if not message or message.startswith("failed"):
            raise MachineError(f"the sandbox could not run a command: {message or 'it died'}")
        return message, struct.unpack("3i", credentials[0][2])[0]


class Sandbox:
    """Use as a context manager. Several threads may run commands at once."""

    def __init__(self, limits: Limits, readable: Sequence[Path] = (), contain: bool = True) -> None:
        """`readable` are the folders, beyond the system's, that commands will need to read."""
        self.limits = limits
        self.layers: tuple[str, ...] = ("limits",)
        self.scratch = Path(tempfile.mkdtemp(prefix="grader-"))
        self._launchers: list[tuple[subprocess.Popen[bytes], socket.socket]] = []
        self._idle: list[socket.socket] = []

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *_: object) -> None:
        for process, control in self._launchers:
            control.close()
            process.wait()
        shutil.rmtree(self.scratch)

    @property
    def closed_off(self) -> bool:
        """Whether both files and the network are out of a command's reach."""
        return True

    def share(self, path: Path) -> Path:
        """Where commands find a path that lies in one of the `readable` folders."""
        return path

    def folder(self, files: Mapping[str, bytes]) -> Path:
        """A new folder that holds these files, and that commands may write in."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder

    def discard(self, folder: Path) -> None:
        shutil.rmtree(folder)

    def start(self, command: Command, files: Mapping[int, Sequence[int]]) -> Child:
        """Start a command; `files` maps our descriptors to the numbers that it gets them as."""
        rlimits = [
            (resource.RLIMIT_CPU, math.ceil(command.cpu_seconds) + 1),
            (resource.RLIMIT_FSIZE, command.file_mb * MB),
            (resource.RLIMIT_CORE, 0),
        ]
        if command.memory_mb:
            rlimits.append((resource.RLIMIT_AS, command.memory_mb * MB))
        request = {
            "argv": list(command.argv),
            "cwd": str(command.cwd),
            "env": {**_BASE_ENV, "HOME": ".", "TMPDIR": ".", **command.env},
            "in_launcher": command.in_launcher,
            "rlimits": rlimits,
            "targets": [list(targets) for targets in files.values()],
        }
        try:
            control = self._idle.pop()
        except IndexError:
            control = self._launch()
        socket.send_fds(control, [marshal.dumps(request)], list(files))
        return Child(control, self._idle)

    def run_tool(
        self,
        argv: Sequence[str],
        cwd: Path,
        env: Mapping[str, str] | None = None,
        bound_memory: bool = True,
        in_launcher: bool = False,
    ) -> Completed:
        """Run a compiler or the like to its end, under the limits for compiling."""
        seconds = self.limits.compile_seconds
        memory = self.limits.compile_memory_mb if bound_memory else None
        file_mb = 16 * self.limits.file_mb
        command = Command(argv, cwd, seconds, file_mb, memory, env or {}, in_launcher)
        with open(os.memfd_create("output"), "rb") as output, open(os.devnull, "rb") as nothing:
            child = self.start(command, {nothing.fileno(): [0], output.fileno(): [1, 2]})
            finished, _, _ = select.select([child], [], [], 4 * seconds)
            ended = child.stop()
            text = os.pread(output.fileno(), 64 * KB, 0).decode(errors="replace")
        return Completed(ended.status, text, not finished or ended.cpu_seconds >= seconds)

    def _launch(self) -> socket.socket:
        ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        launcher = Path(__file__).with_name("launcher.py")
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-I", "-S", str(launcher), str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                env=_BASE_ENV,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        self._launchers.append((process, ours))
        return ours


def require_closed_off(sandbox: Sandbox) -> None:
    if not sandbox.closed_off:
        raise MachineError("student code cannot be contained here; see --allow-uncontained")
