"""A submission's score: its best program's, then extra credit, then lateness."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from grader.result import ProgramResult, Report, points
from grader.score.late import late_penalty
from grader.spec.assignment import Assignment

_FATAL_TOPICS = ("build", "crash", "hang")


@dataclass(frozen=True)
class _Total:
    score: float
    counted: tuple[ProgramResult, ...]
    notes: tuple[str, ...] = ()
    needs_review: bool = False


def score_submission(
    programs: Sequence[ProgramResult], assignment: Assignment, one_part: bool = False
) -> Report:
    """With `one_part`, the single program is all that was asked about, even as extra credit."""
    total = _Total(programs[0].score, (programs[0],)) if one_part else _total(programs, assignment)
    return Report(
        assignment=assignment.name,
        title=assignment.spec.title or assignment.name,
        score=points(total.score),
        max_score=points(assignment.max_score),
        needs_review=total.needs_review or any(p.having("review") for p in total.counted),
        notes=total.notes,
        programs=tuple(replace(p, counts=any(p is c for c in total.counted)) for p in programs),
    )


def with_lateness(report: Report, assignment: Assignment, days: int) -> Report:
    """The same report for another number of days late."""
    earned = report.score + report.late_penalty
    penalty = min(earned, late_penalty(assignment.spec.late, days))
    return replace(
        report, score=points(earned - penalty), late_penalty=points(penalty), days_late=days
    )


def _best(programs: Sequence[ProgramResult]) -> ProgramResult:
    return max(
        programs, key=lambda p: (p.score, -len(p.having("failed")), -len(p.having("review")))
    )


def _total(programs: Sequence[ProgramResult], assignment: Assignment) -> _Total:
    extra_parts = [part for part in assignment.spec.parts if part.requires]
    regular = [p for p in programs if all(p.part != part.id for part in extra_parts)]
    counted = [_best(regular)] if regular else []
    score = counted[0].score if regular else 0.0
    notes, needs_review = [], False
    for part in extra_parts:
        if not (attempts := [p for p in programs if p.part == part.id]):
            continue
        extra, base = _best(attempts), assignment.part(part.requires or "")
        name = base.title or base.id
        bases = [p for p in regular if p.part == base.id]
        # A program that breaks early cannot be classified, and may well be the missing part.
        broken = any(c.topic in _FATAL_TOPICS for p in regular for c in p.having("failed"))
        if any(p.score == base.cap and not p.having("failed") for p in bases):
            score += max(0, extra.score - base.cap)
            counted.append(extra)
        elif bases or broken:
            notes.append(f"{extra.files[0]} is extra credit: it counts beside a flawless {name}.")
        else:
            notes.append(f"{extra.files[0]} is extra credit, but no {name} was handed in with it.")
            score, needs_review = max(score, min(extra.score, base.cap)), True
            counted.append(extra)
    return _Total(score, tuple(counted), tuple(notes), needs_review)
