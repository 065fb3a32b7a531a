"""Which Java files make up a program, and what javac needs each to be called."""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass, replace

from grader.build.work import Work
from grader.intake.reading import JavaFile, read_java
from grader.text import decode

SUFFIXES: tuple[str, ...] = (".java",)


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    java: JavaFile
    provided: bool = False

    @property
    def javac_name(self) -> str:
        """A course platform may rename a file, but javac wants its public class's name."""
        unnamed = "Main" if "Main" not in self.java.words else "Main$"
        return f"{self.java.types[0][:200] if self.java.types else unnamed}.java"


def read_sources(work: Work) -> dict[str, Source]:
    sources = {
        name: Source(name, decode(data), read_java(data), name in work.provided)
        for name, data in work.files.items()
        if name.lower().endswith(SUFFIXES)
    }
    course = [source.java for source in sources.values() if source.provided]
    course += [read_java(work.driver.source)] if work.driver else []
    packages = {source.java.package for source in sources.values() if not source.provided}
    # An editor puts each new project in a package, from which the course's classes cannot be seen.
    if len(packages) == 1 and (package := packages.pop()):
        known = any(package in (java.package, *java.imported) for java in course)
        if not known and any(not java.package for java in course):
            return {name: _unpackaged(source, package) for name, source in sources.items()}
    return sources


def find_mains(work: Work) -> list[str]:
    """A provided `main` that uses the student's classes is the program.

    With no `main` anywhere, the longest file is built, so that the report can say so.
    """
    sources = read_sources(work)
    own = [name for name, source in sources.items() if not source.provided]
    course = [
        name
        for name, source in sources.items()
        if source.provided and source.java.has_main
        if not all(other.provided for other in needed_by(source, sources))
    ]
    longest = sorted(own, key=lambda name: -len(sources[name].text))[:1]
    return course or [name for name in own if sources[name].java.has_main] or longest


def needed_by(main: Source, sources: dict[str, Source]) -> list[Source]:
    """`main` and the files whose types it uses, so that a stray file or a backup does no harm."""
    used = [main]
    for user in used:
        for other in sorted(sources.values(), key=lambda other: _distance(user, other)):
            package, words = other.java.package, user.java.words
            taken = {name for s in used if s.java.package == package for name in s.java.types}
            visible = package == user.java.package or words >= {*package.split(".")}
            if visible and words.intersection(other.java.types) - taken:
                used.append(other)
    return used


def _distance(user: Source, other: Source) -> tuple[bool, int, bool]:
    here, there = (posixpath.dirname(f"/{source.name}") for source in (user, other))
    steps = 0 if here == there else 1 + posixpath.relpath(there, here).count("/")
    return not other.provided, steps, posixpath.basename(other.name) != other.javac_name


def _unpackaged(source: Source, package: str) -> Source:
    if source.provided:
        return source
    name = re.escape(package)
    text = re.sub(rf"\b(?:package[ \t]+{name}|import[ \t]+{name}\.[\w*]+)[ \t]*;", "", source.text)
    return replace(source, text=text, java=replace(source.java, package=""))
