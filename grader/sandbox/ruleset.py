"""Where bubblewrap does not work, Landlock closes off all but the view and the scratch folder."""

from __future__ import annotations

import ctypes
import os
import struct
from contextlib import suppress
from pathlib import Path

from grader.sandbox.inside.confine import system_call
from grader.sandbox.view import View

_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")

# From <linux/landlock.h>. The calls have these numbers on every architecture.
_CREATE_RULESET, _ADD_RULE = 444, 445
_ASK_VERSION = _PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_TRUNCATE, _CONTROL_DEVICE = 1 << 14, 1 << 15
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many there are; later versions have 16
_READ = _READ_FILE | _EXECUTE


def landlock_version() -> int:
    """Raises OSError where the kernel has no Landlock."""
    return system_call(_CREATE_RULESET, None, 0, _ASK_VERSION)


class Rules:
    """Raises OSError where the kernel has no Landlock."""

    def __init__(self, view: View, scratch: Path) -> None:
        self._hidden = view.hidden
        self._rights = (1 << _RIGHTS_BY_VERSION.get(landlock_version(), 16)) - 1
        handled = struct.pack("Q", self._rights)
        self.fd = system_call(_CREATE_RULESET, handled, ctypes.c_size_t(len(handled)), 0)
        self._allow(scratch, self._rights)
        for path in view.shown:
            self._allow_reading(path)
        for device in _DEVICES:
            self.allow_device(device)

    def allow_device(self, path: str) -> None:
        with suppress(FileNotFoundError):
            self._allow(path, _READ | _WRITE_FILE | _TRUNCATE | _CONTROL_DEVICE)

    def close(self) -> None:
        os.close(self.fd)

    def _allow_reading(self, path: Path) -> None:
        """Landlock has no exceptions, so a folder is hidden by allowing all that is around it."""
        if not path.is_dir():
            self._allow(path, _READ)
        elif not any(path in hidden.parents for hidden in self._hidden):
            self._allow(path, _READ | _READ_DIR)
        else:
            self._allow(path, _READ_DIR)
            for entry in path.iterdir():
                if entry not in self._hidden and not entry.is_symlink():
                    self._allow_reading(entry)

    def _allow(self, path: Path | str, rights: int) -> None:
        fd = os.open(path, os.O_PATH)
        try:
            rule = struct.pack("=Qi", rights & self._rights, fd)
            system_call(_ADD_RULE, self.fd, _PATH_BENEATH, rule, 0)
        finally:
            os.close(fd)
