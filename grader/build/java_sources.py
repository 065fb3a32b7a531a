"""Which Java files make up a program, and what javac needs each to be called."""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass

from grader.intake.submission import Submission
from grader.text import decode

SUFFIXES: tuple[str, ...] = (".java",)

_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])*\'?',
    re.DOTALL,
)
_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)")
_TYPE = re.compile(
    r"\b(public\s+(?:(?:final|abstract|strictfp|sealed)\s+)*)?"
    r"(?:class|interface|enum|record)\s+([\w$]+)"
)


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    package: str
    types: tuple[str, ...]  # those at the top level
    javac_name: str  # a course platform may rename a file, but javac wants its public class's name
    words: frozenset[str]
    has_main: bool


def read_sources(submission: Submission) -> dict[str, Source]:
    files = submission.files
    return {name: _read(name, decode(files[name])) for name in files if name.endswith(SUFFIXES)}


def find_mains(submission: Submission) -> list[str]:
    """With no `main` anywhere, the longest file is built, so that the report can say so."""
    sources = read_sources(submission)
    longest = sorted(sources, key=lambda name: -len(sources[name].text))[:1]
    return [name for name, source in sources.items() if source.has_main] or longest


def needed_by(main: str, sources: dict[str, Source]) -> list[Source]:
    """`main` and the files whose types it uses, so that a stray file or a backup does no harm."""
    used = [sources[main]]
    for user in used:
        for other in sorted(sources.values(), key=lambda other: _distance(user, other)):
            taken = {name for s in used if s.package == other.package for name in s.types}
            visible = other.package == user.package or user.words >= {*other.package.split(".")}
            if visible and user.words.intersection(other.types) - taken:
                used.append(other)
    return used


def _distance(user: Source, other: Source) -> tuple[int, bool]:
    here, there = (posixpath.dirname(f"/{source.name}") for source in (user, other))
    steps = 0 if here == there else 1 + posixpath.relpath(there, here).count("/")
    return steps, posixpath.basename(other.name) != other.javac_name


def _read(name: str, text: str) -> Source:
    code = _NOT_CODE.sub(" ", text)
    outside, depth = [], 0
    for piece in re.split(r"([{}])", code):
        depth += (piece == "{") - (piece == "}")
        if depth <= 0:
            outside.append(piece)
    types = _TYPE.findall(" ".join(outside))
    names = [name for _, name in sorted(types, key=lambda found: not found[0])]
    package = _PACKAGE.search(code)
    return Source(
        name=name,
        text=text,
        package=package[1] if package else "",
        types=tuple(names),
        javac_name=f"{names[0][:200] if names else 'Main'}.java",
        words=frozenset(re.findall(r"[\w$]+", code)),
        has_main=bool(_MAIN.search(code)),
    )
