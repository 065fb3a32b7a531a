"""The dice themselves, judged mostly where the referee left them to the program's own luck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from grader.api import Finding, passed

from .dice import FACES, Dice, alike, are_real, spell
from .reading import ROLLS, Played

# A fair die misses one given face this often less than once in a thousand million tries.
ENOUGH_THROWS = 120
# Two fair rolls hold the same dice 2.1% of the time, and 44% of rolls have a repeated face.
_ENOUGH_REPEATS, _ENOUGH_DOUBLES = 6, 24
_ORDINALS = ("first", "second", "third")


def judge_luck(turns: Sequence[Played]) -> Iterator[Finding]:
    natural = [played for played in turns if not played.turn.throw.first]
    yield (in_range := next(_out_of_range(turns), passed("one-to-six")))
    if in_range.status == "passed":  # each later test would report the same mistake in other words
        yield from islice(_failures(turns, natural), 1)
    if natural:
        yield passed("new-dice")
        if not any(missing_faces(turns)):
            yield passed("every-face")


def _out_of_range(turns: Sequence[Played]) -> Iterator[Finding]:
    for which in ROLLS:
        for played in _thrown(turns, which):
            dice = played.roll(which).dice
            for die in set(dice).difference(FACES):
                message = f"The {which} roll is {spell(dice)}, but no die has a {die}."
                yield played.fails("one-to-six", message)


def _failures(turns: Sequence[Played], natural: Sequence[Played]) -> Iterator[Finding]:
    for which in ROLLS:
        yield from _sameness(_thrown(natural, which), which)
    for played, message, throws in missing_faces(turns):
        if throws >= ENOUGH_THROWS:
            yield played.fails("every-face", message)
    for which in ROLLS:
        yield from _face_out_of_reach(_thrown(turns, which), which)


def _thrown(turns: Sequence[Played], which: str) -> list[Played]:
    """The turns in which all three dice of this roll were thrown."""
    return [p for p in turns if p.roll(which).dice and (which == "first" or p.rolled_all)]


def missing_faces(turns: Sequence[Played]) -> Iterator[tuple[Played, str, int]]:
    """Each face that has not come up, with the number of throws that it had."""
    for which in ROLLS:
        natural = [played for played in _thrown(turns, which) if not played.turn.throw.first]
        rolls = [played.roll(which).dice for played in natural]
        groups = {"no die": [die for dice in rolls for die in dice]}
        # Sorted dice have lost their places, and the lowest of three is seldom a 6.
        if not any(all(list(d) == sorted(d, reverse=r) for d in rolls) for r in (False, True)):
            for at, name in enumerate(_ORDINALS):
                groups[f"the {name} die never"] = [dice[at] for dice in rolls]
        for who, faces in groups.items():
            for face in sorted(set(FACES).difference(faces)) if faces else ():
                message = f"In {len(rolls)} {which} rolls, {who} showed a {face}."
                yield natural[0], message, len(faces)


def _face_out_of_reach(turns: Sequence[Played], which: str) -> Iterator[Finding]:
    """A sorted die lacks a face if every chosen roll comes up but those that need it there."""
    chosen: list[tuple[Dice, Played]] = [(getattr(p.turn.throw, which), p) for p in turns]
    chosen = [(dice, played) for dice, played in chosen if are_real(dice)]
    missed = {dice for dice, played in chosen if not alike(dice, played.roll(which).dice)}
    for at, name in enumerate(_ORDINALS) if len(missed) >= len(FACES) ** 2 else ():
        face = min(missed)[at]
        if missed == {dice for dice, _ in chosen if dice[at] == face}:
            played = next(played for dice, played in chosen if dice in missed)
            message = f"The {name} die that is thrown in a {which} roll can never be a {face}."
            yield played.fails("every-face", message)


def _sameness(natural: Sequence[Played], which: str) -> Iterator[Finding]:
    rolls = [played.roll(which).dice for played in natural]
    runs: dict[int, list[Dice]] = {}
    for played, dice in zip(natural, rolls, strict=True):
        runs.setdefault(id(played.game), []).append(dice)
    twins = list(zip(*list(runs.values())[:2], strict=False)) if len(runs) > 1 else []
    if _all_alike(twins):
        message = f"Every run throws the same {which} rolls, starting with {spell(rolls[0])}."
        yield natural[0].fails("new-dice", message)
    steps = [(a, b) for a, b in pairwise(natural) if b.turn.before is a.turn.after]
    for earlier in ROLLS:
        if _all_alike([(a.roll(earlier).dice, b.roll(which).dice) for a, b in steps]):
            message = f"Each turn's {which} roll repeats the {earlier} roll of the turn before."
            yield steps[0][1].fails("new-dice", message)
    if len(rolls) >= _ENOUGH_DOUBLES and all(len(set(dice)) < 3 for dice in rolls):
        message = f"In all of {len(rolls)} {which} rolls, two or three dice were the same."
        yield natural[0].fails("new-dice", message)


def _all_alike(pairs: Sequence[tuple[Dice, ...]]) -> bool:
    return len(pairs) >= _ENOUGH_REPEATS and all(alike(*pair) for pair in pairs)
