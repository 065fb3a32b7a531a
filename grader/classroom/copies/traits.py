"""What is compared of a submission: its own code with the names taken out, and how it plays."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import TypeVar
from zlib import crc32

from grader.intake.names import SOURCES
from grader.result import Report
from grader.source.tokens import Token, tokens
from grader.source.tree import COMMENTS

T = TypeVar("T")

# Short runs, counted wherever they stand, survive renaming, reordering and new statements.
_RUN = 3
_STARTER_RUN = 10
_MOST_RUNS = 20_000
_SIGNS = frozenset("{}();,.").union(COMMENTS)


@dataclass(frozen=True)
class Starter:
    """The code that every student was given."""

    provided: frozenset[str] = frozenset()  # file names
    pieces: frozenset[tuple[int, ...]] = frozenset()  # the shapes of its lines and longer runs

    @classmethod
    def of(cls, provided: Mapping[str, str], others: Iterable[tuple[str, str]]) -> Starter:
        codes = (_code(*file) for file in (*provided.items(), *others) if is_source(file[0]))
        pieces = (piece for code in codes for piece, _ in _pieces(code))
        return cls(frozenset(PurePosixPath(name).name for name in provided), frozenset(pieces))

    def own_code(self, name: str, text: str) -> list[Token]:
        if PurePosixPath(name).name in self.provided:
            return []
        code = _code(name, text)
        if not self.pieces:
            return code
        given = {at for piece, span in _pieces(code) if piece in self.pieces for at in span}
        return [token for at, token in enumerate(code) if at not in given]


@dataclass(frozen=True)
class Traits:
    files: tuple[str, ...]
    runs: array[int]  # hashed, and sorted; RapidFuzz 3 takes no negative number
    mistakes: Mapping[int, str] = field(default_factory=dict)  # each exact failure, with its title
    deals: frozenset[str] = frozenset()


def traits_of(sources: Mapping[str, str], report: Report | None, starter: Starter) -> Traits:
    """Of the programs that count; early parts are alike in every class."""
    counted = [program for program in report.programs if program.counts] if report else []
    names = [name for program in counted for name in program.files if name in sources]
    codes = {name: starter.own_code(name, sources[name]) for name in names or _furthest(sources)}
    hashed = [abs(hash(run)) for code in codes.values() for run in runs(shapes(code), _RUN)]
    mistakes = {}
    for check in (check for program in counted for check in program.having("failed")):
        shown = check.evidence.actual if check.evidence and check.evidence.replayable else ()
        mistakes[crc32(ascii((check.id, check.message, shown)).encode())] = check.title
    deals = frozenset(program.deal for program in counted if program.deal)
    files = tuple(name for name, code in codes.items() if code)
    return Traits(files, array("q", sorted(hashed[:_MOST_RUNS])), mistakes, deals)


def shapes(code: Sequence[Token]) -> list[int]:
    """All names are one shape, and anything else is its text."""
    return [0 if token.kind.endswith("identifier") else crc32(token.text) for token in code]


def runs(items: Sequence[T], length: int) -> Iterator[tuple[T, ...]]:
    return zip(*(items[start:] for start in range(length)), strict=False)


def is_source(name: str) -> bool:
    return name.lower().endswith(SOURCES)


def _code(name: str, text: str) -> list[Token]:
    return [t for t in tokens(name, text) if t.kind not in _SIGNS and not t.imports]


def _pieces(code: Sequence[Token]) -> Iterator[tuple[tuple[int, ...], Sequence[int]]]:
    own = shapes(code)
    lines: dict[int, list[int]] = {}
    for at, token in enumerate(code):
        lines.setdefault(token.row, []).append(at)
    yield from ((tuple(own[at] for at in line), line) for line in lines.values())
    for at, run in enumerate(runs(own, _STARTER_RUN)):
        yield run, range(at, at + _STARTER_RUN)


def _furthest(sources: Mapping[str, str]) -> list[str]:
    """Of work that was not graded: the longest file with a `main`, and all that have none."""
    names = sorted(filter(is_source, sources), key=lambda name: -len(sources[name]))
    starts = (b"main", b'"__main__"', b"'__main__'")
    mains = [n for n in names if any(token.text in starts for token in tokens(n, sources[n]))]
    return [name for name in names if name not in mains[1:]]
