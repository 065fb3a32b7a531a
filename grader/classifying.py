"""Which part each of a submission's programs is judged as."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from grader.build.toolchain import Build, BuildFailure, Executable
from grader.intake.hints import HINTS_FILE, read_hints
from grader.intake.names import named_for
from grader.intake.submission import Submission
from grader.judge.judgement import Judgement, classify, judge, judge_build
from grader.judge.program import Program
from grader.judge.referee import Referee, load_referee, referee_module
from grader.options import Options
from grader.sandbox.sandbox import Sandbox
from grader.score.program import score_program
from grader.spec.assignment import Assignment


def whole_referee(assignment: Assignment) -> Referee:
    """With judging from the reference, where the spec asks for that. The first call explores."""
    referee = load_referee(assignment)
    if not assignment.explored:
        return referee
    from grader.explore.judging import with_explored

    return with_explored(referee, assignment)


def judge_builds(
    builds: Iterator[Build],
    sandbox: Sandbox,
    submission: Submission,
    assignment: Assignment,
    options: Options,
) -> list[Judgement]:
    """Every program as the part that it is; or, given a part, the nearest program as that part."""
    referee = whole_referee(assignment)

    def judge_all(builds: Iterable[Build], own_hints: Mapping[str, str]) -> list[Judgement]:
        def program_of(executable: Executable) -> Program:
            hints = {**assignment.spec.hints, **own_hints, **options.hints}
            return Program(executable, sandbox, submission, assignment, options.seed, hints)

        if options.part:
            part = assignment.part(options.part).id
            return [_as_part(builds, program_of, referee, assignment, part)]
        return _as_themselves(builds, program_of, referee, assignment)

    own_hints = read_hints(submission)
    if not own_hints or not referee_module(assignment):
        return judge_all(builds, {})
    finished = list(builds)
    plain = {judgement.files: judgement for judgement in judge_all(finished, {})}
    return [_doubting_hints(each, plain.get(each.files)) for each in judge_all(finished, own_hints)]


def _doubting_hints(hinted: Judgement, plain: Judgement | None) -> Judgement:
    """A student's hints may settle what was not understood. They cannot take a fault away."""
    verdicts = dict(hinted.verdicts)
    for name, before in plain.verdicts.items() if plain else ():
        if before.status == "failed" and name in verdicts and verdicts[name].status != "failed":
            message = f"This holds only if {HINTS_FILE} is right. Without it: {before.message}"
            verdicts[name] = replace(before, status="review", message=message)
    return replace(hinted, verdicts=verdicts)


def _as_themselves(
    builds: Iterable[Build],
    program_of: Callable[[Executable], Program],
    referee: Referee,
    assignment: Assignment,
) -> list[Judgement]:
    judgements: dict[int, Judgement] = {}
    undecided: dict[int, tuple[Program, tuple[str, ...]]] = {}
    for index, build in enumerate(builds):
        if isinstance(build, BuildFailure):
            judgements[index] = judge_build(build)
        elif not referee.classify:
            tries = [judge(program_of(build), referee, part.id) for part in assignment.spec.parts]
            judgements[index] = max(tries, key=lambda judgement: _fit(judgement, assignment))
        elif len(parts := classify(program := program_of(build), referee)) > 1:
            undecided[index] = program, parts
        else:
            judgements[index] = judge(program, referee, parts[0] if parts else None)
    handed_in = {judgement.part for judgement in judgements.values()}
    for index, (program, (extra, alone, *_)) in undecided.items():
        part = extra if assignment.part(extra).requires in handed_in else alone
        judgements[index] = judge(program, referee, part)
    return [judgements[index] for index in sorted(judgements)]


def _fit(judgement: Judgement, assignment: Assignment) -> tuple[float, int, bool]:
    """Without a `classify`, a program is the part at which it does best."""
    result = score_program(judgement, assignment)
    return result.score, -len(result.having("failed")), named_for(result.files[0], result.part)


def _as_part(
    builds: Iterable[Build],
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
        own = classify(program, referee) if referee.classify else (part,)
        if part in own:
            judgement = judge(program, referee, part)
            result = score_program(judgement, assignment)
            if named or (judgement.part and not result.having("failed")):
                return judgement
            distance = 0.4 - 0.4 * result.score / assignment.part(part).cap
            candidates.append((distance, partial(_already, judgement)))
        else:
            distance = abs(ids.index(own[0]) - ids.index(part)) if own else len(ids)
            distance = 0.6 if named else distance
            candidates.append((distance, partial(judge, program, referee, part if own else None)))
    return min(candidates, key=lambda candidate: candidate[0])[1]()


def _already(judgement: Judgement) -> Judgement:
    return judgement
