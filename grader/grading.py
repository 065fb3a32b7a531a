"""The pipeline: intake → build → run → screens → judge → score. Reports show its result."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader.build.programs import building, find_programs, prepare
from grader.build.toolchain import BuildFailure, Executable
from grader.intake.hints import read_hints
from grader.intake.submission import Submission, read_submission
from grader.judge.judgement import Judgement, classify, judge, judge_build
from grader.judge.program import Program
from grader.judge.referee import Referee, load_referee
from grader.result import Report
from grader.sandbox.sandbox import Sandbox, require_closed_off
from grader.score.program import score_program
from grader.score.submission import score_submission, with_lateness
from grader.spec.assignment import Assignment

Build = Executable | BuildFailure


@dataclass(frozen=True)
class Options:
    part: str | None = None
    days_late: int = 0
    seed: int = 0
    hints: Mapping[str, str] = field(default_factory=dict)  # the instructor's, which win
    allow_uncontained: bool = False


def grade(path: Path, assignment: Assignment, options: Options) -> Report:
    return grade_submission(read_submission(path, assignment.spec.limits), assignment, options)


def grade_submission(submission: Submission, assignment: Assignment, options: Options) -> Report:
    part = assignment.part(options.part).id if options.part else None
    with built(submission, assignment, likeliest=part) as (sandbox, builds):
        if not options.allow_uncontained:
            require_closed_off(sandbox)
        judgements = judge_builds(builds, sandbox, submission, assignment, options)
    programs = [score_program(judgement, assignment) for judgement in judgements]
    report = score_submission(programs, assignment, one_part=part is not None)
    notes = (*report.notes, *submission.notes)
    report = replace(report, seed=options.seed, layers=sandbox.layers, notes=notes)
    return with_lateness(report, assignment, options.days_late)


@contextmanager
def built(
    submission: Submission,
    assignment: Assignment,
    likeliest: str | None = None,
    debug: bool = False,
) -> Iterator[tuple[Sandbox, Iterator[Build]]]:
    """The submission's programs in their sandbox. Those named for `likeliest` come first."""
    limits = assignment.spec.limits
    plan = find_programs(submission, assignment.spec.languages, limits)
    plan.sort(key=lambda step: not _named_for(step[1], likeliest))
    with (
        Sandbox(limits, prepare(plan, submission), [assignment.folder]) as sandbox,
        building(plan, submission, sandbox, debug) as builds,
    ):
        yield sandbox, builds


def judge_builds(
    builds: Iterator[Build],
    sandbox: Sandbox,
    submission: Submission,
    assignment: Assignment,
    options: Options,
) -> list[Judgement]:
    """Every program as the part that it is; or, given a part, the nearest program as that part."""
    referee = load_referee(assignment)
    hints = {**assignment.spec.hints, **read_hints(submission), **options.hints}

    def program_of(executable: Executable) -> Program:
        return Program(executable, sandbox, submission, assignment, options.seed, hints)

    if options.part:
        return [_as_part(builds, program_of, referee, assignment, assignment.part(options.part).id)]
    return [
        judge_build(build)
        if isinstance(build, BuildFailure)
        else _as_itself(build, program_of, referee, assignment)
        for build in builds
    ]


def _named_for(file: str, part: str | None) -> bool:
    stem = re.sub(r"[\W_]", "", Path(file).stem.lower())
    return part is not None and re.sub(r"[\W_]", "", part.lower()) in stem


def _as_itself(
    executable: Executable,
    program_of: Callable[[Executable], Program],
    referee: Referee,
    assignment: Assignment,
) -> Judgement:
    if referee.classify:
        program = program_of(executable)
        return judge(program, referee, classify(program, referee))
    tries = [judge(program_of(executable), referee, part.id) for part in assignment.spec.parts]
    return max(tries, key=lambda judgement: _fit(judgement, assignment))


def _fit(judgement: Judgement, assignment: Assignment) -> tuple[float, int, bool]:
    """Without a `classify`, a program is the part at which it does best."""
    result = score_program(judgement, assignment)
    return result.score, -len(result.having("failed")), _named_for(result.files[0], result.part)


def _as_part(
    builds: Iterator[Build],
    program_of: Callable[[Executable], Program],
    referee: Referee,
    assignment: Assignment,
    part: str,
) -> Judgement:
    ids = [each.id for each in assignment.spec.parts]
    candidates: list[tuple[float, Callable[[], Judgement]]] = []
    for build in builds:
        named = _named_for(build.files[0], part)
        if isinstance(build, BuildFailure):
            candidates.append((0.5 if named else len(ids), partial(judge_build, build)))
            continue
        program = program_of(build)
        own = classify(program, referee) if referee.classify else part
        if own == part:
            judgement = judge(program, referee, part)
            result = score_program(judgement, assignment)
            if named or (judgement.part and not result.having("failed")):
                return judgement
            distance = 0.4 - 0.4 * result.score / assignment.part(part).cap
            candidates.append((distance, partial(_already, judgement)))
        else:
            distance = abs(ids.index(own) - ids.index(part)) if own else len(ids)
            distance = 0.6 if named else distance
            candidates.append((distance, partial(judge, program, referee, own and part)))
    return min(candidates, key=lambda candidate: candidate[0])[1]()


def _already(judgement: Judgement) -> Judgement:
    return judgement
