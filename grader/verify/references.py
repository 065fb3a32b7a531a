"""A part's reference solution: finding it, grading it, and having it ready to play."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from grader.build.toolchain import BuildFailure
from grader.grading import Options, built, grade_submission
from grader.intake.hints import HINTS_FILE, read_hints
from grader.intake.names import SOURCES
from grader.intake.submission import Submission
from grader.judge.finding import not_tested
from grader.judge.judgement import Judgement, classify, judge
from grader.judge.program import Program
from grader.judge.referee import Referee
from grader.judge.unjudged import needs_own_proof
from grader.reference import SETTINGS_FILE, read_reference
from grader.result import ProgramResult
from grader.spec.assignment import Assignment
from grader.spec.model import Part
from grader.verify.expectation import flaw, wrong_part
from grader.verify.outcome import Outcome, outcome_of

_ADVICE = "the referee must yield `passed` for a rule that holds"


def check_reference(assignment: Assignment, part: Part, seed: int) -> Outcome:
    """Graded like any submission, it must be taken for its part and earn the cap."""
    later = assignment.spec.parts[assignment.spec.parts.index(part) + 1 :]
    # One solution for several parts can only be taken for the last of them.
    forced = part.id if any(other.reference == part.reference for other in later) else None
    options = Options(part=forced, seed=seed, allow_uncontained=True)
    whole = read_reference(assignment, part)
    handed_in = _as_handed_in(whole, assignment)
    programs = grade_submission(handed_in, assignment, options).programs
    program = max(programs, key=lambda each: (each.part == part.id, each.score))
    problem = flaw(program) if program.part == part.id else wrong_part(program, part.id)
    if problem and (left := ", ".join(name for name in whole.files if name not in handed_in.files)):
        problem += f"; like a student's, it ran without {left}, which `provided` would supply"
    outcome = outcome_of(f"reference {part.id}", problem, [program])
    return outcome if problem else _check_all_judged(outcome, program, assignment, part)


def _as_handed_in(submission: Submission, assignment: Assignment) -> Submission:
    """Its code alone. Data that lies beside it would not lie beside a student's."""
    code = ("makefile", "gnumakefile", HINTS_FILE, SETTINGS_FILE, *SOURCES)
    endings = (*code, *(name.lower() for name in assignment.spec.build.required))
    files = {n: data for n, data in submission.files.items() if n.lower().endswith(endings)}
    return replace(submission, files=files)


def _check_all_judged(
    outcome: Outcome, program: ProgramResult, assignment: Assignment, part: Part
) -> Outcome:
    """A rule that not even the reference is seen to keep would give its points to anyone."""
    judged = [check.id for check in program.having("passed")]
    remarked = {remark.kind for remark in program.remarks}
    unjudged = {c.id: c.message for c in program.having("blocked") if c.id not in remarked}
    if priced := [name for name in unjudged if needs_own_proof(name, judged, assignment, part.id)]:
        message = f"points rest on {_listed(priced)}, which nothing judged; {_ADVICE}"
        return replace(outcome, status="failed", message=message)
    if forgotten := [name for name, why in unjudged.items() if why == not_tested(name).message]:
        return replace(outcome, message=f"nothing judged {_listed(forgotten)}; {_ADVICE}")
    return outcome


def _listed(rules: list[str]) -> str:
    return ", ".join(f"`{rule}`" for rule in rules)


@contextmanager
def program_of(
    submission: Submission, assignment: Assignment, part: Part, seed: int
) -> Iterator[Program | None]:
    """The submission's program for this part, built; None if it does not build."""
    hints = {**assignment.spec.hints, **read_hints(submission)}
    with built(submission, assignment, likeliest=part.id) as (sandbox, builds):
        build = next(builds)
        if isinstance(build, BuildFailure):
            yield None
        else:
            yield Program(build, sandbox, submission, assignment, seed, hints)


def judge_as(program: Program, referee: Referee, part: Part) -> Judgement:
    if referee.classify:  # a referee may build on what it learned while classifying
        classify(program, referee)
    return judge(program, referee, part.id)
