"""Zip and tar archives, read in memory. Nothing is ever extracted to the disk."""

from __future__ import annotations

import contextlib
import io
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from grader.errors import SubmissionError
from grader.intake.allowance import Allowance
from grader.intake.names import UNOPENED, tidy
from grader.limits import MB

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_PACKERS = {b"\x1f\x8b": "gzip", b"BZ": "bz2", b"\xfd7": "lzma"}


class UnreadableArchive(SubmissionError):
    """It is damaged, locked or of an unknown kind, rather than unsafe."""


class _Member(NamedTuple):
    name: str
    size: int
    plain: bool  # not a link or a device
    read: Callable[[], bytes]


def read_archive(
    name: str, data: bytes, allowance: Allowance, skip: Callable[[str], bool] = lambda _: False
) -> dict[str, bytes]:
    """The files by their relative paths. An inner archive stays as it is, for its owner to open.

    Files that `skip` names are neither expanded nor counted.
    """
    if name.lower().endswith(UNOPENED) and not data.startswith(b"PK"):
        kind = name.rpartition(".")[2].lower()
        raise UnreadableArchive(
            f"{name} is a .{kind} archive, which cannot be opened here; make a zip"
        )
    try:
        members = _zip(name, data) if data.startswith(b"PK") else _tar(name, data, allowance)
        wanted = {}
        for member in members:
            path = _relative(name, member.name)
            if not path or skip(path):
                continue
            if not member.plain:
                raise SubmissionError(
                    f"{name} is refused: {path} is a link or a device, not a file"
                )
            allowance.take(f"{path} in {name}", member.size)
            wanted[path] = member
        return {path: wanted[path].read() for path in sorted(wanted)}
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OSError,
        OverflowError,
        ValueError,
    ) as error:
        raise _damaged(name) from error


def _damaged(name: str) -> UnreadableArchive:
    return UnreadableArchive(f"{name} is damaged, or is no zip or tar archive; make a new zip")


def _relative(archive: str, member: str) -> str:
    path = tidy(member).replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if ".." in parts or re.match(r"/|[A-Za-z]:/", path):
        raise SubmissionError(f"{archive} is refused: the path {path} leads out of the archive")
    return "/".join(parts)


def _zip(name: str, data: bytes) -> Iterator[_Member]:
    archive = zipfile.ZipFile(io.BytesIO(data))

    def read(info: zipfile.ZipInfo) -> bytes:
        if info.flag_bits & _ENCRYPTED:
            raise UnreadableArchive(f"{name} needs a password; make a new zip without one")
        # zipfile expands the other methods without a bound, whatever size is declared.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableArchive(f"{name} uses an unusual compression; make an ordinary zip")
        with archive.open(info) as file:
            return file.read(info.file_size)

    for info in archive.infolist():
        path = info.filename
        if not info.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 without saying so
            with contextlib.suppress(UnicodeError):
                path = path.encode("cp437").decode()
        if not path.endswith(("/", "\\")):
            plain = not stat.S_ISLNK(info.external_attr >> 16)
            yield _Member(path, info.file_size, plain, partial(read, info))


def _tar(name: str, data: bytes, allowance: Allowance) -> Iterator[_Member]:
    import importlib
    import lzma
    import tarfile

    def read(info: tarfile.TarInfo) -> bytes:
        try:
            file = archive.extractfile(info)
            return file.read() if file else b""
        except tarfile.TarError as error:
            raise _damaged(name) from error

    try:
        if packer := _PACKERS.get(data[:2]):
            most = allowance.limits.submission_mb * MB
            with importlib.import_module(packer).open(io.BytesIO(data)) as stream:
                data = stream.read(most + 1)
            if len(data) > most:
                raise allowance.too_large(name)
        archive = tarfile.TarFile(fileobj=io.BytesIO(data))
        for info in archive:
            if info.size < 0:
                raise _damaged(name)
            if not info.isdir():
                yield _Member(info.name, info.size, info.isreg(), partial(read, info))
    except (tarfile.TarError, lzma.LZMAError, RecursionError) as error:
        raise _damaged(name) from error
