"""A part's reference solution: finding it, grading it, and having it ready to play."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from grader.build.toolchain import BuildFailure
from grader.grading import Options, built, grade_submission
from grader.intake.hints import read_hints
from grader.intake.submission import Submission
from grader.judge.judgement import Judgement, classify, judge
from grader.judge.program import Program
from grader.judge.referee import Referee
from grader.reference import read_reference
from grader.spec.assignment import Assignment
from grader.spec.model import Part
from grader.verify.expectation import flaw, wrong_part
from grader.verify.outcome import Outcome, outcome_of


def check_reference(assignment: Assignment, part: Part, seed: int) -> Outcome:
    """Graded like any submission, it must be taken for its part and earn the cap."""
    later = assignment.spec.parts[assignment.spec.parts.index(part) + 1 :]
    # One solution for several parts can only be taken for the last of them.
    forced = part.id if any(other.reference == part.reference for other in later) else None
    options = Options(part=forced, seed=seed, allow_uncontained=True)
    programs = grade_submission(read_reference(assignment, part), assignment, options).programs
    program = max(programs, key=lambda each: (each.part == part.id, each.score))
    problem = flaw(program) if program.part == part.id else wrong_part(program, part.id)
    return outcome_of(f"reference {part.id}", problem, [program])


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
