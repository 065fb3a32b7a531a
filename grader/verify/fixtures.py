"""Reading fixtures: sample submissions, each with the verdict that it must get.

They are listed in cases.yaml or cases.json, or lie in folders that are named for their verdict.
"""

from __future__ import annotations

import json
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct

from grader.errors import SpecError
from grader.intake.names import SOURCES, is_archive, is_clutter, is_clutter_folder
from grader.spec.assignment import Assignment
from grader.spec.document import Document, suggest
from grader.text import decode
from grader.verify.expectation import Expectation

FORMAT = 1
RECORDINGS = "recordings"
_SOLUTIONS = "solutions"


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    file: str
    old: str
    new: str


class _Case(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    solution: str
    why: str = ""
    edits: tuple[Edit, ...] = ()
    score: float | None = None
    topics: tuple[str, ...] = ()
    rule: str | None = None
    review: bool = False


class _Cases(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    cases: tuple[_Case, ...]


@dataclass(frozen=True)
class Fixture:
    name: str
    path: Path
    expectation: Expectation
    edits: tuple[Edit, ...] = ()
    why: str = ""


def fixtures_folder(assignment: Assignment) -> Path:
    return (assignment.folder / assignment.spec.fixtures).resolve()


def read_fixtures(assignment: Assignment) -> list[Fixture]:
    folder = fixtures_folder(assignment)
    return [*_listed(folder, assignment), *_filed(folder, assignment)]


def write_edited(fixture: Fixture, target: Path) -> None:
    """Copy the fixture's solution to a new folder, with its edits made."""
    shutil.copytree(fixture.path, target, symlinks=True, copy_function=shutil.copyfile)
    for name, data in _edited(fixture).items():
        (target / name).write_bytes(data)


def _edited(fixture: Fixture) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for edit in fixture.edits:
        file = fixture.path / edit.file
        outside = edit.file.startswith("/") or ".." in PurePosixPath(edit.file).parts
        if outside or not file.is_file() or file.is_symlink():
            raise ValueError(f"{fixture.path} holds no file {edit.file}")
        data, old, new = files.get(edit.file, file.read_bytes()), edit.old, edit.new
        if old.encode() not in data:  # the file may have been saved with other line ends
            data, old, new = decode(data).encode(), decode(old.encode()), decode(new.encode())
        if (places := data.count(old.encode())) != 1:
            raise ValueError(f"{old!r} must be in {edit.file} once, but is there {places} times")
        files[edit.file] = data.replace(old.encode(), new.encode())
    return files


def _listed(folder: Path, assignment: Assignment) -> Iterator[Fixture]:
    files = [*folder.glob("cases.json"), *sorted(folder.glob("cases*.yaml"))]
    cases = [(file, case) for file in files for case in _read_cases(file)]
    names = Counter(case.name for _, case in cases)
    unedited = {case.solution: case.score for _, case in cases if not case.edits}
    for file, case in cases:
        expectation = Expectation(
            score=case.score,
            topics=case.topics,
            rule=case.rule,
            faulty=bool(case.topics or case.rule),
            review=case.review,
            below=unedited.get(case.solution) if case.edits else None,
            edited=tuple(edit.file for edit in case.edits),
        )
        path = file.parent / _SOLUTIONS / case.solution
        fixture = Fixture(case.name, path, expectation, case.edits, case.why)
        try:
            if names[case.name] > 1:
                raise ValueError("two cases have this name")
            _check(fixture, assignment)
        except ValueError as error:
            raise SpecError(f"{file}: case `{case.name}`: {error}") from error
        yield fixture


def _read_cases(file: Path) -> tuple[_Case, ...]:
    if file.suffix == ".yaml":
        return Document.read(file).convert(_Cases).cases
    try:
        data = json.loads(decode(file.read_bytes()))
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise SpecError(f'{file}: this grader reads {{"format": {FORMAT}, "cases": [...]}}')
        return msgspec.convert(data, _Cases).cases
    except json.JSONDecodeError as error:
        raise SpecError(f"{file}:{error.lineno}: not valid JSON: {error.msg}") from error
    except msgspec.ValidationError as error:
        raise SpecError(f"{file}: {error}") from error


def _check(fixture: Fixture, assignment: Assignment) -> None:
    expected = fixture.expectation
    if expected.score is None and not expected.faulty and not expected.review:
        raise ValueError("give its verdict, as `score`, `topics`, `rule` or `review`")
    rules = dict.fromkeys(rule for part in assignment.rules.values() for rule in part)
    if expected.rule and expected.rule not in rules:
        raise ValueError(f"unknown rule `{expected.rule}`; {suggest(expected.rule, rules)}")
    for topic in expected.topics:
        if topic not in assignment.topics:
            raise ValueError(f"unknown topic `{topic}`; {suggest(topic, assignment.topics)}")
    if not fixture.path.exists():
        raise ValueError(f"{fixture.path} does not exist")
    _edited(fixture)


def _filed(folder: Path, assignment: Assignment) -> Iterator[Fixture]:
    for shelf in _samples(folder):
        if shelf.name in (_SOLUTIONS, RECORDINGS):
            continue
        if not shelf.is_dir():
            raise SpecError(f"{shelf} has no verdict; move it into a folder such as `correct`")
        expectation = _verdict_named(shelf, assignment)
        for sample in _samples(shelf):
            yield Fixture(f"{shelf.name}/{sample.name}", sample, expectation)


def _samples(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.glob("*"))
        if (not is_clutter_folder(path.name) if path.is_dir() else _is_submission(path.name))
    ]


def _is_submission(name: str) -> bool:
    return not is_clutter(name) and (name.lower().endswith(SOURCES) or is_archive(name))


def _verdict_named(shelf: Path, assignment: Assignment) -> Expectation:
    faulty = Expectation(faulty=True)
    rules = [rule for part in assignment.rules.values() for rule in part]
    verdicts = {
        **{rule: replace(faulty, rule=rule) for rule in rules},
        **{topic: replace(faulty, topics=(topic,)) for topic in assignment.topics},
        **{part.id: Expectation(part=part.id) for part in assignment.spec.parts},
        "correct": Expectation(),
        "faulty": faulty,
        "review": Expectation(review=True),
    }
    if found := verdicts.get(shelf.name) or verdicts.get(shelf.name.lower()):
        return found
    if re.fullmatch(r"\d+(\.\d+)?", shelf.name):
        return Expectation(score=float(shelf.name))
    raise SpecError(
        f"{shelf} is not named for a verdict (a part, topic, rule or score, `correct`, `faulty` "
        f"or `review`); {suggest(shelf.name, verdicts)}"
    )
