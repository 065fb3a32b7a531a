"""Which part each of a submission's programs is judged as."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from grader.build.toolchain import Build, BuildFailure, Executable
from grader.intake.hints import read_hints
from grader.intake.names import named_for
from grader.intake.submission import Submission
from grader.judge.judgement import Judgement, classify, judge, judge_build
from grader.judge.program import Program
from grader.judge.referee import Referee, load_referee
from grader.options import Options
from grader.sandbox.sandbox import Sandbox
from grader.score.program import score_program
from grader.spec.assignment import Assignment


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
    return result.score, -len(result.having("failed")), named_for(result.files[0], result.part)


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
        named = named_for(build.files[0], part)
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
