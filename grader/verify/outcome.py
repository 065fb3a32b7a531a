"""What verifying one thing came to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from grader.result import ProgramResult


@dataclass(frozen=True)
class Outcome:
    name: str  # as `--only` finds it
    status: Literal["passed", "failed", "accepted", "absent"]
    message: str = ""
    details: tuple[str, ...] = ()
    diff: tuple[str, ...] = ()
    pin: tuple[str, ...] = ()  # a fixture's whole result, if it got the verdict that it must


def outcome_of(name: str, problem: str | None, programs: Iterable[ProgramResult]) -> Outcome:
    """A failure comes with all that the grader held against these programs."""
    if problem is None:
        return Outcome(name, "passed")
    details = tuple(
        f"{program.files[0]}: {check.status} {check.id} ({check.topic}): {check.message}"
        for program in programs
        for check in program.checks
        if check.status in ("failed", "review") or check.lost
    )
    return Outcome(name, "failed", problem, details)
