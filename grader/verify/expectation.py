"""Holding a report against the verdict that was expected of it."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.result import ProgramResult, Report
from grader.spec.assignment import Assignment


@dataclass(frozen=True)
class Expectation:
    """With nothing set: a correct program, of whichever part."""

    score: float | None = None
    part: str | None = None
    review: bool = False
    faulty: bool = False
    topics: tuple[str, ...] = ()  # under which the fault may be charged
    rule: str | None = None
    below: float | None = None  # what it scores without the fault
    edited: tuple[str, ...] = ()  # the files that hold the fault


def find_problem(report: Report, expected: Expectation, assignment: Assignment) -> str | None:
    """How the report falls short of the expectation, if it does."""
    if report.needs_review != expected.review:
        return "it is sent to review" if report.needs_review else "it is not sent to review"
    if expected.score is not None and report.score != expected.score:
        return f"it scores {report.score}, not {expected.score:g}"
    counted = [program for program in report.programs if program.counts]
    if expected.faulty:
        return _wrong_charge(report, counted, expected)
    caps = [part.cap for part in assignment.spec.parts]
    if expected.review or expected.score not in (None, *caps):
        return None
    if expected.part and counted[-1].part != expected.part:
        return wrong_part(counted[-1], expected.part)
    return next(filter(None, map(flaw, counted)), None)


def wrong_part(program: ProgramResult, part: str) -> str:
    return f"it is taken for {program.part or 'no part'}, not {part}"


def flaw(program: ProgramResult) -> str | None:
    """What keeps a program from counting as correct."""
    if program.score != program.cap or program.part is None:
        return f"it scores {program.score}" + f", not {program.cap}" * bool(program.part)
    if program.having("failed"):
        return "it fails a check"
    return "it is sent to review" if program.having("review") else None


def _wrong_charge(
    report: Report, counted: list[ProgramResult], expected: Expectation
) -> str | None:
    edited = {PurePosixPath(file).name for file in expected.edited}
    blamed = [p for p in report.programs if edited & {PurePosixPath(f).name for f in p.files}]
    blamed = blamed or counted
    if expected.below is None:
        loses = any(program.part is None or program.score < program.cap for program in blamed)
    else:
        loses = report.score < expected.below
    if not loses:
        return f"the fault costs nothing: it scores {report.score}"
    failures = [check for program in blamed for check in program.having("failed")]
    if expected.rule and all(check.id != expected.rule for check in failures):
        return f"it does not fail {expected.rule}"
    charged = sorted({check.topic for check in failures})
    if expected.topics and not (charged and set(charged) <= set(expected.topics)):
        wanted = " or ".join(expected.topics)
        return f"it is charged under {' and '.join(charged) or 'no topic'}, not under {wanted}"
    return None
