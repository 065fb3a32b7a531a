"""The one folder that commands can write in.

A program may have put links anywhere in it, so nothing here follows one.
"""

from __future__ import annotations

import itertools
import os
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from grader.errors import MachineError
from grader.limits import KB

_LEAST_SIZE = 16 * KB  # what any file counts as, so that empty ones are limited too
_FEW_FILES = 16
_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


def fits_search_path(path: str) -> bool:
    """LD_PRELOAD has no way to quote a separator."""
    return " " not in path and ":" not in path


def _unlock(folder: str) -> None:
    """Otherwise a locked folder would take the blame for what others write on the same disk."""
    if not os.access(folder, os.R_OK | os.X_OK):
        fd = os.open(folder, os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            Path(f"/proc/self/fd/{fd}").chmod(os.fstat(fd).st_mode | stat.S_IRUSR | stat.S_IXUSR)
        finally:
            os.close(fd)


class Scratch:
    def __init__(self, most_bytes: int) -> None:
        try:
            usual = os.path.realpath(tempfile.gettempdir())
            parent = usual if fits_search_path(usual) else "/tmp"
            self.path = Path(tempfile.mkdtemp(prefix="grader-", dir=parent)).resolve()
        except OSError as error:
            raise MachineError(f"cannot make a scratch folder ({error}); set TMPDIR") from error
        self.owner: int | None = None  # the user that commands run as, if not the grader's
        self.start_again(most_bytes)

    def start_again(self, most_bytes: int) -> None:
        self._allowed = most_bytes
        self._most_bytes = most_bytes
        self._at_first = os.statvfs(self.path)
        self._spare: list[Path] = []

    def folder(self, files: Mapping[str, bytes]) -> Path:
        if not files:
            with suppress(IndexError):
                return self._spare.pop()
        try:
            folder = Path(tempfile.mkdtemp(dir=self.path))
            for name, data in files.items():
                self._write([folder.name, *Path(name).parts], data)
                self._allowed += max(len(data), _LEAST_SIZE)
            if self.owner:
                os.chown(folder, self.owner, self.owner, follow_symlinks=False)
        except OSError as error:
            raise MachineError(
                f"cannot write in the temporary folder {self.path.parent} ({error.strerror}); "
                "name another in TMPDIR"
            ) from error
        return folder

    def read(self, folder: Path, name: str) -> bytes | None:
        *steps, last = (folder.name, *Path(name).parts)
        if Path(name).is_absolute() or ".." in (*steps, last):
            return None
        with ExitStack() as opened, suppress(OSError):
            fd = os.open(self.path, _FOLDER)
            opened.callback(os.close, fd)
            for step in steps:
                fd = os.open(step, _FOLDER, dir_fd=fd)
                opened.callback(os.close, fd)
            fd = os.open(last, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=fd)
            opened.callback(os.close, fd)
            status = os.fstat(fd)
            if stat.S_ISREG(status.st_mode) and status.st_nlink == 1:
                return os.pread(fd, status.st_size, 0)
        return None

    def discard(self, folder: Path) -> None:
        """Most games write nothing, and their folder serves again. `remove` gets what resists."""
        with suppress(OSError, RecursionError):
            if os.listdir(folder) or folder.is_symlink():  # noqa: PTH208
                shutil.rmtree(folder)
            else:
                self._spare.append(folder)

    def require_room(self, size: int) -> None:
        """A file system that gives no totals is taken to have room."""
        now = os.statvfs(self.path)
        few_bytes = now.f_blocks and now.f_bavail * now.f_frsize < size
        if (few_bytes or (now.f_files and now.f_favail < _FEW_FILES)) and not self._too_much():
            raise MachineError(
                f"the temporary folder {self.path.parent} is full; "
                "free some space there, or name another in TMPDIR"
            )

    def overfull(self) -> bool:
        """Whether commands have written too much. The disk's totals nearly always rule it out."""
        now, first = os.statvfs(self.path), self._at_first
        blocks, files = first.f_bfree - now.f_bfree, first.f_ffree - now.f_ffree
        taken = max(blocks, 0) * now.f_frsize + max(files, 0) * _LEAST_SIZE
        return taken >= self._most_bytes // 2 and self._too_much()

    def _too_much(self) -> bool:
        size, folders = 0, [str(self.path)]
        for folder in folders:
            try:
                _unlock(folder)
                with os.scandir(folder) as listing:
                    for entry in itertools.islice(listing, self._allowed // _LEAST_SIZE + 1):
                        size += max(entry.stat(follow_symlinks=False).st_size, _LEAST_SIZE)
                        folders += [entry.path] if entry.is_dir(follow_symlinks=False) else []
            except FileNotFoundError:
                continue
            except OSError:  # too deep, or locked again: it could hold any amount
                return True
            if size > self._allowed:
                return True
        return False

    def empty(self) -> bool:
        """Remove all that is in it. False if something resists, or it is not as it was made."""
        try:
            for entry in os.listdir(self.path):  # noqa: PTH208
                shutil.rmtree(self.path / entry)
            return not os.listxattr(self.path) and self.path.stat().st_mode & 0o707 == 0o700
        except (OSError, RecursionError):
            return False

    def remove(self) -> None:
        try:
            shutil.rmtree(self.path)
        except (OSError, RecursionError):  # these two manage any depth and any permissions
            for tool in (["chmod", "-Rf", "u+rwX"], ["rm", "-rf"]):
                subprocess.run([*tool, "--", self.path], check=False)

    def _write(self, steps: list[str], data: bytes) -> None:
        with ExitStack() as opened:
            fd = os.open(self.path, _FOLDER)
            opened.callback(os.close, fd)
            for depth, step in enumerate(steps, 1):
                if depth < len(steps):
                    with suppress(FileExistsError):
                        os.mkdir(step, dir_fd=fd)
                    fd = os.open(step, _FOLDER, dir_fd=fd)
                else:
                    fd = os.open(step, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644, dir_fd=fd)
                opened.callback(os.close, fd)
                if self.owner and depth > 1:  # the top folder is handed over last
                    os.fchown(fd, self.owner, self.owner)
            with open(fd, "wb", closefd=False) as file:
                file.write(data)
