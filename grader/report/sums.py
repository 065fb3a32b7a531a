"""How a score is made, as rows that add up to it on sight."""

from __future__ import annotations

from dataclasses import dataclass, field

from grader.report.feedback import Feedback, Marks
from grader.result import Check, Points, ProgramResult, Report, points
from grader.text import count, inert

_ROUNDING = 0.1
_UNEARNED = {"review": "the grader could not tell", "blocked": "never seen to work"}


@dataclass(frozen=True)
class Row:
    label: str
    amount: Points
    detail: str = ""
    inner: bool = False  # it belongs to the row above
    instructor: bool = False
    check: tuple[ProgramResult, Check] | None = None


@dataclass
class _Sum:
    rows: list[Row] = field(default_factory=list)

    @property
    def total(self) -> Points:
        return points(sum(row.amount for row in self.rows))

    def reach(self, total: float, label: str, inner: bool = False) -> None:
        """Name whatever lies between the rows so far and this total."""
        if gap := points(total - self.total):
            self.rows.append(Row("Rounding" if abs(gap) < _ROUNDING else label, gap, inner=inner))


def sum_rows(report: Report, feedback: Feedback) -> list[Row]:
    if feedback.score is None:
        return []
    marks, made = feedback.marks, _Sum()
    counted = sorted((p for p in report.programs if p.counts), key=lambda program: program.cap)
    for program in counted:
        _add_program(made, program, counted[0], marks)
    if counted:
        earned = report.score + report.late_penalty
        made.reach(earned, "Extra credit counts only beside the part that it builds on")
    else:
        made.rows.append(Row("No program was graded", 0))
    if report.days_late or marks.days_late is not None or marks.extension:
        made.rows.append(_lateness(report, feedback))
    before = made.total
    made.rows += [Row(item.title, item.points, item.hint, instructor=True) for item in marks.items]
    made.reach(before + (marks.rubric or 0), "The rubric stops at its limit")
    if marks.style is not None:
        made.rows.append(Row("Style mark", marks.style, instructor=True))
    made.reach(max(0, made.total), "A score stops at 0")
    if marks.score is not None:
        label = f"Set to {marks.score}, in place of {made.total}"
        made.rows.append(Row(label, points(marks.score - made.total), instructor=True))
    made.reach(feedback.score, "Rounding")
    return made.rows


def _add_program(made: _Sum, program: ProgramResult, first: ProgramResult, marks: Marks) -> None:
    name, before = inert(program.files[0]), made.total
    base = 0 if program is first else first.cap
    label = f"`{name}` as {program.title}" if program.part else f"`{name}` reaches no part"
    made.rows.append(Row(label, points(program.cap - base), f"{program.cap} in all" * bool(base)))
    waivers = [waiver for waiver in marks.waivers if waiver.program == program.files[0]]
    for check in program.checks:
        if check.lost or (not program.part and check.status == "failed"):
            settled = any(waiver.check == check.id for waiver in waivers)
            detail = "" if settled else _UNEARNED.get(check.status, "")
            made.rows.append(Row(check.title, -check.lost, detail, True, check=(program, check)))
    for waiver in waivers:
        verb = f"Priced at {waiver.now}" if waiver.now else "Waived"
        amount = points(waiver.was - waiver.now)
        made.rows.append(Row(f"{verb}: {waiver.title}", amount, waiver.reason, True, True))
    floor = "Extra credit takes nothing away" if base else "A program’s score stops at 0"
    made.reach(before + max(0, program.score - base), floor, inner=True)


def _lateness(report: Report, feedback: Feedback) -> Row:
    marks = feedback.marks
    label = f"{count(report.days_late, 'day')} late" if report.days_late else "On time"
    facts = {"due": feedback.due, "handed in": feedback.handed_in, "extension:": marks.extension}
    detail = "; ".join(f"{name} {value}" for name, value in facts.items() if value)
    by_hand = marks.days_late is not None or bool(marks.extension)
    return Row(label, -report.late_penalty, detail, instructor=by_hand)
