"""marks/MARKER/STUDENT.json: each marker writes only their own files, so that copies merge."""

from __future__ import annotations

import fcntl
import os
import secrets
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timezone
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.classroom.marks import Change, Mark, Marking
from grader.classroom.store import write_whole
from grader.classroom.students import file_name
from grader.errors import UsageError
from grader.text import decode

FORMAT = 1
CLASS = "+class"  # in place of a student, for what concerns everyone


class _Version(Struct):
    format: int


class MarkFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int
    assignment: str
    student: str
    changes: tuple[Change, ...]


class MarkFiles:
    """The marks in one results folder. A file is read again whenever it has changed."""

    def __init__(self, results: Path, assignment: str, keys: Iterable[str] = ()) -> None:
        self.folder, self._assignment, self.keys = results / "marks", assignment, set(keys)
        self._read: dict[Path, tuple[object, MarkFile]] = {}

    def files(self) -> list[MarkFile]:
        """Whatever they are called: a file says whose marks it holds."""
        return [self._file(path) for path in sorted(self.folder.rglob("*.json")) if _is_marks(path)]

    def markings(self) -> defaultdict[str, Marking]:
        changes: defaultdict[str, list[Change]] = defaultdict(list)
        for file in self.files():
            changes[self.key(file.student)] += file.changes
        return defaultdict(Marking, {key: Marking.of(own) for key, own in changes.items()})

    def record(
        self, key: str, by: str, work: str, decide: Callable[[Marking], Sequence[Mark]]
    ) -> None:
        """Save the marks that `decide` makes of the present ones. It is on the disk on return."""
        with self._locked():
            marking = self.markings()[key]
            at = datetime.now(timezone.utc).isoformat(timespec="milliseconds")
            changes = [
                Change(
                    id=secrets.token_hex(6),
                    by=by,
                    at=at,
                    work=work,
                    mark=mark,
                    replaces=tuple(old.id for old in marking.standing.get(mark.subject, ())),
                )
                for mark in decide(marking)
            ]
            self._add(key, by, changes)

    def merge(self, files: Sequence[MarkFile]) -> int:
        """Take in the changes that are new, and say how many there were."""
        with self._locked():
            known = {change.id for file in self.files() for change in file.changes}
            new = defaultdict(list)
            for file in files:
                for change in file.changes:
                    if change.id not in known:
                        known.add(change.id)
                        new[file.student, change.by].append(change)
            for (key, by), changes in new.items():
                self._add(key, by, changes)
        return sum(map(len, new.values()))

    def key(self, student: str) -> str:
        """A student whose name changed on the platform still has the same number."""
        number = student.rpartition("_")[2]
        if student in self.keys or not (number.isdigit() and "_" in student):
            return student
        same = [key for key in self.keys if key.rpartition("_")[2] == number]
        words = set(student.casefold().split("_")) - {number}
        return (
            same[0] if len(same) == 1 and any(w in same[0].casefold() for w in words) else student
        )

    def _add(self, key: str, by: str, changes: list[Change]) -> None:
        name = key if key == CLASS or key in self.keys else file_name(key)
        path = self.folder / (file_name(by) or "marker") / f"{name or 'student'}.json"
        while path.exists() and self._file(path).student != key:
            path = path.with_stem(f"{path.stem}+")
        before = self._file(path).changes if path.exists() else ()
        file = MarkFile(
            format=FORMAT, assignment=self._assignment, student=key, changes=(*before, *changes)
        )
        if changes:
            data = msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"
            write_whole(path, data, durable=True)

    def _file(self, path: Path) -> MarkFile:
        try:
            status = path.stat()
            version = status.st_ino, status.st_mtime_ns, status.st_size
            if path not in self._read or self._read[path][0] != version:
                self._read[path] = version, _parse(str(path), path.read_bytes())
        except OSError as error:
            raise UsageError(f"cannot read {path}: {error.strerror}") from error
        return self._read[path][1]

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.folder.mkdir(exist_ok=True)
            handle = os.open(self.folder, os.O_RDONLY)
        except OSError as error:
            raise UsageError(f"cannot write in {self.folder}: {error.strerror}") from error
        try:
            fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)


def read_copy(source: Path) -> list[MarkFile]:
    """The marks in an assistant's results folder, their marks folder, one file, or a zip."""
    try:
        if source.is_dir():
            found = {path: path.read_bytes for path in source.rglob("*.json")}
            files = _chosen(found, source)
        elif zipfile.is_zipfile(source):
            with zipfile.ZipFile(source) as archive:
                names = [name for name in archive.namelist() if name.endswith(".json")]
                readers = {source / n: zipfile.Path(archive, n).read_bytes for n in names}
                files = _chosen(readers, source)
        else:
            files = [_parse(str(source), source.read_bytes())]
    except (OSError, zipfile.BadZipFile, RuntimeError) as error:
        raise UsageError(f"cannot read {source}: {error}") from error
    if not files:
        raise UsageError(f"{source} holds no marks")
    return files


def _chosen(readers: dict[Path, Callable[[], bytes]], source: Path) -> list[MarkFile]:
    steps = {path: set(path.parts[len(source.parts) :]) for path in readers if _is_marks(path)}
    whole = any(own & {"marks", ".grader"} for own in steps.values())
    paths = [path for path, own in steps.items() if "marks" in own or not whole]
    return [_parse(str(path), readers[path]()) for path in sorted(paths)]


def _is_marks(path: Path) -> bool:
    return not path.name.startswith(".")


def _parse(name: str, data: bytes) -> MarkFile:
    """Marks cannot be made again, so a file that cannot be read stops everything."""
    text = decode(data)
    try:
        if (stated := msgspec.json.decode(text, type=_Version).format) != FORMAT:
            raise UsageError(f"{name} is in format {stated}, and this grader reads {FORMAT}")
        return msgspec.json.decode(text, type=MarkFile)
    except msgspec.DecodeError as error:
        raise UsageError(
            f"{name} is no file of marks ({error}); mend it, or move it out of the folder"
        ) from error
