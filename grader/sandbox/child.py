"""A command, and the grader's end of the talk with whatever started it."""

from __future__ import annotations

import os
import re
import select
import signal
import socket
import struct
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import MachineError

Files = Mapping[int, Sequence[int]]  # our descriptors, and the numbers that a command gets each as

_ENDED = re.compile(rb"ended (\d{1,5}) (\d{1,15}) (\d{1,9})")


@dataclass(frozen=True)
class Command:
    argv: Sequence[str]
    cwd: Path
    cpu_seconds: float
    file_mb: int
    memory_mb: int | None  # None for a JVM, which cannot start under an address-space limit
    env: Mapping[str, str] = field(default_factory=dict)
    in_launcher: bool = False  # argv[0] is a Python file whose `main(argv[1:])` runs in the fork
    repeated: bool = False  # a program, worth loading once and forking for each run
    trusted: bool = False  # a compiler or the like, which only reads the student's code
    name: str | None = None  # what it finds in argv[0], if not its path


@dataclass(frozen=True)
class Exit:
    status: int  # negative: killed by that signal
    cpu_seconds: float
    leftovers: int  # processes that it had left, and that were killed


KILLED = Exit(-signal.SIGKILL, 0, 0)


class Channel:
    """A socket to a launcher or a fork server. Raises MachineError if that does not answer."""

    def __init__(self, patience: float | None = None) -> None:
        self.ours, self.theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self.ours.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        self._patience = patience

    def send(self, message: bytes, files: Files | None = None) -> None:
        fds = [fd for fd, targets in (files or {}).items() for _ in targets]
        rights = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack(f"{len(fds)}i", *fds))]
        try:
            self.ours.sendmsg([message], rights, socket.MSG_NOSIGNAL | socket.MSG_DONTWAIT)
        except OSError as error:
            raise _broken(str(error)) from error

    def receive(self) -> tuple[bytes, int]:
        """A message, and its sender's process id as the kernel gives it."""
        try:
            if self._patience and not select.select([self.ours], [], [], self._patience)[0]:
                raise _broken("it does not answer")
            message, credentials, _, _ = self.ours.recvmsg(4096, socket.CMSG_SPACE(12))
        except OSError as error:
            raise _broken(str(error)) from error
        if not message or message.startswith(b"failed"):
            raise _broken(message.decode(errors="replace") or "it died")
        return message, struct.unpack("3i", credentials[0][2])[0]

    def started(self) -> int:
        message, pid = self.receive()
        if message != b"started":
            raise _broken("it was killed as it started")
        return pid

    def stop(self) -> Exit:
        self.send(b"stop")
        ended = _ENDED.fullmatch(self.receive()[0])
        if not ended:
            raise _broken("its answer makes no sense")
        status, microseconds, leftovers = map(int, ended.groups())
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        return Exit(code, microseconds / 1e6, leftovers)

    def close(self) -> None:
        self.ours.close()
        self.theirs.close()


def targets_of(files: Files) -> list[int]:
    return [target for targets in files.values() for target in targets]


def _broken(reason: str) -> MachineError:
    return MachineError(f"the sandbox could not run a command: {reason}")


class Child:
    """A running command. Its `fileno()` becomes readable when it has ended."""

    def __init__(
        self, pid: int, keepers: tuple[int, ...], channel: Channel, stop: Callable[[], Exit]
    ) -> None:
        self.pid = pid
        self.keepers = keepers  # the launcher, then any fork server: all else below is the command
        self.fileno = channel.ours.fileno
        self._stop = stop
        self._exit: Exit | None = None

    def stop(self) -> Exit:
        """End it and all that it started, if they have not ended, and say how it went."""
        if self._exit is None:
            self._exit = KILLED  # if this is interrupted, the sandbox's end does the rest
            self._exit = self._stop()
        return self._exit
