"""Runs of one program, forked from a copy that is already loaded. See forkserver.c."""

from __future__ import annotations

import os
import shutil
import subprocess
from array import array
from collections.abc import Callable
from dataclasses import replace
from io import FileIO
from pathlib import Path

from grader import cache
from grader.errors import MachineError
from grader.sandbox.child import KILLED, Channel, Child, Command, Exit, Files, targets_of
from grader.sandbox.inside.server import CONTROL_FD, MOST_FILES, RUNS_FD

_SOURCE = Path(__file__).with_suffix(".c")
_PATIENCE = 5  # seconds; a server that takes longer is only replaced by ordinary starts
_MOST_RUNS = 1000  # its own processor time counts against the program's limit


def library() -> bytes:
    gcc = shutil.which("gcc") or "gcc"
    flags = ["-shared", "-fPIC", "-O1", "-Wl,-z,now"]
    flags += [f"-DCONTROL_FD={CONTROL_FD}", f"-DRUNS_FD={RUNS_FD}", f"-DMOST_FILES={MOST_FILES}"]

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
        self, command: Command, preload: Path | None, start: Callable[[Command, Files], Child]
    ) -> None:
        """A Python program needs no library to `preload`."""
        self.command = command
        self.busy = self.broken = False
        self._runs_left = _MOST_RUNS
        self._control, self._runs = Channel(_PATIENCE), Channel(_PATIENCE)
        env = dict(command.env)
        if preload:  # the last library starts first, so the others start afresh in each fork
            env["LD_PRELOAD"] = f"{env.get('LD_PRELOAD', '')} {preload}"
        with self._control.theirs as control, self._runs.theirs as runs, FileIO(os.devnull) as null:
            files = {
                null.fileno(): [0, 1, 2],
                control.fileno(): [CONTROL_FD],
                runs.fileno(): [RUNS_FD],
            }
            self._server = start(replace(command, env=env, cwd=Path("/")), files)

    @property
    def spent(self) -> bool:
        return not self._runs_left

    def start(self, cwd: Path, files: Files) -> Child | None:
        targets = array("i", targets_of(files)).tobytes().ljust(4 * MOST_FILES)
        try:
            pid = self._runs.started()
            self._runs.send(targets + bytes(cwd) + b"\0", files)
        except MachineError:
            self.broken = True
            self.close()
            return None
        self.busy = True
        self._runs_left -= 1
        return Child(pid, (*self._server.keepers, self._server.pid), self._control, self._stop)

    def close(self) -> Exit:
        self.hang_up()
        return self._server.stop()

    def hang_up(self) -> None:
        self._runs_left = 0
        self._control.close()
        self._runs.close()

    def _stop(self) -> Exit:
        try:
            ended = self._control.stop()
        except MachineError:
            self.broken, ended = True, KILLED
        if self.broken or ended.leftovers:
            ended = replace(ended, leftovers=self.close().leftovers)
        self.busy = False
        return ended
