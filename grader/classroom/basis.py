"""What a grade rests on, as digests, so that a change regrades only those whom it can affect.

Rules and transcripts are digested part by part, and a grade depends on just the parts that were
looked up while it was made. The late policy is no part of it: lateness is applied afterwards.
"""

from __future__ import annotations

import dataclasses
import hashlib
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

import grader
from grader import cache
from grader.grading import Options
from grader.intake.submission import Submission
from grader.reference import read_reference
from grader.spec.assignment import Assignment
from grader.spec.model import Late
from grader.spec.rubric import Rubric

T = TypeVar("T")

SUBMISSION, ASSIGNMENT, SETTINGS, GRADER = "submission", "assignment", "settings", "grader"
_ALWAYS = (SUBMISSION, ASSIGNMENT, SETTINGS, GRADER)
_PACKAGE = Path(grader.__file__).parent
_NOT_GRADING = ("bundled", "classroom", "cli", "marking", "report")
_TOOLS = ("gcc", "g++", "javac", "java")


def digest(*values: object) -> str:
    hasher = hashlib.sha256()
    for value in values:
        hasher.update(
            hashlib.sha256(value if isinstance(value, bytes) else ascii(value).encode()).digest()
        )
    return hasher.hexdigest()[:32]


def class_basis(assignment: Assignment, options: Options) -> dict[str, str]:
    """All but the submission."""
    spec = assignment.spec
    parts = tuple(replace(part, reference=None, transcripts=()) for part in spec.parts)
    common = replace(
        spec, parts=parts, rules={}, late=Late(), fixtures="", default=False, rubric=Rubric()
    )
    engine = [path for path in _PACKAGE.iterdir() if path.name not in _NOT_GRADING]
    tools = [cache.identity(path) for path in map(shutil.which, _TOOLS) if path]
    explored = (part for part in map(assignment.part, assignment.explored) if part.reference)
    solutions = [work_digest(read_reference(assignment, part)) for part in explored]
    basis = {
        ASSIGNMENT: digest(
            common, _drivers(assignment), _files(_used_files(assignment)), solutions
        ),
        SETTINGS: digest(options.seed, sorted(options.hints.items())),
        GRADER: digest(_files(engine), tools, sys.version),
    }
    for part, rules in assignment.rules.items():
        played = [dataclasses.replace(one, origin="") for one in assignment.transcripts[part]]
        basis[_of_part(part)] = digest(rules, played)
    return basis


def reports_digest() -> str:
    return _files([_PACKAGE / "report"])


def submission_digest(submission: Submission) -> str:
    return digest(list(submission.files), *submission.files.values(), submission.notes)


def work_digest(submission: Submission) -> str:
    """The files alone, by which a marker's marks know a resubmission."""
    return digest(list(submission.files), *submission.files.values())[:16]


def watched(assignment: Assignment, parts: set[str]) -> Assignment:
    """The same assignment, which adds to `parts` each part whose rules or transcripts are read."""
    return dataclasses.replace(
        assignment,
        rules=_Watched(assignment.rules, parts),
        transcripts=_Watched(assignment.transcripts, parts),
    )


def narrowed(basis: Mapping[str, str], parts: Iterable[str]) -> dict[str, str]:
    return {key: basis[key] for key in (*_ALWAYS, *map(_of_part, sorted(parts)))}


def changed(before: Mapping[str, str], now: Mapping[str, str]) -> set[str]:
    """Which of SUBMISSION, ASSIGNMENT, SETTINGS and GRADER differ."""
    return {key.partition(":")[0] for key, value in before.items() if now.get(key) != value}


def _used_files(assignment: Assignment) -> list[Path]:
    """Those whose text the loaded assignment does not hold."""
    named = [*assignment.spec.provided, *(name for name, _ in _drivers(assignment) if name)]
    if explore := assignment.spec.explore:
        named += filter(None, [explore.piped])
    code = [folder / name for folder in assignment.folders for name in ("referee.py", "referee")]
    return [*code, *map(assignment.locate, named)]


def _drivers(assignment: Assignment) -> list[tuple[str, bool]]:
    """Each one's name, or none for a run without one, and whether it is hidden."""
    parts = assignment.transcripts.items()
    runs = ((one.driver, assignment.rules[part][one.rule]) for part, own in parts for one in own)
    return list(dict.fromkeys((name or "", bool(name) and rule.hidden) for name, rule in runs))


def _of_part(part: str) -> str:
    return f"{ASSIGNMENT}:{part}"


def _files(roots: Iterable[Path]) -> str:
    found = sorted(path for root in roots for path in (root, *root.rglob("*")))
    kept = (path for path in found if path.is_file() and "__pycache__" not in path.parts)
    return digest(*(digest(path.name, path.read_bytes()) for path in kept))


class _Watched(Mapping[str, T]):
    def __init__(self, by_part: Mapping[str, T], read: set[str]) -> None:
        self._by_part, self._read = by_part, read

    def __getitem__(self, part: str) -> T:
        value = self._by_part[part]
        self._read.add(part)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_part)

    def __len__(self) -> int:
        return len(self._by_part)
