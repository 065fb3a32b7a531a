"""A report as a student may see it."""

from __future__ import annotations

from msgspec.structs import replace

from grader.result import Check, ProgramResult, Report


def without_hidden(report: Report) -> Report:
    """Drop the hidden checks, as if they had not been run. The score is not shown with this."""
    programs = (
        replace(program, checks=tuple(check for check in program.checks if not check.hidden))
        for program in report.programs
    )
    return replace(report, programs=tuple(programs))


def concealed(report: Report) -> Report:
    """Hidden checks keep their outcome and their price, so the score adds up, and nothing else."""
    return replace(report, programs=tuple(map(_concealed, report.programs)))


def _concealed(program: ProgramResult) -> ProgramResult:
    """Each is made anew, so that no field, now or added later, comes through unasked."""
    blanks = (
        Check(
            f"hidden-{n}",
            "",
            c.status,
            f"hidden check {n}",
            lost=c.lost,
            hidden=True,
            excused=c.excused,
        )
        for n, c in enumerate((check for check in program.checks if check.hidden), 1)
    )
    shown = (check for check in program.checks if not check.hidden)
    return replace(program, checks=(*shown, *blanks), deal="")


def first_to_fix(report: Report) -> tuple[ProgramResult, Check | None]:
    """The program that the student is working on, and its most basic failure, if it has one."""
    counted = [program for program in report.programs if program.counts]
    reached = max(program.cap for program in counted)
    ahead = [p for p in report.programs if p.part is None or p.cap > reached]
    for program in (*counted, *ahead):
        if failures := program.having("failed"):
            return program, failures[0]
    return counted[-1], None
