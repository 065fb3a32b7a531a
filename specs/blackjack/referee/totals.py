"""Following a running total through a sitting, without knowing which number it is.

Each round offers some candidates. The total is the path through them that breaks the fewest rules.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .cards import DEALER_WINS, PLAYER_BUSTS, TIE
from .rounds import WITHDRAWN, Round

BET = 500  # cents
COSTS = {PLAYER_BUSTS: BET, DEALER_WINS: BET, WITHDRAWN: BET // 2, TIE: 0}  # the rest are wins


class Step(NamedTuple):
    round: Round
    before: int
    after: int

    @property
    def is_right(self) -> bool:
        return _is_right(self.round.result, self.after - self.before)


def _is_right(result: str | None, change: int) -> bool:
    return result is None or (change == -COSTS[result] if result in COSTS else change > 0)


def follow_total(rounds: Sequence[Round], candidates: Sequence[set[int]]) -> list[Step]:
    """The steps between rounds that both show a total."""
    # For each total that the last round may have shown: the wrong steps, the distance, the path.
    paths: dict[int, tuple[int, int, tuple[Step, ...]]] = {}
    steps: list[Step] = []
    for this, totals in zip(rounds, candidates, strict=True):
        if not totals and this.result == TIE:
            continue
        if not totals and paths:
            steps += min(paths.values(), key=lambda path: path[:2])[2]
        paths = {total: _best_way_to(total, this, paths) for total in sorted(totals)}
    return steps + list(min(paths.values(), key=lambda path: path[:2])[2] if paths else ())


def _best_way_to(
    total: int, this: Round, paths: dict[int, tuple[int, int, tuple[Step, ...]]]
) -> tuple[int, int, tuple[Step, ...]]:
    def cost(before: int) -> tuple[int, int]:
        wrong, distance, _ = paths[before]
        return wrong + (not _is_right(this.result, total - before)), distance + abs(total - before)

    if not paths:
        return 0, 0, ()
    before = min(paths, key=cost)
    return *cost(before), (*paths[before][2], Step(this, before, total))
