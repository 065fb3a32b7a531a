"""What `verify` says of judging from the reference: what the games reach, and what they do not."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from grader.explore.exploration import Gap
from grader.explore.store import prepare
from grader.result import Report
from grader.spec.assignment import Assignment
from grader.spec.explore_rules import with_explore_rules
from grader.text import count
from grader.verify.outcome import Outcome


def account(assignment: Assignment) -> Iterator[Outcome]:
    """A gap is for the instructor to weigh: it may be code that no allowed answer can reach."""
    for part, exploration in prepare(assignment).items():
        found = exploration.account
        untold = sum(bool(gap.file) for gap in found.untold)
        message = (
            f"{count(len(exploration.games), 'game')}, kept of {found.runs}, take "
            f"{found.branches - len(found.unreached)} of {found.branches} branches and tell "
            f"{found.mutants - untold} of {found.mutants} mutants from the reference"
        )
        gaps = sorted(
            [
                *((gap, gap.message) for gap in found.unreached),
                *(
                    (gap, f"no game was seen to tell it from {gap.message}")
                    for gap in _new(found.untold, found.unreached)
                ),
            ],
            key=lambda pair: (pair[0].file, pair[0].line),
        )
        details = [f"{gap.file}:{gap.line}: " * bool(gap.file) + text for gap, text in gaps]
        yield Outcome(f"exploration {part}", "passed", message, (*found.notes, *details))


def _new(untold: tuple[Gap, ...], unreached: tuple[Gap, ...]) -> list[Gap]:
    """On a line with a branch that is never taken, it is no news that its mutants go untold."""
    lines = {(gap.file, gap.line) for gap in unreached}
    return [gap for gap in untold if (gap.file, gap.line) not in lines]


def with_gap(outcome: Outcome, report: Report, assignment: Assignment) -> Outcome:
    """For a correct fixture that did not get its verdict: the games that point at a gap."""
    explore = assignment.spec.explore
    own = with_explore_rules(explore, {}) if explore else {}
    checks = [c for program in report.programs for c in program.checks if c.id in own]
    games = [c.smallest_game for c in checks if c.status == "failed" and c.smallest_game]
    if outcome.status != "failed" or not games:
        return outcome
    advice = (
        f"It and the reference disagree ({games[0]}).",
        "If both are right, that is a gap in the handout or the spec. Let the handout settle the",
        "case, narrow `answers` so that it cannot come up, or list the line under `free`.",
    )
    return replace(outcome, details=(*advice, *outcome.details))
