"""Files that new transcripts name: copied into the assignment, and taken out again on failure."""

from __future__ import annotations

from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

from grader.errors import UsageError
from grader.spec.transcript_data import read_file
from grader.spec.transcript_model import Kept


def read_given(path: Path) -> bytes:
    try:
        return read_file(path)
    except ValueError as error:
        raise UsageError(str(error)) from error


class Keeper:
    """Use as a context manager. An exception takes out what was copied, unless `needed` is set."""

    def __init__(self, folder: Path) -> None:
        self.needed = False
        self._folder = folder
        self._made: list[Path] = []

    def __enter__(self) -> Keeper:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        for path in reversed(self._made) if failure and not self.needed else ():
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()

    def keep(self, path: Path, name: str) -> Kept:
        """A file inside the assignment stays where it is. Another is copied to `name`."""
        data = read_given(path)
        place, folder = path.parent.resolve() / path.name, self._folder.resolve()
        if place.is_relative_to(folder):
            return Kept(file=place.relative_to(folder).as_posix())
        return self.store(data, name)

    def store(self, data: bytes, name: str) -> Kept:
        """Nothing is overwritten: beside another file of that name, this one gets a number."""
        first = PurePosixPath(name)
        names = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
        try:
            for free in names:
                path = self._folder / free
                if not path.exists():
                    self._made += [new for new in reversed(path.parents) if not new.exists()]
                    self._made.append(path)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(data)
                if path.is_file() and path.read_bytes() == data:
                    break
        except OSError as error:
            raise UsageError(f"cannot write {error.filename}: {error.strerror}") from error
        return Kept(file=str(free))
