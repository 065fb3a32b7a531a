"""What makes a program crash or hang, so that the rest of the game can be played round it."""

from __future__ import annotations

from collections.abc import Sequence

from .model import COMBINATIONS, FACES, ROLL_ALL, WAYS_TO_LOCK, Dice, Locks, Throw, kind_of
from .record import Run

Trait = tuple[str, object]  # a part of a turn, and something that is true of it

_MARKS = (*COMBINATIONS[::-1], 6, 1, *FACES[1:-1])
# The likeliest causes first, and the narrow before the wide.
_SUSPECTS: tuple[Trait, ...] = (
    *(("locks", locks) for locks in (WAYS_TO_LOCK[-1], ROLL_ALL)),
    *((roll, mark) for mark in _MARKS[:5] for roll in ("either", "second", "first")),
    *(("some", locked) for locked in (True, False)),
    *((f"die {at}", locked) for at in range(3) for locked in (True, False)),
    *(("locks", locks) for locks in WAYS_TO_LOCK),
    *((roll, mark) for mark in _MARKS[5:] for roll in ("either", "second", "first")),
)


def find_hazards(runs: Sequence[Run]) -> set[Trait]:
    """Few traits that cover the turns that were cut short, and that no finished turn has."""
    broken: list[set[Trait]] = []
    for run in runs:
        throws = [turn.throw for turn in run.turns if not turn.finished]
        if run.broke and not run.guessed and (throws[0].first if throws else run.upcoming.first):
            # The program may have got as far as the next turn's first roll.
            played = _traits(throws[0]) if throws else []
            broken.append(_marks("first", run.upcoming.first).union(*played))
    safe = {turn.throw for run in runs for turn in run.turns if turn.finished} if broken else ()
    cleared = {trait for throw in safe for trait in set.intersection(*_traits(throw, sure=True))}
    suspects, hazards = [trait for trait in _SUSPECTS if trait not in cleared], set()
    while broken := [traits for traits in broken if traits.intersection(suspects)]:
        hazard = max(suspects, key=lambda trait: sum(trait in traits for traits in broken))
        hazards.add(hazard)
        broken = [traits for traits in broken if hazard not in traits]
    return hazards


def round_hazards(throw: Throw, hazards: set[Trait], refused: Sequence[Locks]) -> Throw | None:
    """This throw if it is safe; for one that rolls all the dice, the nearest that is."""
    for locks in WAYS_TO_LOCK if throw.locks == ROLL_ALL else [throw.locks]:
        if locks not in refused and not hazards & _of_locks(locks):
            throw = throw._replace(locks=locks)
            return None if hazards and any(hazards & each for each in _traits(throw)) else throw
    return None


def _traits(throw: Throw, sure: bool = False) -> list[set[Trait]]:
    """As the turn goes if the dice are locked in the order thrown, and if they are sorted first.

    Luck may bring any dice, so a roll that is left to it has every mark, though none for `sure`.
    """
    rolls = (
        (("first", first), ("second", throw.final(first)))
        for first in (throw.first, tuple(sorted(throw.first)))
    )
    return [
        _of_locks(throw.locks).union(*(_marks(roll, d) for roll, d in each if d or not sure))
        for each in rolls
    ]


def _of_locks(locks: Locks) -> set[Trait]:
    dice: set[Trait] = {(f"die {at}", locked) for at, locked in enumerate(locks)}
    return {("locks", locks), *dice, *(("some", locked) for locked in locks)}


def _marks(roll: str, dice: Dice) -> set[Trait]:
    marks = (kind_of(dice), *dice) if dice else _MARKS
    return {(which, mark) for which in (roll, "either") for mark in marks}
