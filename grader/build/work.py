"""What is to be built: the student's files with the course's among them, and how."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from grader.intake.names import LIBRARIES, SOURCES
from grader.spec.course import CourseBuild


@dataclass(frozen=True)
class Driver:
    """The instructor's `main`. Its source is never put where a program could read it."""

    name: str  # its suffix gives the language
    source: bytes
    packages: tuple[str, ...] = ()  # what a Python driver imports, beside the course's packages


@dataclass(frozen=True)
class Work:
    handed_in: Mapping[str, bytes]
    provided: Mapping[str, bytes] = field(default_factory=dict)
    course: CourseBuild = field(default_factory=CourseBuild)
    driver: Driver | None = None
    memory: bool = False
    flags: tuple[str, ...] = ()  # beyond the course's
    debug: bool = False

    @cached_property
    def replaced(self) -> dict[str, str]:
        """The student's files that give way to a provided one, and that one's name."""
        by_name = {_key(name): name for name in self.provided}
        # Each Python package has a file of this name.
        found = {n: by_name.get(_key(n)) for n in self.handed_in if _key(n) != "__init__.py"}
        found |= {name: name for name in self.handed_in if name in self.provided}
        return {name: other for name, other in found.items() if other}

    @cached_property
    def own(self) -> dict[str, bytes]:
        """The student's files that count."""
        taken = {folder for name in self.provided for folder in _folders(name)}
        return {
            name: data
            for name, data in self.handed_in.items()
            if name not in self.replaced
            and name not in taken  # no path can be both a file and a folder
            and self.provided.keys().isdisjoint(_folders(name))
        }

    @cached_property
    def files(self) -> dict[str, bytes]:
        return {**self.own, **self.provided}

    @cached_property
    def data(self) -> dict[str, bytes]:
        """The provided files that are no code, each also under its bare name."""
        kept = {n: d for n, d in self.provided.items() if not n.endswith((*SOURCES, *LIBRARIES))}
        folders = {folder for name in kept for folder in _folders(name)}
        bare = {posixpath.basename(name): data for name, data in kept.items()}
        return {name: data for name, data in bare.items() if name not in folders} | kept

    @property
    def shows_warnings(self) -> bool:
        asked = (flag.startswith(("-W", "-Xlint", "-pedantic")) for flag in self.course.flags)
        return self.course.warnings is not None or any(asked)

    def refuses(self, warning: str) -> bool:
        """Whether the course's flags make an error of this warning."""
        words = " ".join(self.course.flags).split()
        spared = [word.replace("no-error=", "") for word in words if word.startswith("-Wno-error=")]
        strict = "-Werror" in words and not any(f"[{name}" in warning for name in spared)
        return strict and not (self.memory or self.flags or self.course.make)

    def students(self, names: Iterable[str]) -> tuple[str, ...]:
        """Those of these files that are the student's. A report needs at least one."""
        names = list(names)
        suffix = posixpath.splitext(names[0] if names else "")[1].lower()
        alike = [name for name in self.handed_in if name.lower().endswith(suffix)]
        own = [name for name in names if name in self.own]
        return tuple(dict.fromkeys(own or [*alike, *self.handed_in][:1]))


def _key(name: str) -> str:
    return posixpath.basename(name).lower()


def _folders(name: str) -> list[str]:
    return [name[:at] for at, letter in enumerate(name) if letter == "/"]
