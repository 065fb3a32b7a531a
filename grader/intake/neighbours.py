"""The files that one named source file needs from its folder.

The folder may be anything, such as a home or a whole class, so a neighbour is taken only when the
code asks for it. Nothing above the folder is taken, and nothing through a link.
"""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from grader.intake.names import C_HEADERS, C_SOURCES
from grader.intake.reading import module_paths, read_java
from grader.limits import MB
from grader.text import decode

_MOST_READ, _LARGEST = 300, MB
_COMMENT = re.compile(r"""//[^\n]*|/\*.*?(?:\*/|\Z)|("(?:\\.|[^"\\\n])*"|'\\?.')""", re.DOTALL)
_DATA = re.compile(r"""["'](?:\./)?([^"'/\n]{1,200}\.(?:txt|dat|in))["']""")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', re.MULTILINE)
_FUNCTION = re.compile(
    r"\b(?!(?:if|for|while|switch|catch)\b)(\w+)\s*\([^;{}()]*\)[\w\s]{0,40}[{:]"
)
_MAIN = re.compile(r"\bmain\s*\([^;{}()]*\)[\w\s,>-]{0,80}\{")


def with_neighbours(main: Path, data: bytes) -> dict[str, bytes]:
    folder = _Folder(main.parent)
    files = {main.name: data}
    follow = {".py": _python, ".java": _java}.get(main.suffix.lower(), _native)
    queue = [main.name]
    for name in queue:
        text = decode(files[name])
        for wanted in follow(name, text, folder, files):
            if wanted not in files and (found := folder.read(wanted)) is not None:
                files[wanted] = found
                queue.append(wanted)
        for wanted in _DATA.findall(text):
            if (found := folder.read(wanted)) is not None:
                files[wanted] = found
    for name in folder.names("", ("hints.txt",)):
        if name.lower() == "hints.txt" and (found := folder.read(name)) is not None:
            files[name] = found
    return files


class _Folder:
    """Whatever cannot be read is simply not there."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._read: dict[str, bytes] = {}

    def names(self, inside: str, suffixes: tuple[str, ...]) -> list[str]:
        try:
            names = [entry.name for entry in os.scandir(self._root / inside)]
        except (OSError, ValueError):
            return []
        wanted = (name for name in names if name.lower().endswith(suffixes) and name[0] != ".")
        return [posixpath.join(inside, name) for name in sorted(wanted)]

    def read(self, name: str, by_chance: bool = False) -> bytes | None:
        """Only so many files are read `by_chance`, to see whether they define something."""
        if name in self._read or (by_chance and len(self._read) >= _MOST_READ):
            return self._read.get(name)
        path = self._root / name
        try:
            inside = path.is_file() and path.resolve() == path and path.is_relative_to(self._root)
            if inside and path.stat().st_size <= _LARGEST:
                self._read[name] = path.read_bytes()
        except (OSError, ValueError, RuntimeError):
            return None
        return self._read.get(name)

    def code(self, name: str, by_chance: bool = False) -> str:
        return _code(self.read(name, by_chance) or b"")


def _code(data: bytes) -> str:
    return _COMMENT.sub(" ", decode(data))


def _native(name: str, text: str, folder: _Folder, files: dict[str, bytes]) -> Iterator[str]:
    here = posixpath.dirname(name)
    for wanted in _INCLUDE.findall(text):
        for base in (here, "", "include"):
            path = posixpath.normpath(posixpath.join(base, wanted))
            if path.lower().endswith((*C_HEADERS, *C_SOURCES)) and folder.read(path) is not None:
                stem = posixpath.splitext(path)[0]
                for each in (path, *(stem + suffix for suffix in C_SOURCES)):
                    if not _MAIN.search(folder.code(each)):
                        yield each
                break
    if name.lower().endswith(C_HEADERS) and name == next(iter(files)):  # named for a driver
        yield from (posixpath.splitext(name)[0] + suffix for suffix in C_SOURCES)
    yield from _definers(name, folder, files)


def _definers(name: str, folder: _Folder, files: dict[str, bytes]) -> Iterator[str]:
    """The neighbours that are no program, and define a function that `name` uses and lacks."""
    others = (
        other for other in folder.names(posixpath.dirname(name), C_SOURCES) if other not in files
    )
    codes = {other: folder.code(other, by_chance=True) for other in others}
    if parts := {other: code for other, code in codes.items() if not _MAIN.search(code)}:
        defined = {word for data in files.values() for word in _FUNCTION.findall(_code(data))}
        missing = set(re.findall(r"\w+", _code(files[name]))) - defined
        yield from (other for other, code in parts.items() if missing & {*_FUNCTION.findall(code)})


def _java(name: str, text: str, folder: _Folder, files: dict[str, bytes]) -> Iterator[str]:
    java = read_java(files[name])
    places = [posixpath.dirname(name), *(package.replace(".", "/") for package in java.imported)]
    places += [posixpath.dirname(place) for place in places[1:]]  # `import static a.B.c`
    others = [other for place in dict.fromkeys(places) for other in folder.names(place, (".java",))]
    sources = [data for file, data in files.items() if file.lower().endswith(".java")]
    missing = java.words - {kind for data in sources for kind in read_java(data).types}
    for other in (other for other in others if other not in files):
        # A class that is used by name belongs to the program, even with a `main` to try it out.
        if Path(other).stem in missing:
            yield other
        elif data := folder.read(other, by_chance=True):
            part = read_java(data)
            yield from [other] if not part.has_main and missing & {*part.types} else []


def _python(name: str, text: str, folder: _Folder, files: dict[str, bytes]) -> Iterator[str]:
    return module_paths(name, files[name], ("",)) if "import" in text else iter(())
