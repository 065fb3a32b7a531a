"""The model: three dice, and what the handout says of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

Dice = tuple[int, ...]
Locks = tuple[bool, ...]

FACES = range(1, 7)
LOCK_ALL, ROLL_ALL = (True,) * 3, (False,) * 3
WAYS_TO_LOCK: tuple[Locks, ...] = tuple(sorted(product((False, True), repeat=3), key=sum))
ROLLS = ("first", "second")
COMBINATIONS = ("pair", "triple", "straight")
PLAIN = "plain"


class Throw(NamedTuple):
    """A turn that the referee wants to play. Without dice, the program's own luck decides."""

    locks: Locks = ROLL_ALL
    first: Dice = ()
    second: Dice = ()  # only those that are not locked are used

    def final(self, first: Dice) -> Dice:
        """The second roll that is due after this first one; none if luck has a say in it."""
        dice = zip(first, self.second or (first if all(self.locks) else ()), strict=False)
        return tuple(old if self.locks[at] else new for at, (old, new) in enumerate(dice))


def kind_of(dice: Dice) -> str:
    if len(set(dice)) < 3:
        return "pair" if len(set(dice)) == 2 else "triple"
    return "straight" if max(dice) - min(dice) == 2 else PLAIN


def are_real(dice: Dice) -> bool:
    return len(dice) == 3 and all(die in FACES for die in dice)


def alike(one: Dice, other: Dice) -> bool:
    return sorted(one) == sorted(other)


def contains(whole: Iterable[int], part: Iterable[int]) -> bool:
    return not Counter(part) - Counter(whole)


def kept(dice: Dice, locks: Locks) -> Dice:
    return tuple(die for die, locked in zip(dice, locks, strict=True) if locked)


def trios_in(values: Sequence[int]) -> set[Dice]:
    """Each three numbers that stand side by side, or each after a number of its own."""
    return {tuple(values[at : at + 3 * gap : gap]) for gap in (1, 2) for at in range(len(values))}


def spell(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))
