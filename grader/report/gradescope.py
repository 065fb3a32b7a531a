"""Gradescope's results.json. Students read all of it, so hidden checks show no details."""

from __future__ import annotations

import msgspec

from grader.report.plain import describe
from grader.report.students import concealed
from grader.result import Check, Points, ProgramResult, Report
from grader.text import count, inert

_UNSETTLED = {"blocked": "not tested", "review": "needs an instructor"}


def to_gradescope(report: Report) -> bytes:
    report = concealed(report)
    programs = sorted(report.programs, key=lambda program: not program.counts)
    tests = [
        _test(check, program, f"{number}.{position}")
        for number, program in enumerate(programs, 1)
        for position, check in enumerate(program.checks, 1)
    ]
    return message_results("\n".join(_summary(report, programs)), report.score, tests)


def message_results(
    output: str, score: Points | None = None, tests: list[dict[str, str]] | None = None
) -> bytes:
    """With no score, Gradescope takes the run as the autograder's failure."""
    results = {
        **({} if score is None else {"score": score, "tests": tests or []}),
        "output": output,
        "output_format": "text",  # the default would render a student's text as HTML
        "visibility": "visible",
        "stdout_visibility": "hidden",
    }
    return msgspec.json.format(msgspec.json.encode(results), indent=1) + b"\n"


def _summary(report: Report, programs: list[ProgramResult]) -> list[str]:
    lines = [f"{report.title}: {report.score} / {report.max_score}"]
    if report.needs_review:
        lines.append("This score is provisional: an instructor needs to look at it.")
    if report.late_penalty:
        lines.append(f"{count(report.days_late, 'day')} late: −{report.late_penalty}")
    for program in programs:
        outcome = f"{program.title}, {program.score} of {program.cap}" if program.part else "0"
        counts = " (counts)" if program.counts and len(programs) > 1 else ""
        lines.append(f"{inert(program.files[0])}: {outcome}{counts}")
        lines += [f"Remark: {remark.message}" for remark in program.remarks]
    return lines + [f"Note: {inert(note)}" for note in report.notes]


def _test(check: Check, program: ProgramResult, number: str) -> dict[str, str]:
    asides = filter(None, (_UNSETTLED.get(check.status), check.lost and f"−{check.lost}"))
    name = f"{inert(program.files[0])}: {check.title}" + "".join(f" ({a})" for a in asides)
    test = {"name": name, "number": number, "output": describe(check), "output_format": "text"}
    if check.status in ("passed", "failed"):
        test["status"] = check.status
    return test | {"visibility": "visible"}
