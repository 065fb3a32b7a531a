"""A report with the checks that a marker waived or repriced."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from grader.classroom.marks import Price
from grader.classroom.outcome import Question
from grader.classroom.scheme import Scheme
from grader.report.feedback import Waiver
from grader.report.students import concealed
from grader.result import Check, ProgramResult, Report, points

Prices = Mapping[tuple[str | None, str], float]  # by part and check


def repriced(report: Report, prices: Sequence[Price], scheme: Scheme) -> Report:
    """A waived check counts as passed, so a waiver can also unlock the extra credit."""
    lost: Prices = {(p.part, p.check): p.lost for p in prices if p.lost is not None}
    programs = [_with_prices(program, lost) for program in report.programs]
    if programs == list(report.programs):
        return report
    # Whatever the report says beyond the scoring of its programs stays as it is.
    before, after = scheme.score(report.programs), scheme.score(programs)
    return replace(
        report,
        score=after.score,
        programs=after.programs,
        notes=(*after.notes, *(note for note in report.notes if note not in before.notes)),
        needs_review=after.needs_review or (report.needs_review and not before.needs_review),
    )


def waivers(report: Report, prices: Sequence[Price]) -> Iterator[Waiver]:
    """Those that still bear on a check. A hidden one goes by the name that students see."""
    decided = {(price.part, price.check): price for price in prices}
    for program, shown in zip(report.programs, concealed(report).programs, strict=True):
        hidden = [check.id for check in program.checks if check.hidden]
        blanks = dict(zip(hidden, (check for check in shown.checks if check.hidden), strict=True))
        for check in filter(is_open, program.checks):
            price = decided.get((program.part or "", check.id))
            if price and price.lost is not None:
                named, was, now = blanks.get(check.id, check), check.lost, points(price.lost)
                yield Waiver(program.files[0], named.id, named.title, was, now, price.reason)


def doubts(report: Report, scheme: Scheme) -> list[Question]:
    """Every reason why the grader wants a person."""
    if not report.needs_review:
        return []
    open_ = [(p, c) for p in report.programs if p.counts for c in p.having("review")]
    questions = [Question(doubt_about(check)) for _, check in open_]
    waived = [Price(program.part or "", check.id, 0) for program, check in open_]
    if repriced(report, waived, scheme).needs_review and (report.notes or not questions):
        text = " ".join(report.notes) or "The grader could not judge all of it."
        questions.append(Question(text, text))
    return questions


def doubt_about(check: Check) -> str:
    return check.message or f"Not judged: {check.title}."


def is_open(check: Check) -> bool:
    """Whether there is anything to waive."""
    return check.status in ("failed", "review") or bool(check.lost)


def _with_prices(program: ProgramResult, lost: Prices) -> ProgramResult:
    checks = tuple(
        replace(check, lost=points(price), status="failed" if price else "passed")
        if (price := lost.get((program.part, check.id))) is not None and is_open(check)
        else check
        for check in program.checks
    )
    if checks == program.checks:
        return program
    score = points(max(0, program.cap - sum(check.lost for check in checks)))
    return replace(program, checks=checks, score=score)
