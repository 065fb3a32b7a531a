"""What a program pays for each kind of roll, learned from the totals that it shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import and_
from statistics import median_low

from .model import COMBINATIONS, PLAIN, ROLL_ALL, ROLLS, are_real, contains
from .record import Roll, Turn

_LEAST = 5  # rolls, to tell a bonus from a coincidence


class Bonuses:
    def __init__(self, turns: Sequence[Turn]) -> None:
        every = [
            roll for turn in turns for roll in (turn.first, turn.second) if are_real(roll.dice)
        ]
        # Where sums go wrong, so does all that is added to them.
        self.unsummed = {roll.which for roll in every if not roll.adds_up}
        self.rolls = [roll for roll in every if roll.which not in self.unsummed]
        self.of = {k: [r for r in self.rolls if r.kind == k] for k in (*COMBINATIONS, PLAIN)}
        self.paid = {kind: _usual_bonus(self.of[kind]) for kind in COMBINATIONS}
        plain = {which: [r for r in self.of[PLAIN] if r.which == which] for which in ROLLS}
        self._times = {w: median_low([r.others[r.sum] for r in plain[w]] or [0]) for w in ROLLS}
        self._fixed = {w: reduce(and_, [r.others for r in plain[w] or [Roll()]]) for w in ROLLS}
        # One roll may show some other bonus and its total by coincidence. Many do not.
        extra = [roll for roll in self.of[PLAIN] if self.extras(roll)]
        every_time, sometimes = Counter(map(_same, self.of[PLAIN])), Counter(map(_same, extra))
        self._invented = {d for d, n in sometimes.items() if n >= max(_LEAST, 0.8 * every_time[d])}
        self._often = (
            sum(roll.others[roll.sum] < self._times[roll.which] for roll in extra) >= _LEAST
        )
        self.unsteady = {(roll.which, roll.kind) for roll in self.rolls if not self.is_usual(roll)}
        pair, triple = self.paid["pair"], self.paid["triple"]
        parts = (self.own_numbers(roll).elements() for roll in self.of["triple"])
        # A triple's bonus is shown as the pair's and some more, and so is no one number.
        self.itemised = 0 < pair < triple and all(contains(p, (pair, triple - pair)) for p in parts)
        self.unsteady |= {(which, "triple") for which in ROLLS if self.itemised}

    def total(self, turn: Turn, which: str) -> int | None:
        """What the program pays for this roll, if it pays for all such rolls alike."""
        roll = turn.roll(which)
        if not are_real(roll.dice) or which in self.unsummed or (which, roll.kind) in self.unsteady:
            return None
        return roll.sum + self.paid.get(roll.kind, 0)

    def is_usual(self, roll: Roll) -> bool:
        """With no bonus the total is the sum, which most programs then show a second time."""
        if roll.kind != PLAIN:
            return bool(self.paid[roll.kind]) and roll.sum + self.paid[roll.kind] in roll.others
        usual, times = self._times[roll.which], roll.others[roll.sum]
        if usual == 1:
            return not (_same(roll) in self._invented and self.extras(roll))
        fewer = self._often and times < usual and roll.locks == ROLL_ALL
        return times > 1 and not (fewer and self.extras(roll))

    def own_numbers(self, roll: Roll) -> Counter[int]:
        """Without its dice, and without what stands beside every roll."""
        return roll.others - self._fixed[roll.which]

    def extras(self, roll: Roll) -> tuple[str, ...]:
        """The other combinations whose bonuses this roll shows, and has in its total."""
        own, numbers = self.paid.get(roll.kind, 0), self.own_numbers(roll)
        others = [kind for kind in COMBINATIONS if kind != roll.kind and self.paid[kind]]
        for kinds in (each for size in (1, 2, 3) for each in combinations(others, size)):
            parts = [self.paid[kind] for kind in kinds]
            named = own + sum(parts) in numbers or all(part in numbers for part in parts)
            if named and roll.sum + own + sum(parts) in numbers:
                return kinds
        return ()


def _same(roll: Roll) -> tuple[object, ...]:
    return (roll.which, *sorted(roll.dice))


def _usual_bonus(rolls: Sequence[Roll]) -> int:
    """What most of these rolls add to their sums, or some orders of the dice always do; else 0."""
    votes: Counter[int] = Counter()
    for roll in rolls:
        for total in roll.others:
            if (bonus := total - roll.sum) > 0:
                votes[bonus] += 10 + (bonus in roll.others)
    for bonus, count in votes.most_common():
        if count >= 4 * len(rolls):
            return bonus
        shows = [(roll.dice, {bonus, roll.sum + bonus} <= roll.others.keys()) for roll in rolls]
        missed = {dice for dice, shown in shows if not shown}
        repeated = Counter(dice for dice, _ in shows if dice not in missed)
        if len({sum(d) for d, n in repeated.items() if n > 1}) >= 3:
            return bonus
    return 0
