"""Which C and C++ files make up each program, read from their text."""

from __future__ import annotations

import posixpath
import re

from grader.intake.names import C_SOURCES
from grader.intake.submission import Submission
from grader.text import decode

SUFFIXES: tuple[str, ...] = C_SOURCES

_COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')""", re.DOTALL
)
_MAIN = re.compile(r"(?<![\w.:>])main\s*\([^;{}()]*\)[^;{}]*\{")
_LOCAL_INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"\n]+)"', re.MULTILINE)
_SYSTEM_INCLUDE = re.compile(r"\s*#\s*include\s*<([^>\n]+)>")
_BACKUP = re.compile(r"old|backup|bak|copy|orig|\(\d+\)", re.IGNORECASE)


def sources(submission: Submission) -> list[str]:
    return [name for name in submission.files if name.lower().endswith(SUFFIXES)]


def _code(submission: Submission, name: str, literals: bool = True) -> str:
    text = decode(submission.files[name])
    return _COMMENT_OR_LITERAL.sub(lambda m: m[1] if literals and m[1] else " ", text)


def find_mains(submission: Submission) -> list[str]:
    """Where no file has a `main`, the longest stands in, so that the compiler can say so."""
    names = sources(submission)
    mains = [name for name in names if _MAIN.search(_code(submission, name, literals=False))]
    return mains or sorted(names, key=lambda name: -len(submission.files[name]))[:1]


def with_includes(submission: Submission, names: list[str]) -> list[str]:
    """These files and, after them, all of the submission's files that they include."""
    found = list(names)
    for name in found:
        for wanted in _LOCAL_INCLUDE.findall(_code(submission, name)):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(name), wanted))
            elsewhere = (other for other in submission.files if f"/{other}".endswith(f"/{wanted}"))
            match = beside if beside in submission.files else next(elsewhere, None)
            if match and match not in found:
                found.append(match)
    return found


def supporters(submission: Submission, main: str) -> list[str]:
    """The files that may define what `main` lacks, likeliest first: the first definition wins."""
    own = with_includes(submission, [main])
    stems = {posixpath.splitext(name)[0] for name in own}
    taken = {*own, *find_mains(submission)}

    def unlikeliness(name: str) -> tuple[bool, bool, bool]:
        return (
            posixpath.splitext(name)[0] not in stems,
            posixpath.dirname(name) != posixpath.dirname(main),
            bool(_BACKUP.search(name)),
        )

    return sorted((name for name in sources(submission) if name not in taken), key=unlikeliness)


def leading_includes(submission: Submission, name: str) -> set[str]:
    """The system headers that a file includes before it says anything else."""
    code, headers, position = _code(submission, name), set(), 0
    while include := _SYSTEM_INCLUDE.match(code, position):
        headers.add(include[1].strip())
        position = include.end()
    return headers


def uses_engines(submission: Submission) -> bool:
    pattern = re.compile(r"mt19937|minstd_rand|default_random_engine|knuth_b")
    return any(pattern.search(decode(data)) for data in submission.files.values())
