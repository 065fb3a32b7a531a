"""The pipeline: intake → build → run → screens → judge → score. Reports show its result."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from grader.build.programs import building, other_languages, plan_builds, prepare
from grader.build.toolchain import Build
from grader.intake.hints import HINTS_FILE, read_hints
from grader.intake.names import named_for
from grader.intake.submission import Submission, read_submission
from grader.options import Options as Options
from grader.result import Report
from grader.sandbox.sandbox import Sandbox, require_closed_off
from grader.spec.assignment import Assignment
from grader.text import inert


def grade(path: Path, assignment: Assignment, options: Options) -> Report:
    return grade_submission(read_submission(path, assignment.spec.limits), assignment, options)


def grade_submission(
    submission: Submission,
    assignment: Assignment,
    options: Options,
    meanwhile: Callable[[], object] = lambda: None,
) -> Report:
    """`meanwhile` is called while the compiler runs, which is time enough for slow imports."""
    part = assignment.part(options.part).id if options.part else None
    allowed, guarded = options.allow_uncontained, options.guarded
    with built(submission, assignment, part, allowed, guarded=guarded) as (sandbox, builds):
        from grader.classifying import judge_builds
        from grader.score.program import score_program
        from grader.score.submission import score_submission, with_lateness

        meanwhile()
        judgements = judge_builds(builds, sandbox, submission, assignment, options)
    programs = [score_program(judgement, assignment) for judgement in judgements]
    report = score_submission(programs, assignment, one_part=part is not None)
    report = replace(report, seed=options.seed, layers=sandbox.layers)
    return with_lateness(_with_notes(report, submission, assignment), assignment, options.days_late)


def _with_notes(report: Report, submission: Submission, assignment: Assignment) -> Report:
    """What a person should know of the files, apart from the programs."""
    notes = [*submission.notes, *other_languages(submission, assignment.spec.languages)]
    hints = {inert(name, 80): inert(text) for name, text in read_hints(submission).items()}
    if hints:
        notes.append(f"{HINTS_FILE} says: " + "; ".join(map(": ".join, hints.items())))
    return replace(
        report,
        notes=(*report.notes, *notes),
        student_hints=hints,
        needs_review=report.needs_review or submission.incomplete,
    )


@contextmanager
def built(
    submission: Submission,
    assignment: Assignment,
    likeliest: str | None = None,
    allow_uncontained: bool = True,
    debug: bool = False,
    flags: Sequence[str] = (),
    guarded: tuple[Path, ...] = (),
) -> Iterator[tuple[Sandbox, Iterator[Build]]]:
    """The submission's programs in their sandbox. Those named for `likeliest` come first."""
    limits = assignment.spec.limits
    plan = plan_builds(submission, assignment, debug, flags)
    plan.sort(key=lambda step: not named_for(step.main, likeliest))
    with Sandbox(limits, prepare(plan), assignment.folders) as sandbox:
        if not allow_uncontained:
            require_closed_off(sandbox, guarded)
        with building(plan, sandbox) as builds:
            yield sandbox, builds
