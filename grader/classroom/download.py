"""The files of a class, in a folder or a zip. Only one student's are in memory at a time."""

from __future__ import annotations

import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import IO

from grader.errors import SubmissionError, UsageError
from grader.intake.allowance import Allowance
from grader.intake.folders import is_wanted, read_folder
from grader.intake.names import SOURCES, is_clutter, is_document, tidy
from grader.intake.submission import Submission, submission_from_files
from grader.limits import KB, MB, Limits
from grader.text import decode

_MOST_TEXT, _MOST_DATA = 2 * MB, 32 * KB
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LITTER = re.compile(r"\..*|__MACOSX|thumbs\.db|desktop\.ini", re.IGNORECASE)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


@dataclass(frozen=True)
class Node:
    """A file or a folder."""

    label: str  # its path within the download
    path: Path  # on the disk: itself, or the zip that holds it
    is_folder: bool
    member: zipfile.ZipInfo | None = None
    inside: dict[str, Node] | None = field(default=None, repr=False)  # of a folder in a zip

    @property
    def name(self) -> str:
        return self.label.rpartition("/")[2]

    def children(self) -> list[Node]:
        """Without what operating systems leave everywhere."""
        nodes = self.inside
        if nodes is None:
            nodes = {
                path.name: Node(_join(self.label, tidy(path.name)), path, path.is_dir())
                for path in self.path.iterdir()
            }
        return [nodes[name] for name in sorted(nodes) if not _LITTER.fullmatch(name)]

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self._stream() as stream:
                yield stream
        except OSError as error:
            raise SubmissionError(f"cannot read {self.label}: {error.strerror}") from error
        except _DAMAGE as error:
            raise SubmissionError(f"{self.label} is damaged; download it again") from error

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def _stream(self) -> IO[bytes]:
        if self.member is None:
            if not self.path.is_file():
                raise SubmissionError(f"{self.label} is no ordinary file")
            return self.path.open("rb")
        # zipfile expands the other methods without a bound, whatever size is declared.
        usual = self.member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if self.member.flag_bits & _ENCRYPTED or not usual:
            raise SubmissionError(f"{self.label} is locked or oddly packed; unzip the class first")
        return _archive(self.path).open(self.member)


def open_download(path: Path) -> tuple[Node, list[str]]:
    """The top folder, and the paths in a zip that no folder could hold."""
    if path.is_dir():
        return Node("", path, True), []
    if not path.is_file():
        raise UsageError(f"{path} does not exist; give the class as a folder or a zip")
    try:
        members = _archive(path).infolist()
    except (OSError, *_DAMAGE) as error:
        raise UsageError(f"{path} is damaged, or is no zip; give a folder or a zip") from error
    top = Node("", path, True, inside={})
    return top, [tidy(member.filename) for member in members if not _add(top, member)]


def read_work(name: str, nodes: Mapping[str, Node], limits: Limits) -> Submission:
    """One student's files, by the paths that they are to have. A folder may have the path ""."""
    allowance = Allowance(name, limits)
    files: dict[str, bytes] = {}
    notes: list[str] = []
    queue = list(nodes.items())
    for path, node in queue:
        if node.inside is not None:
            queue += [(_join(path, child.name), child) for child in node.children()]
        elif node.is_folder:
            try:
                found, left_out = read_folder(node.path, allowance)
            except OSError as error:
                raise SubmissionError(f"cannot read {node.label}: {error.strerror}") from error
            files |= {_join(path, file): data for file, data in found.items()}
            notes += left_out
        elif is_clutter(path):
            files |= {path: b""} if is_document(path) else {}  # intake names it in a note
        elif node.member and stat.S_ISLNK(node.member.external_attr >> 16):
            notes.append(f"{path} is a link, and was left out.")
        elif is_wanted(path, node.head(8 * KB)):
            size = node.member.file_size if node.member else node.path.stat().st_size
            allowance.take(path, size)
            files[path] = node.head(size)
    submission = submission_from_files(name, files, limits)
    return replace(submission, notes=(*notes, *submission.notes))


def texts_of(submission: Submission) -> dict[str, str]:
    """What a marker may read of it: the source files, and then whatever else has room."""
    room, texts = _MOST_TEXT, {}
    for name in sorted(submission.files, key=lambda name: not name.lower().endswith(SOURCES)):
        data = submission.files[name]
        if len(data) <= room and (name.lower().endswith(SOURCES) or len(data) <= _MOST_DATA):
            room -= len(data)
            texts[name] = decode(data)
    return texts


def _archive(path: Path) -> zipfile.ZipFile:
    """Each process opens its own, because forks would share one position in the file."""
    status = path.stat()
    return _opened(path, os.getpid(), status.st_mtime_ns, status.st_size)


@cache
def _opened(path: Path, *version: int) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def _add(top: Node, member: zipfile.ZipInfo) -> bool:
    path = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    steps = [step for step in re.split(r"[/\\]", tidy(path)) if step not in ("", ".")]
    if ".." in steps:
        return False
    node = top
    for depth, step in enumerate(steps, 1):
        if (inside := node.inside) is None:
            return False
        label = _join(node.label, step)
        if depth < len(steps) or path.endswith(("/", "\\")):
            node = inside.setdefault(step, Node(label, top.path, True, inside={}))
        elif step in inside and inside[step].is_folder:
            return False
        else:
            inside[step] = Node(label, top.path, False, member)
    return True
