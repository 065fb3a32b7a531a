"""The results folder. Every file appears whole or not at all, so a run may be killed at will."""

from __future__ import annotations

import fcntl
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from grader.classroom.outcome import Case, Outcome
from grader.classroom.scheme import Scheme
from grader.errors import MachineError, UsageError
from grader.result import Report

FORMAT = 1


class Stored(Struct, frozen=True, kw_only=True):
    """What one run leaves for the next."""

    format: int = FORMAT


class Grade(Stored, frozen=True, kw_only=True):
    basis: dict[str, str]
    report: Report


class Sources(Stored, frozen=True, kw_only=True):
    """A submission's text, so that a copy of the folder can be marked without the download."""

    work: str
    files: dict[str, str]


class LastRun(Stored, frozen=True, kw_only=True):
    outcomes: list[Outcome] = []
    written: dict[str, str] = {}  # each gradebook's digest, which shows an edit by hand
    cells: dict[str, list[str]] | None = None  # what any run has put in upload.csv
    cases: list[Case] = []
    scheme: Scheme | None = None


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

    def sources(self, key: str) -> Path:
        return self.root / ".grader" / "sources" / f"{key}.json"

    def report(self, key: str, kind: str) -> Path:
        return self.root / "reports" / f"{key}.{kind}"

    def write(self, path: Path, data: bytes) -> None:
        if contents(path) != data:
            write_whole(path, data, self.scratch)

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

    def texts(self, key: str) -> Mapping[str, str]:
        sources = self.load(self.sources(key), Sources)
        return sources.files if sources else {}

    def forget(self, last: LastRun, cases: Sequence[Case]) -> None:
        """The files of whoever has left the class since `last`, but for their marks."""
        before = {outcome.key for outcome in last.outcomes} | {c.work_key for c in last.cases}
        for key in before - {case.key for case in cases}:
            self.report(key, "html").unlink(missing_ok=True)
            self.report(key, "json").unlink(missing_ok=True)
        for key in before - {case.work_key for case in cases}:
            self.grade(key).unlink(missing_ok=True)
            self.sources(key).unlink(missing_ok=True)


def contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def write_whole(path: Path, data: bytes, drafts: Path | None = None, durable: bool = False) -> None:
    """A `durable` file also outlasts a loss of power."""
    draft = (drafts or path.parent) / f".draft-{os.getpid()}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise MachineError(f"cannot write {path}: {error.strerror}") from error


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
