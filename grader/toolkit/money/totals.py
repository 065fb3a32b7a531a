"""Following a running total through a run, without knowing which number it is.

Each round offers some candidates. The total is the path through them that breaks the fewest rules.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import NamedTuple

from grader.toolkit.money.amounts import says_even
from grader.toolkit.money.figures import Figures, Runs, moving_slots, varying
from grader.toolkit.money.wager import Wager, dollars


class Step(NamedTuple):
    wager: Wager
    before: int
    after: int

    @property
    def is_right(self) -> bool:
        return _is_right(self.wager, self.after - self.before)

    def __str__(self) -> str:
        if self.before == self.after:
            return f"the player's money stays at {dollars(self.after)}"
        return f"the player's money goes from {dollars(self.before)} to {dollars(self.after)}"


def _is_right(this: Wager, change: int) -> bool:
    return this.result is None or (change > 0 if this.cost is None else change == -this.cost)


def running_total(runs: Runs, figures: Figures) -> list[Step]:
    """Its steps from round to round; none if no number runs."""
    if not (moving := moving_slots(figures)):
        return []
    figures = varying(figures)

    def singles(each: Wager) -> set[int]:
        found = {reading for amount in figures[each] for reading in amount.readings}
        return found | {0} if says_even(each.closing) else found

    def differences(each: Wager) -> set[int]:  # of all that was won, and all that was lost
        pairs = permutations([0, *(abs(amount.cents) for amount in figures[each][:6])], 2)
        return {won - lost for won, lost in pairs}

    def followed(candidates: Callable[[Wager], set[int]]) -> list[Step]:
        return [step for each in runs for step in _follow(each, [*map(candidates, each)])]

    ways = [followed(singles)]
    if all(sum(a.slot in moving for a in found) > 1 for found in figures.values() if found):
        ways.append(followed(differences))
    return min(ways, key=lambda steps: sum(not step.is_right for step in steps))


def _follow(rounds: Sequence[Wager], candidates: Sequence[set[int]]) -> list[Step]:
    """The steps between rounds that both show a total."""
    # For each total that the last round may have shown: the wrong steps, the distance, the path.
    paths: dict[int, tuple[int, int, tuple[Step, ...]]] = {}
    steps: list[Step] = []
    for this, totals in zip(rounds, candidates, strict=True):
        if not totals and this.cost == 0:
            continue
        if not totals and paths:
            steps += min(paths.values(), key=lambda path: path[:2])[2]
        paths = {total: _best_way_to(total, this, paths) for total in sorted(totals)}
    return steps + list(min(paths.values(), key=lambda path: path[:2])[2] if paths else ())


def _best_way_to(
    total: int, this: Wager, paths: dict[int, tuple[int, int, tuple[Step, ...]]]
) -> tuple[int, int, tuple[Step, ...]]:
    def cost(before: int) -> tuple[int, int]:
        wrong, distance, _ = paths[before]
        return wrong + (not _is_right(this, total - before)), distance + abs(total - before)

    if not paths:
        return 0, 0, ()
    before = min(paths, key=cost)
    return *cost(before), (*paths[before][2], Step(this, before, total))
