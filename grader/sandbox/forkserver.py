"""Runs of one native program, forked from a copy that is already loaded. See forkserver.c."""

from __future__ import annotations

import os
import shutil
import struct
import subprocess
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from grader import cache
from grader.errors import MachineError
from grader.sandbox.child import KILLED, Channel, Child, Command, Exit, Files, targets_of
from grader.sandbox.inside.launcher import MOST_FILES

_SOURCE = Path(__file__).with_suffix(".c")
_CONTROL_FD = 197
_PATIENCE = 5  # seconds; a server that takes longer is only replaced by ordinary starts
_MOST_RUNS = 1000  # its own processor time counts against the program's limit


def library() -> bytes:
    gcc = shutil.which("gcc") or "gcc"
    flags = ["-shared", "-fPIC", "-O1", "-Wl,-z,now"]
    flags += [f"-DCONTROL_FD={_CONTROL_FD}", f"-DMOST_FILES={MOST_FILES}"]

    def make(folder: Path) -> None:
        argv = [gcc, *flags, str(_SOURCE), "-o", "server.so"]
        done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            raise MachineError(f"gcc cannot build the grader's fork server: {done.stderr}")

    inputs = [cache.identity(gcc), *flags, _SOURCE.read_text("utf-8")]
    return (cache.entry("server", inputs, make) / "server.so").read_bytes()


class ForkServer:
    """The program can stop, kill or impersonate its server. It is then `broken`, and closed."""

    def __init__(
        self, command: Command, preload: Path, start: Callable[[Command, Files], Child]
    ) -> None:
        self.command = command
        self.busy = self.broken = False
        self._runs = 0
        self.channel = Channel(_PATIENCE)
        # The last library starts first, so the others start afresh in each fork.
        env = {**command.env, "LD_PRELOAD": f"{command.env.get('LD_PRELOAD', '')} {preload}"}
        with self.channel.theirs as theirs, Path(os.devnull).open("r+b") as nothing:
            files = {nothing.fileno(): [0, 1, 2], theirs.fileno(): [_CONTROL_FD]}
            self._server = start(replace(command, env=env, cwd=preload.parent), files)

    @property
    def spent(self) -> bool:
        return self._runs >= _MOST_RUNS

    def start(self, cwd: Path, files: Files) -> Child | None:
        targets = struct.pack(f"{len(targets_of(files))}i", *targets_of(files))
        try:
            if not self._runs:
                self.channel.receive()  # "ready"
            pid = self.channel.start(targets.ljust(4 * MOST_FILES) + bytes(cwd) + b"\0", files)
        except MachineError:
            self.broken = True
            self.close()
            return None
        self.busy = True
        self._runs += 1
        keepers = (*self._server.keepers, self._server.pid)
        return Child(pid, keepers, self.channel, self._stop)

    def close(self) -> Exit:
        self._runs = _MOST_RUNS
        self.channel.close()
        return self._server.stop()

    def _stop(self) -> Exit:
        self.busy = False
        try:
            ended = self.channel.stop()
        except MachineError:
            self.broken, ended = True, KILLED
        if self.broken or ended.leftovers:
            return replace(ended, leftovers=self.close().leftovers)
        return ended
