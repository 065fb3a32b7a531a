"""Piped inputs, from the instructor's program that prints one for each seed."""

from __future__ import annotations

from collections.abc import Iterator

from grader.explore.reference import opened
from grader.intake.submission import read_submission
from grader.judge.endings import judge_endings
from grader.judge.program import Program
from grader.run.recording import Output
from grader.spec.assignment import Assignment
from grader.world.world import World


def piped_inputs(assignment: Assignment, count: int) -> Iterator[str]:
    """One for each seed from 1 up, so some may be alike. The maker is contained too."""
    assert assignment.spec.explore and assignment.spec.explore.piped
    maker = read_submission(
        assignment.locate(assignment.spec.explore.piped), assignment.spec.limits
    )
    with opened(maker, assignment, "") as holder:
        for seed in range(1, count + 1):
            yield _input(holder.program, seed)


def _input(maker: Program, seed: int) -> str:
    world = World.derive(0, ("input", seed))
    with maker.start(world, args=[str(seed)], stdin=b"", stderr_apart=True, probe=True) as play:
        game = play.finish()
    if game.ending.cut_short or game.ending.status:
        finding = next(judge_endings([game], maker.assignment.spec.limits))
        why = finding.message or f"It ended with status {game.ending.status}. {game.stderr[-200:]}"
        cause = f"`{maker.files[0]} {seed}` gave no input. {why.strip()}"
        raise maker.assignment.document.error(["explore", "piped"], cause)
    printed = b"".join(event.data for event in game.events if isinstance(event, Output))
    return printed.decode(errors="replace").replace("\r\n", "\n")  # the terminal adds each \r
