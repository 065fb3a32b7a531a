"""Runs of one program, forked from a copy that is already loaded.

The server is world/stubs/native/forkserver.c, or inside/server.py for Python.
"""

from __future__ import annotations

import os
from array import array
from collections.abc import Callable
from dataclasses import replace
from io import FileIO
from pathlib import Path

from grader.errors import MachineError
from grader.sandbox.child import KILLED, Channel, Child, Command, Exit, Files, targets_of
from grader.sandbox.inside.server import CONTROL_FD, MOST_FILES, RUNS_FD

_PATIENCE = 5  # seconds; a server that takes longer is only replaced by ordinary starts
_MOST_RUNS = 1000  # its own processor time counts against the program's limit


class ForkServer:
    """The program can stop, kill or impersonate its server. It is then `broken`, and closed."""

    def __init__(self, command: Command, start: Callable[[Command, Files], Child]) -> None:
        self.command = command
        self.busy = self.broken = False
        self._runs_left = _MOST_RUNS
        self._control, self._runs = Channel(_PATIENCE), Channel(_PATIENCE)
        with self._control.theirs as control, self._runs.theirs as runs, FileIO(os.devnull) as null:
            files = {
                null.fileno(): [0, 1, 2],
                control.fileno(): [CONTROL_FD],
                runs.fileno(): [RUNS_FD],
            }
            self._server = start(replace(command, cwd=Path("/")), files)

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
