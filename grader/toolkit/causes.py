"""Naming the one mistake behind failures of several kinds.

A referee judges the same games again as if a known mistake were the rule. If nothing then fails,
in any game, that mistake is what the student made, and the failures are only its symptoms.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from grader.judge.finding import Finding

__all__ = ["find_cause", "put_down_to"]

Played = TypeVar("Played")
Mistake = TypeVar("Mistake")


def find_cause(
    games: Sequence[Played],
    mistakes: Mapping[str, Mistake],
    fails: Callable[[Played, Mistake], object],
) -> str | None:
    """The name of the first mistake under which no game fails.

    Give all of the games, since one that passed can refute a mistake; and the failed ones first,
    since they refute most.
    """
    for name, mistake in mistakes.items():
        if not any(fails(game, mistake) for game in games):
            return name
    return None


def put_down_to(
    findings: Iterable[Finding], symptoms: Collection[str], cause: str, rule: str | None = None
) -> list[Finding]:
    """Add the sentence `cause` to failures of the rules `symptoms`, and charge them to `rule`."""
    return [
        replace(finding, rule=rule or finding.rule, message=f"{finding.message} {cause}")
        if finding.status == "failed" and finding.rule in symptoms
        else finding
        for finding in findings
    ]
