"""The results folder. Every file appears whole or not at all, so a run may be killed at will."""

from __future__ import annotations

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader.errors import MachineError, UsageError

FORMAT = 1


class Stored(Struct, frozen=True, kw_only=True):
    """What one run leaves for the next."""

    format: int = FORMAT


S = TypeVar("S", bound=Stored)


@dataclass(frozen=True)
class Store:
    root: Path

    @property
    def scratch(self) -> Path:
        return self.root / ".grader" / "scratch"

    @property
    def overrides(self) -> Path:
        return self.root / "overrides.csv"

    @property
    def last_run(self) -> Path:
        return self.root / ".grader" / "last-run.json"

    def grade(self, key: str) -> Path:
        return self.root / ".grader" / "grades" / f"{key}.json"

    def report(self, key: str, kind: str) -> Path:
        return self.root / "reports" / f"{key}.{kind}"

    def write(self, path: Path, data: bytes) -> None:
        if contents(path) == data:
            return
        draft = self.scratch / f"draft-{os.getpid()}"
        try:
            path.parent.mkdir(exist_ok=True)
            draft.write_bytes(data)
            draft.replace(path)
        except OSError as error:
            raise MachineError(f"cannot write {path}: {error.strerror}") from error

    def save(self, path: Path, value: Stored) -> None:
        self.write(path, msgspec.json.encode(value))

    def load(self, path: Path, kind: type[S]) -> S | None:
        """All that is stored can be made again, so what cannot be read is simply not there."""
        try:
            value = msgspec.json.decode(contents(path), type=kind)
        except (msgspec.DecodeError, UnicodeError):
            return None
        return value if value.format == FORMAT else None

    def set_aside(self, path: Path) -> Path:
        names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        return path.rename(next(name for name in names if not name.exists()))

    def forget(self, key: str) -> None:
        for path in (self.grade(key), self.report(key, "html"), self.report(key, "json")):
            path.unlink(missing_ok=True)


def contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


@contextmanager
def open_store(root: Path) -> Iterator[Store]:
    store = Store(root)
    try:
        store.scratch.parent.mkdir(parents=True, exist_ok=True)
        lock = (store.scratch.parent / "lock").open("w")
    except OSError as error:
        raise UsageError(f"cannot write in {root}: {error.strerror}") from error
    with lock:
        try:
            fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # unlike flock, no worker inherits it
        except (BlockingIOError, PermissionError) as error:
            raise UsageError(f"another `grader batch` is writing in {root}") from error
        store.scratch.mkdir(exist_ok=True)
        try:
            yield store
        finally:
            shutil.rmtree(store.scratch, ignore_errors=True)
