"""What makes a program crash or hang, so that the rest of the game can be played round it."""

from __future__ import annotations

from .dice import COMBINATIONS, LOCK_ALL, ROLL_ALL, WAYS_TO_LOCK, Dice, Throw, kind_of
from .sitting import Sitting

Trait = tuple[str, object]  # a part of a turn, and something that is true of it

_MARKS = (*COMBINATIONS[::-1], 6, 1)
# The likeliest causes first.
_SUSPECTS: tuple[Trait, ...] = (
    ("locks", LOCK_ALL),
    *((roll, mark) for roll in ("either", "second", "first") for mark in _MARKS),
    *(("locks", locks) for locks in WAYS_TO_LOCK),
)


class Hazards:
    """The suspect is a trait of every turn that was cut short, and of none that was finished."""

    def __init__(self) -> None:
        self._suspects = list(_SUSPECTS)
        self._troubled = False

    @property
    def suspect(self) -> Trait | None:
        return next(iter(self._suspects), None) if self._troubled else None

    def note(self, sitting: Sitting) -> None:
        for turn in sitting.turns:
            if turn.finished:
                cleared = set.intersection(*_traits(turn.throw))
                self._suspects = [trait for trait in self._suspects if trait not in cleared]
        throws = [turn.throw for turn in sitting.turns if not turn.finished]
        if sitting.game.ending.cut_short and throws and throws[0].first:
            # The program may have got as far as the next turn's first roll.
            involved = _marks("first", sitting.upcoming.first).union(*_traits(throws[0]))
            self._suspects = [trait for trait in self._suspects if trait in involved]
            self._troubled = True

    def round_it(self, throw: Throw) -> Throw | None:
        """This throw, or one like it, if it is safe to play. Luck may bring any dice."""
        suspect = self.suspect
        if suspect == ("locks", ROLL_ALL) and throw.locks == ROLL_ALL:
            return throw._replace(locks=(True, False, False))
        if suspect and not throw.first and suspect[0] != "locks":
            return None
        return None if any(suspect in traits for traits in _traits(throw)) else throw


def _traits(throw: Throw) -> list[set[Trait]]:
    """As the turn goes if the dice are locked in the order thrown, and if they are sorted first."""
    if not throw.first:
        return [{("locks", throw.locks)}]
    ways: list[set[Trait]] = []
    for first in (throw.first, tuple(sorted(throw.first))):
        dice = zip(first, throw.second, throw.locks, strict=False)
        second = tuple(old if locked else new for old, new, locked in dice)
        ways.append({("locks", throw.locks), *_marks("first", first), *_marks("second", second)})
    return ways


def _marks(roll: str, dice: Dice) -> set[Trait]:
    marks = (kind_of(dice), *dice) if dice else _MARKS
    return {(which, mark) for which in (roll, "either") for mark in marks}
