"""`grader play`: a person plays a part's reference solution."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.build.toolchain import BuildFailure
from grader.errors import UsageError
from grader.grading import built
from grader.intake.submission import read_submission
from grader.interactive.live import mishap, play_live
from grader.interactive.terminal import Keyboard, attended, say
from grader.judge.game import Setup
from grader.judge.program import Program
from grader.reference import read_reference
from grader.spec.assignment import Assignment
from grader.spec.model import Part

_SEEDS = 100_000  # short enough to read out


def play_reference(assignment: Assignment, part_name: str | None, seed: int | None) -> None:
    part = chosen_part(assignment, part_name)
    chosen = secrets.randbelow(_SEEDS) if seed is None else seed
    with solution(assignment, part, seed=chosen) as program:
        game = play_live(program, Setup(program.world("play")), Keyboard(), ends_input=attended())
    if problem := mishap(program, game):
        raise UsageError(problem)
    if seed is None and game.randomness.draws:
        say(f"For the same game again, add --seed {chosen}")


def chosen_part(assignment: Assignment, name: str | None) -> Part:
    return assignment.part(name) if name else assignment.ladder[-1]


@contextmanager
def solution(
    assignment: Assignment, part: Part, path: Path | None = None, seed: int = 0
) -> Iterator[Program]:
    """The instructor's program for a part, built: the one at `path`, or else the reference."""
    limits = assignment.spec.limits
    submission = read_submission(path, limits) if path else read_reference(assignment, part)
    with built(submission, assignment, likeliest=part.id) as (sandbox, builds):
        build = next(builds)
        if isinstance(build, BuildFailure):
            raise UsageError(f"{build.files[0]} does not build. {build.message}")
        if others := [other.files[0] for other in builds]:
            say(f"Running {build.files[0]}, and not {', '.join(others)}.")
        yield Program(build, sandbox, submission, assignment, seed, assignment.spec.hints)
