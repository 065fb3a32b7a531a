"""The smallest game that still fails the same rule.

Shrink a *plan*: the game in its own terms, such as the cards dealt, the dice thrown or the answers
typed. Raw draws make a poor plan, since deleting one changes the meaning of all that follow.

    finding = smallest_failure(finding, turns, shorter, lambda turns: judge(play(turns)))
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from grader.judge.finding import Finding

__all__ = ["shorter", "shrink", "simpler", "smallest_failure", "towards"]

Plan = TypeVar("Plan")
Item = TypeVar("Item")
Proof = TypeVar("Proof")

_TRIES = 30  # each is a game, and only a program that has failed pays for them


def smallest_failure(
    finding: Finding,
    plan: Plan,
    smaller: Callable[[Plan], Iterable[Plan]],
    judge: Callable[[Plan], Iterable[Finding]],
    tries: int = _TRIES,
) -> Finding:
    """The failure of the same rule in the smallest game found; `finding` if there is none smaller.

    `plan` gave `finding`. `judge` plays a plan, as a probe, and gives that game's findings.
    """

    def fails(plan: Plan) -> Finding | None:
        alike = (f for f in judge(plan) if (f.status, f.rule) == (finding.status, finding.rule))
        return next(alike, None)

    return shrink(plan, finding, smaller, fails, tries)[1]


def shrink(
    plan: Plan,
    proof: Proof,
    smaller: Callable[[Plan], Iterable[Plan]],
    fails: Callable[[Plan], Proof | None],
    tries: int = _TRIES,
) -> tuple[Plan, Proof]:
    """Take the first smaller plan that still fails, again and again, with what shows that it does.

    `smaller` offers its boldest plans first. No plan is tried twice, and at most `tries` are.
    """
    tried = [plan]
    while True:
        for candidate in smaller(plan):
            if candidate in tried:
                continue
            if len(tried) > tries:
                return plan, proof
            tried.append(candidate)
            if (found := fails(candidate)) is not None:
                plan, proof = candidate, found
                break
        else:
            return plan, proof


def shorter(items: Sequence[Item], least: int = 0) -> Iterator[tuple[Item, ...]]:
    """The items with a stretch left out, from long stretches to single items; `least` remain.

    Early stretches go first, since what shows a fault is mostly at the end of its game.
    """
    size = len(items) - least
    while size > 0:
        starts = dict.fromkeys([*range(0, len(items) - size, size), len(items) - size])
        for start in starts:
            yield (*items[:start], *items[start + size :])
        size = 0 if size == 1 else (size + 1) // 2


def simpler(
    items: Sequence[Item], plainer: Callable[[Item], Iterable[Item]]
) -> Iterator[tuple[Item, ...]]:
    """The items with one of them replaced by each plainer one."""
    for at, item in enumerate(items):
        for other in plainer(item):
            yield (*items[:at], other, *items[at + 1 :])


def towards(number: int, goal: int = 0) -> Iterator[int]:
    """Whole numbers between the two: `goal` itself, then half way, and so on up to `number`."""
    sign, gap = (1 if number > goal else -1), abs(number - goal)
    while gap:
        yield number - sign * gap
        gap //= 2
