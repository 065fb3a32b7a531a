"""`grader verify`: choosing what to try for each assignment, and trying it."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from grader.errors import SpecError, SubmissionError, UsageError
from grader.grading import Options, grade
from grader.judge.referee import load_referee
from grader.judge.transcript_checks import vacuous
from grader.spec.assignment import Assignment
from grader.spec.catalogue import bundled, find_assignment
from grader.verify.expectation import find_problem
from grader.verify.exploring import account, with_gap
from grader.verify.fixtures import Fixture, fixtures_folder, read_fixtures, write_edited
from grader.verify.mutants import make_mutants
from grader.verify.mutation import Original, study, try_mutant
from grader.verify.outcome import Outcome, outcome_of
from grader.verify.pins import hold_to_pins, pin_of, store_pins
from grader.verify.printing import print_fates, print_outcomes, with_progress
from grader.verify.recordings import check_recording, recordings_folder
from grader.verify.references import check_reference
from grader.workers import run_all

T = TypeVar("T")
Jobs = dict[str, Callable[[], Outcome]]  # by name

_RANDOM_GAMES = 150  # in which an unnoticed mutant may show itself, for each part
_PACKAGE = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Request:
    accept: bool = False
    mutate: bool = False
    only: str = ""
    jobs: int | None = None
    seed: int = 0
    allow_uncontained: bool = False
    pin: bool = False


def chosen_assignments(name: str | None) -> list[Assignment]:
    if name is None and not Path("assignment.yaml").is_file():
        return [find_assignment(each) for each in bundled()]
    return [find_assignment(name or Path.cwd())]


def verify(assignments: Sequence[Assignment], request: Request) -> bool:
    """Print what is wrong, and return whether all is well."""
    for assignment in assignments:
        _check_spec(assignment, request)
    work = _mutate if request.mutate else _verify
    outcomes = [outcome for each in assignments for outcome in work(each, request)]
    if all(outcome.status == "absent" for outcome in outcomes):
        if request.only:
            raise UsageError(f"nothing to verify has `{request.only}` in its name")
        raise UsageError("there is nothing to verify; give a part a `reference` in assignment.yaml")
    return all(outcome.status != "failed" for outcome in outcomes)


def _check_spec(assignment: Assignment, request: Request) -> None:
    file = assignment.folder / "assignment.yaml"
    load_referee(assignment)
    if complaints := vacuous(assignment):
        raise SpecError("\n".join(complaints))
    for part in assignment.spec.parts:
        if part.reference and not (path := assignment.locate(part.reference).resolve()).exists():
            raise SpecError(f"{file}: the reference of `{part.id}`, {path}, does not exist")
    if _is_installed(assignment) and (request.accept or request.pin):
        flag = "--accept" if request.accept else "--pin"
        raise UsageError(f"{assignment.name} is installed; use {flag} on a copy of its own")
    named = assignment.spec.fixtures != "fixtures" and not _is_installed(assignment)
    if named and not request.accept and not fixtures_folder(assignment).is_dir():
        raise SpecError(f"{file}: the fixtures, {fixtures_folder(assignment)}, do not exist")


def _is_installed(assignment: Assignment) -> bool:
    return assignment.folder.resolve().is_relative_to(_PACKAGE)


def _verify(assignment: Assignment, request: Request) -> list[Outcome]:
    parts = [part for part in assignment.spec.parts if part.reference and not request.pin]
    recorded = request.accept or recordings_folder(assignment).is_dir()
    fixtures = read_fixtures(assignment)
    jobs: Jobs = {}
    for part in parts:
        jobs[f"reference {part.id}"] = partial(check_reference, assignment, part, request.seed)
    for part in parts if recorded else ():
        jobs[f"recording {part.id}"] = partial(check_recording, assignment, part, request.accept)
    for fixture in () if request.accept else fixtures:
        jobs[f"fixture {fixture.name}"] = partial(_check_fixture, assignment, fixture, request)
    wanted = [job for name, job in jobs.items() if request.only in name]
    explored = [each for each in account(assignment) if request.only in each.name]  # before forking
    outcomes = _run(wanted, assignment.name, request)
    if request.pin:
        outcomes = store_pins(assignment, outcomes, fixtures)
    elif request.seed == 0:
        outcomes = hold_to_pins(assignment, outcomes)
    outcomes += explored
    if not request.only:
        outcomes += _absent(assignment, recorded or not parts, bool(fixtures) or request.accept)
    print_outcomes(assignment.name, outcomes)
    return outcomes


def _absent(assignment: Assignment, recorded: bool, has_fixtures: bool) -> Iterator[Outcome]:
    """A new assignment lacks these, and that is no failure."""
    for part in assignment.spec.parts:
        if not part.reference:
            yield Outcome(f"reference {part.id}", "absent", "assignment.yaml names none")
    if _is_installed(assignment):
        yield Outcome("fixtures and recordings", "absent", "an installed grader comes without them")
        return
    if not recorded:
        yield Outcome(
            "recordings", "absent", "none yet; `--accept` stores what the references print"
        )
    if not has_fixtures:
        folder = fixtures_folder(assignment)
        message = f"none yet; put sample submissions in {folder}/correct and {folder}/faulty"
        yield Outcome("fixtures", "absent", message)


def _check_fixture(assignment: Assignment, fixture: Fixture, request: Request) -> Outcome:
    name = f"fixture {fixture.name}"
    options = Options(seed=request.seed, allow_uncontained=request.allow_uncontained)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "submission") if fixture.edits else fixture.path
        if fixture.edits:
            write_edited(fixture, path)
        try:
            report = grade(path, assignment, options)
        except SubmissionError as error:
            return Outcome(name, "failed", str(error))
    outcome = outcome_of(
        name, find_problem(report, fixture.expectation, assignment), report.programs
    )
    if not fixture.expectation.faulty:
        outcome = with_gap(outcome, report, assignment)
    why = (f"The case: {fixture.why}",) if fixture.why else ()
    pin = pin_of(report, assignment) if outcome.status == "passed" else ()
    return replace(outcome, details=(*why, *outcome.details), pin=pin)


def _mutate(assignment: Assignment, request: Request) -> list[Outcome]:
    """What goes unnoticed is for a person to weigh, so only a faulty reference is a failure."""
    parts = [part for part in assignment.spec.parts if part.reference]
    name, seed = assignment.name, request.seed
    outcomes = _run([partial(check_reference, assignment, p, seed) for p in parts], name, request)
    print_outcomes(name, outcomes)
    if not parts or any(outcome.status == "failed" for outcome in outcomes):
        return outcomes
    originals = _run(
        [partial(study, assignment, p, seed, _RANDOM_GAMES) for p in parts], name, request
    )
    users: dict[tuple[str, str], list[Original]] = {}
    for original in originals:
        for source in original.sources.items():
            users.setdefault(source, []).append(original)
    trials = [
        (mutant, partial(try_mutant, assignment, mutant, using, seed))
        for source, using in users.items()
        for mutant in make_mutants(*source)
        if request.only in f"{mutant.file}:{mutant.line}"
    ]
    if not trials:
        return []
    fates = _run([trial for _, trial in trials], f"{name}: changes", request)
    print_fates(name, [(mutant, fate) for (mutant, _), fate in zip(trials, fates, strict=True)])
    return outcomes


def _run(jobs: Sequence[Callable[[], T]], label: str, request: Request) -> list[T]:
    return list(with_progress(run_all(jobs, request.jobs), len(jobs), label))
