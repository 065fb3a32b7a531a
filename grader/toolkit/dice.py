"""Steering dice: from the faces that are wanted to the draws that bring them.

Most programs make one draw for each die, in order, and `dice_draws` steers those. For the others,
`learn_dice` finds the way by experiment, and confirms it on throws that it has not tried.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from grader.world.world import Draw

__all__ = ["DiceSteering", "dice_draws", "learn_dice"]

Faces = tuple[int, ...]
Throw = Callable[[Sequence[Draw]], Sequence[int] | None]


@dataclass(frozen=True)
class DiceSteering:
    """How one throw of a program's dice uses its random numbers."""

    faces: tuple[Draw, ...]  # the draw that brings each face, from 1 up
    places: tuple[int, ...]  # for each die, which of the throw's draws decides it
    length: int  # the draws of one throw, with those that are discarded
    as_digits: bool = False  # all the dice are the digits of one draw, and `places` their powers

    def draws(self, dice: Sequence[int]) -> list[Draw]:
        """For one throw of all the dice."""
        sides = len(self.faces)
        if self.as_digits:
            value = sum((die - 1) * sides**at for die, at in zip(dice, self.places, strict=True))
            return [(value, sides ** len(dice))] * self.length
        wanted = dict(zip(self.places, dice, strict=True))
        return [self.draw(wanted.get(at, dice[0])) for at in range(self.length)]

    def draw(self, face: int) -> Draw:
        """A face beyond the last asks for one more outcome, which only a faulty die has."""
        k, n = self.faces[min(face, len(self.faces)) - 1]
        return (k, n) if face <= len(self.faces) else (n, n + 1)


def dice_draws(dice: Sequence[int], sides: int = 6) -> list[Draw]:
    """One draw for each die. A 7 is the seventh of seven outcomes, which no real die has."""
    return [(die - 1, max(sides, die)) for die in dice]


def learn_dice(throw: Throw, dice: int, length: int = 0, sides: int = 6) -> DiceSteering | None:
    """The way to steer a throw of so many dice, or None if none is confirmed.

    `throw(draws)` makes those the program's next random numbers, and gives the faces that it then
    shows, sorted or not, or None. `length` is the number of draws that a throw takes, if not one
    for each die. The usual way costs two throws, and any other about twenty.
    """
    tests = [tuple((first + step * at) % sides + 1 for at in range(dice)) for first, step in _TESTS]
    for steering in _ways(throw, dice, length or dice, sides):
        shown = (throw(steering.draws(wanted)) or () for wanted in tests)
        if all(sorted(seen) == sorted(wanted) for seen, wanted in zip(shown, tests, strict=True)):
            return steering
    return None


_TESTS = ((4, 1), (3, -2))  # the first face less one, and the step from each die to the next


def _ways(throw: Throw, dice: int, length: int, sides: int) -> Iterator[DiceSteering]:
    usual = DiceSteering(tuple((k, sides) for k in range(sides)), tuple(range(dice)), length)
    if length >= dice:
        yield usual
    if length < dice:
        yield replace(usual, as_digits=True)
    elif faces := _faces(throw, length, sides):
        yield from _placed(throw, replace(usual, faces=faces), dice)


def _faces(throw: Throw, length: int, sides: int) -> tuple[Draw, ...]:
    """With every draw alike, all the dice show that draw's face, whichever draws they use.

    A program may pick from a list of values in any order, or draw from 0 to 6 and discard each 0.
    """
    for outcomes in (sides, sides + 1, sides + 2):
        found: dict[int, Draw] = {}
        for k in range(outcomes - 1, -1, -1):
            if len(shown := set(throw([(k, outcomes)] * length) or ())) == 1:
                found.setdefault(shown.pop(), (k, outcomes))
            if all(face in found for face in range(1, sides + 1)):
                return tuple(found[face] for face in range(1, sides + 1))
    return ()


def _placed(throw: Throw, steering: DiceSteering, dice: int) -> Iterator[DiceSteering]:
    """Turn the first draws from one face to another, and see after how many each die follows."""
    seen: dict[int, Faces] = {}
    one, other = steering.draw(1), steering.draw(2)

    def turned(last: int) -> int:
        if last not in seen:
            seen[last] = tuple(
                throw([other] * (last + 1) + [one] * (steering.length - last - 1)) or ()
            )
        return seen[last].count(2)

    places = [bisect_left(range(steering.length), n, key=turned) for n in range(1, dice + 1)]
    if len(set(places)) == dice and places[-1] < steering.length:
        backwards = dice > 1 and seen[places[0]][-1] == 2
        yield replace(steering, places=tuple(places[::-1] if backwards else places))
