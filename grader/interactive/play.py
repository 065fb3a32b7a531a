"""`grader play`: a person plays a part's reference solution."""

from __future__ import annotations

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.build.toolchain import BuildFailure
from grader.errors import UsageError
from grader.grading import built
from grader.intake.submission import read_submission
from grader.interactive.describing import given, left_behind
from grader.interactive.live import mishap, play_live
from grader.interactive.terminal import Keyboard, attended, say
from grader.judge.game import Setup
from grader.judge.program import Program
from grader.reference import read_reference
from grader.run.recording import END_OF_INPUT
from grader.spec.assignment import Assignment
from grader.spec.document import suggest
from grader.spec.model import Part
from grader.spec.transcript import Transcript

_SEEDS = 100_000  # short enough to read out


def play_reference(
    assignment: Assignment, part_name: str | None, seed: int | None, like: str | None = None
) -> None:
    """`like` names a transcript, whose arguments, files, piped input and driver the game gets."""
    part = chosen_part(assignment, part_name)
    transcripts = {transcript.name: transcript for transcript in assignment.transcripts[part.id]}
    if like is not None and like not in transcripts:
        raise UsageError(f"`{part.id}` has no transcript `{like}`; {suggest(like, transcripts)}")
    explore = assignment.spec.explore
    piped = (explore and explore.piped) or any(t.stdin is not None for t in transcripts.values())
    ends_input = bool(piped) or any(END_OF_INPUT in t.typed for t in transcripts.values())
    chosen = secrets.randbelow(_SEEDS) if seed is None else seed
    with solution(assignment, part, seed=chosen) as program:
        if like is not None:
            setup = _setup_of(transcripts[like], program)
            say(*given(setup))
        else:
            stdin = sys.stdin.buffer.read() if piped and sys.stdin and not attended() else None
            setup = Setup(program.world("play"), stdin=stdin)
        if setup.driver is None and program.executable.failure:
            raise UsageError("the reference runs only under a driver; name one with --transcript")
        game = play_live(program, setup, Keyboard(), ends_input)
    say(*left_behind(game))
    if problem := mishap(program, game):
        if like is None or not transcripts[like].raises:
            raise UsageError(problem)
        say(problem)
    if seed is None and game.randomness.draws:
        say(f"For the same game again, add --seed {chosen}")


def _setup_of(transcript: Transcript, program: Program) -> Setup:
    if transcript.call or transcript.test:
        raise UsageError(f"`{transcript.name}` calls a function, so there is no game to play")
    return Setup(
        program.world("play", transcript.draws),
        transcript.args,
        transcript.files,
        stdin=transcript.stdin,
        stderr_apart=transcript.stderr is not None,
        collect=tuple(transcript.writes),
        driver=transcript.driver,
    )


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
