"""Each fixture's score and the status of each of its rules, as they were last accepted.

A fixture's verdict says what must be so. Its pin says all that is so, and thus shows what else a
change to a referee has moved.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from grader.result import Report
from grader.spec.assignment import Assignment
from grader.spec.document import Document
from grader.verify.fixtures import Fixture, fixtures_folder
from grader.verify.outcome import Outcome
from grader.verify.recordings import compare_outputs
from grader.verify.storing import write_yaml

_FORMAT = 1
_HEADING = "# Written by `grader verify --pin`. A rule of the part that is not named has passed.\n"


class _Pins(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    fixtures: dict[str, str]


def pin_of(report: Report, assignment: Assignment) -> tuple[str, ...]:
    lines = [f"score {report.score}" + ", to review" * report.needs_review]
    for program in report.programs:
        lines.append(f"{program.files[0]}: {program.part or 'no part'}, {program.score}")
        statuses = dict.fromkeys(assignment.rules.get(program.part or "", ()), "unjudged")
        statuses |= {check.id: check.status for check in program.checks}
        for status in ("failed", "review", "blocked", "unjudged"):
            if rules := [rule for rule in statuses if statuses[rule] == status]:
                lines.append(f"  {status}: {' '.join(rules)}")
    return tuple(lines)


def hold_to_pins(assignment: Assignment, outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Fail each fixture that has moved. An assignment need not have pins."""
    pins = _read(assignment)
    message = "its result is not the pinned one; if that is meant, use `--pin`"
    return [
        replace(outcome, status="failed", message=message, diff=diff)
        if pins and (diff := _difference(outcome, pins))
        else outcome
        for outcome in outcomes
    ]


def store_pins(
    assignment: Assignment, outcomes: Sequence[Outcome], fixtures: Sequence[Fixture]
) -> list[Outcome]:
    """Pin those fixtures that got their verdict, and keep the pins of the rest."""
    old = _read(assignment)
    new = old | {_name(each): "\n".join(each.pin) + "\n" for each in outcomes if each.pin}
    if new := {fixture.name: new[fixture.name] for fixture in fixtures if fixture.name in new}:
        write_yaml(_file(assignment), _HEADING, _Pins(_FORMAT, new))
    return [
        replace(outcome, status="accepted", message="pinned anew", details=(), diff=diff)
        if _name(outcome) in old and (diff := _difference(outcome, old))
        else outcome
        for outcome in outcomes
    ]


def _difference(outcome: Outcome, pins: dict[str, str]) -> tuple[str, ...]:
    pinned = pins.get(_name(outcome), "").splitlines()
    return tuple(compare_outputs(pinned, outcome.pin, ("pinned", "now"))) if outcome.pin else ()


def _name(outcome: Outcome) -> str:
    return outcome.name.removeprefix("fixture ")


def _file(assignment: Assignment) -> Path:
    return fixtures_folder(assignment) / "pins.yaml"


def _read(assignment: Assignment) -> dict[str, str]:
    file = _file(assignment)
    return Document.read(file).convert(_Pins).fixtures if file.is_file() else {}
