"""Which C and C++ files make up each program, read from their text.

No parser is used: loading one would cost the commonest grade more than all of this does, and no
parser of unpreprocessed C is exact.
"""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from grader.build.work import Work
from grader.intake.names import C_HEADERS, C_SOURCES
from grader.text import decode

Files = Mapping[str, bytes]

_COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')""", re.DOTALL
)
_MAIN = re.compile(
    r"(?<![\w.:>])main\s*\([^;{}()]*\)(?:[^;{}]*|(?:\s*(?:int|char)\b[^;{}()]*;){2}\s*)\{"
)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)[">]', re.MULTILINE)
_SYSTEM_INCLUDE = re.compile(r"\s*#\s*include\s*<([^>\n]+)>")
_BACKUP = re.compile(r"old|backup|bak|copy|orig|\(\d+\)", re.IGNORECASE)
_ENGINES = re.compile(r"mt19937|minstd_rand|default_random_engine|knuth_b")


def sources(files: Files) -> list[str]:
    return [name for name in files if name.lower().endswith(C_SOURCES)]


def headers(files: Files) -> list[str]:
    return [name for name in files if name.lower().endswith(C_HEADERS)]


@lru_cache(maxsize=64)
def code(data: bytes, literals: bool = True) -> str:
    """The text with blanks for its comments, so that all else stays in its place."""

    def blank(found: re.Match[str]) -> str:
        return found[1] if literals and found[1] else re.sub(".", " ", found[0])

    return _COMMENT_OR_LITERAL.sub(blank, decode(data))


def has_main(data: bytes) -> bool:
    return bool(_MAIN.search(code(data, literals=False)))


def find_mains(work: Work) -> list[str]:
    """A provided `main` is the program. Where there is none at all, the longest file stands in."""
    if not (own := sources(work.own) or headers(work.own)):
        return []
    for names in (sources(work.provided), sources(work.own)):
        if mains := [name for name in names if has_main(work.files[name])]:
            return mains
    return [max(own, key=lambda name: (not _BACKUP.search(name), len(work.files[name])))]


def includes(data: bytes) -> Iterator[tuple[str, bool]]:
    """Each name that is included, and whether it stands in quotes."""
    return ((name.strip(), mark == '"') for mark, name in _INCLUDE.findall(code(data)))


def resolve(work: Work, user: str, wanted: str, quoted: bool) -> str | None:
    """The file that an `#include` means. On Windows and macOS, capitals do not matter."""
    wanted = wanted.replace("\\", "/")
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(user), wanted))
    if quoted and (beside in work.files or beside in work.replaced):
        return work.replaced.get(beside, beside)
    names = [*work.provided, *(work.own if quoted else ())]
    exact = (name for name in names if f"/{name}".endswith(f"/{wanted}"))
    ending = f"/{posixpath.basename(wanted) if quoted else wanted}".lower()
    alike = (name for name in names if f"/{name}".lower().endswith(ending))
    if found := next(exact, None):
        return found
    found = next(alike, None)  # but "time.h" is the system's, even beside a Time.h
    return (
        None if found and os.access(f"/usr/include/{wanted}".replace("\0", ""), os.F_OK) else found
    )


def with_includes(work: Work, names: list[str], driver: bytes = b"") -> list[str]:
    """These files and, after them, all that they or the driver include."""
    found = list(names)

    def follow(user: str, data: bytes) -> None:
        for wanted, quoted in includes(data):
            if (match := resolve(work, user, wanted, quoted)) and match not in found:
                found.append(match)

    follow("", driver)
    for name in found:
        follow(name, work.files[name])
    return found


def supporters(work: Work, main: str, included: list[str]) -> list[str]:
    """The files that may define what `main` lacks, likeliest first: the first definition wins.

    Under the instructor's `main`, that goes for a file with a `main` of its own too.
    """
    stems = {posixpath.splitext(name)[0] for name in included}
    driven = work.driver or main in work.provided

    def unlikeliness(name: str) -> tuple[bool, ...]:
        return (
            name not in work.provided,
            posixpath.basename(name) not in work.course.required,
            posixpath.splitext(name)[0] not in stems,
            posixpath.dirname(name) != posixpath.dirname(main),
            bool(_BACKUP.search(name)),
            name != main,
        )

    others = [
        name
        for name in sources(work.files)
        if name not in included
        and ((driven and name in work.own) or not has_main(work.files[name]))
    ]
    return sorted(others, key=unlikeliness)


def stands_alone(work: Work, name: str) -> bool:
    """Whether a provided file needs none of the student's, so that it can be compiled once."""
    return all(
        resolve(work, user, wanted, quoted) in work.provided
        for user in with_includes(work, [name])
        for wanted, quoted in includes(work.files[user])
        if quoted
    )


def leading_includes(data: bytes) -> set[str]:
    """The system headers that a file includes before it says anything else."""
    found, position = set(), 0
    while include := _SYSTEM_INCLUDE.match(code(data), position):
        found.add(include[1].strip())
        position = include.end()
    return found


def all_code(work: Work) -> list[bytes]:
    texts = [work.files[name] for name in (*sources(work.files), *headers(work.files))]
    return [*texts, work.driver.source] if work.driver else texts


def uses_engines(work: Work) -> bool:
    return any(_ENGINES.search(code(data)) for data in all_code(work))
