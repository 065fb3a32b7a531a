"""What the instructor gives to compare with: starter code, and earlier years' classes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from grader.classroom.copies.pairs import Entry
from grader.classroom.copies.traits import Starter, is_source, traits_of
from grader.classroom.download import read_work, texts_of
from grader.classroom.platforms import find_handins
from grader.classroom.platforms.work import Work
from grader.classroom.store import LastRun, Store
from grader.errors import SubmissionError, UsageError
from grader.intake.submission import read_submission
from grader.limits import Limits
from grader.spec.assignment import Assignment
from grader.spec.course_files import read_provided
from grader.text import decode


def read_starter(assignment: Assignment, paths: Sequence[str]) -> Starter:
    limits = assignment.spec.limits
    given = read_provided(assignment.spec, assignment.locate)
    provided = {name: decode(data) for name, data in given.items() if is_source(name)}
    others = [texts_of(read_submission(Path(path), limits)) for path in paths]
    return Starter.of(provided, (file for texts in others for file in texts.items()))


def read_earlier(
    paths: Sequence[str], starter: Starter, limits: Limits, scratch: Path
) -> tuple[list[Entry], list[str]]:
    """Each is a class as `grader batch` takes it, or a results folder. Nothing in it is run."""
    entries, notes = [], []
    for path in map(Path, paths):
        for name, read in _readers(path, limits, scratch):
            label = f"{path.absolute().name}/{name}"
            try:
                traits = traits_of(read(), None, starter)
            except SubmissionError as error:
                notes.append(f"{label} was not compared: {error}.")
            else:
                entries.append(Entry(label, label, traits, read, earlier=True))
    return entries, notes


def _readers(
    path: Path, limits: Limits, scratch: Path
) -> Iterator[tuple[str, partial[Mapping[str, str]]]]:
    store = Store(path)
    if not store.last_run.exists():
        for work in find_handins(path, scratch, []).works:
            yield str(work.who), partial(_read, work, limits)
    elif (last := store.load(store.last_run, LastRun)) and last.cases:
        for case in {case.work_key: case for case in last.cases}.values():
            yield case.student, partial(store.texts, case.work_key)
    else:
        raise UsageError(f"--earlier: {path} keeps no source; give that year's download instead")


def _read(work: Work, limits: Limits) -> Mapping[str, str]:
    return texts_of(read_work("it", work.files, limits))
