"""The dice themselves, judged where the referee left them to the program's own luck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from grader.api import Finding, passed

from .dice import FACES, ROLL_ALL, Dice, spell
from .reading import Played

# A fair die misses one given face this often less than once in a thousand million tries.
ENOUGH_THROWS = 120
_ENOUGH_TO_COMPARE = 12
_ORDINALS = ("first", "second", "third")


def judge_luck(turns: Sequence[Played]) -> Iterator[Finding]:
    yield _judge_range(turns)
    natural = [played for played in turns if not played.turn.throw.first]
    yield from _judge_variety(natural)
    gaps = list(missing_faces(turns))
    for played, message, throws in gaps:
        if throws >= ENOUGH_THROWS:
            yield played.fails("every-face", message)
    if natural and not gaps:
        yield passed("every-face")


def _judge_range(turns: Sequence[Played]) -> Finding:
    for played in turns:
        for which, roll in (("first", played.first), ("second", played.second)):
            for die in set(roll.dice).difference(FACES):
                message = f"The {which} roll is {spell(roll.dice)}, but no die has a {die}."
                return played.fails("one-to-six", message)
    return passed("one-to-six")


def missing_faces(turns: Sequence[Played]) -> Iterator[tuple[Played, str, int]]:
    """Each face that has not come up, with the number of throws that it had."""
    natural = [p for p in turns if not p.turn.throw.first and p.locks == ROLL_ALL]
    for which in ("first", "second"):
        rolls: list[Dice] = [dice for p in natural if (dice := getattr(p, which).dice)]
        groups = {"no die": [die for dice in rolls for die in dice]}
        # Sorted dice have lost their places, and the lowest of three is seldom a 6.
        if not any(
            all(list(d) == sorted(d, reverse=down) for d in rolls) for down in (False, True)
        ):
            groups |= {
                f"the {name} die never": [d[at] for d in rolls] for at, name in enumerate(_ORDINALS)
            }
        for who, faces in groups.items():
            for face in sorted(set(FACES).difference(faces)) if faces else ():
                message = f"In {len(rolls)} {which} rolls, {who} showed a {face}."
                yield natural[0], message, len(faces)


def _judge_variety(natural: Sequence[Played]) -> Iterator[Finding]:
    runs: dict[int, list[Played]] = {}
    for played in natural:
        runs.setdefault(id(played.game), []).append(played)
    for one, other in combinations(list(runs.values())[:2], 2):
        pairs = list(zip(one, other, strict=False))
        if len(pairs) >= 3 and all(
            (a.first.dice, a.second.dice) == (b.first.dice, b.second.dice) for a, b in pairs
        ):
            message = f"Every run throws the same dice, starting with {spell(one[0].first.dice)}."
            yield one[0].fails("new-dice", message)
        else:
            yield passed("new-dice")
    if len(natural) < _ENOUGH_TO_COMPARE:
        return
    for which in ("first", "second"):
        rolls = [getattr(played, which).dice for played in natural]
        if len(set(rolls)) == 1:
            yield natural[0].fails("new-dice", f"Every turn's {which} roll is {spell(rolls[0])}.")
        elif len(rolls) >= 2 * _ENOUGH_TO_COMPARE and all(len(set(dice)) < 3 for dice in rolls):
            message = f"In all of {len(rolls)} {which} rolls, two or three dice were the same."
            yield natural[0].fails("new-dice", message)
