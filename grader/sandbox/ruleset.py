"""Where bubblewrap does not work, Landlock closes off all but the view and the scratch folder."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from landlock import FSAccess, Ruleset  # type: ignore[import-untyped]

from grader.sandbox.view import View

_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")
_READ = FSAccess.READ_FILE | FSAccess.EXECUTE


class Rules:
    """Raises OSError where the kernel has no Landlock."""

    def __init__(self, view: View, scratch: Path) -> None:
        self._hidden = view.hidden
        self._ruleset = Ruleset()
        self.fd: int = self._ruleset._fd
        self._ruleset.allow(scratch)
        for path in view.shown:
            self._allow_reading(path)
        for device in _DEVICES:
            self.allow_device(device)

    def allow_device(self, path: str) -> None:
        with suppress(FileNotFoundError):
            self._ruleset.allow(path, rules=FSAccess.all_file())

    def close(self) -> None:
        os.close(self.fd)

    def _allow_reading(self, path: Path) -> None:
        """Landlock has no exceptions, so a folder is hidden by allowing all that is around it."""
        if not path.is_dir():
            self._ruleset.allow(path, rules=_READ)
        elif not any(path in hidden.parents for hidden in self._hidden):
            self._ruleset.allow(path, rules=_READ | FSAccess.READ_DIR)
        else:
            self._ruleset.allow(path, rules=FSAccess.READ_DIR)
            for entry in path.iterdir():
                if entry not in self._hidden and not entry.is_symlink():
                    self._allow_reading(entry)
