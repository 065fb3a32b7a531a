"""The dice themselves, judged mostly where the referee left them to the program's own luck."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.api import Finding, blocked, never_seen, passed, too_often, tries_needed

from .faults import check
from .model import FACES, ROLLS, Dice, alike, are_real, spell
from .record import Turn

_PLACES = 8  # that are tested for a missing face: each die and all three, in both rolls
_SAME_DICE, _REPEATED_FACE = 6 / 216, 96 / 216  # the most likely that a fair roll has these
_ORDINALS = ("first", "second", "third")


def judge_luck(turns: Sequence[Turn]) -> Iterator[Finding]:
    yield (in_range := check("one-to-six", turns, _out_of_range))
    natural = {which: _natural(turns, which) for which in ROLLS}
    same = next((each for which in ROLLS for each in _sameness(natural[which], which)), None)
    if same or any(natural.values()):
        yield same or passed("new-dice")
    if same or in_range.status == "failed":  # a missing face would be that mistake in other words
        yield blocked("every-face", "It cannot be judged while the dice are wrong.")
        return
    for which in ROLLS:
        for who, faces in _faces(natural[which], which).items():
            if surprise := never_seen(faces, FACES, among=_PLACES):
                missing = " or a ".join(map(str, surprise.outcomes))
                message = f"In {len(natural[which])} {which} rolls, {who} showed a {missing}."
                yield _whenever("every-face", natural[which], which, f"{message} {surprise.odds}")
                return
    yield from (each for which in ROLLS for each in _face_out_of_reach(turns, which))
    if any(natural.values()) and not turns_lacking(turns):
        yield passed("every-face")


def turns_lacking(turns: Sequence[Turn]) -> int:
    """How many more turns must be left to luck, to settle whether some face never comes up."""
    groups = [faces for w in ROLLS for faces in _faces(_natural(turns, w), w).values() if faces]
    gaps = [faces for faces in groups if set(FACES) - set(faces)]
    if not gaps or any(never_seen(faces, FACES, among=_PLACES) for faces in gaps):
        return 0
    return tries_needed(1 / 6, among=6 * _PLACES) - min(map(len, gaps))


def _thrown(turn: Turn, which: str) -> bool:
    """Whether all three dice of this roll were thrown, and read."""
    if which == "first":
        return bool(turn.first.dice)
    return bool(turn.second.dice) and not any(turn.locks) and not turn.skipped_a_die


def _natural(turns: Sequence[Turn], which: str) -> list[Turn]:
    return [turn for turn in turns if _thrown(turn, which) and not getattr(turn.throw, which)]


def _out_of_range(turn: Turn) -> str:
    for which in ROLLS:
        for die in set(dice := turn.roll(which).dice).difference(FACES):
            if which == "first" or die not in turn.first.dice:
                return f"The {which} roll is {spell(dice)}, but no die has a {die}."
    return ""


def _faces(natural: Sequence[Turn], which: str) -> dict[str, list[int]]:
    rolls = [turn.roll(which).dice for turn in natural]
    groups = {"no die": [die for dice in rolls for die in dice]}
    # Sorted dice have lost their places, and the lowest of three is seldom a 6.
    if not any(all(list(d) == sorted(d, reverse=down) for d in rolls) for down in (False, True)):
        groups |= {f"the {n} die never": [d[at] for d in rolls] for at, n in enumerate(_ORDINALS)}
    return groups


def _face_out_of_reach(turns: Sequence[Turn], which: str) -> Iterator[Finding]:
    """A sorted die lacks a face if every chosen roll comes up but those that need it there."""
    chosen = {t: getattr(t.throw, which) for t in turns if _thrown(t, which)}
    chosen = {turn: dice for turn, dice in chosen.items() if are_real(dice)}
    missed = {dice for turn, dice in chosen.items() if not alike(dice, turn.roll(which).dice)}
    for at, name in enumerate(_ORDINALS) if len(missed) >= len(FACES) ** 2 else ():
        if missed == {dice for dice in chosen.values() if dice[at] == min(missed)[at]}:
            message = (
                f"The {name} die that is thrown in a {which} roll is never a {min(missed)[at]}."
            )
            yield _whenever("every-face", _natural(turns, which), which, message)


def _sameness(natural: Sequence[Turn], which: str) -> Iterator[Finding]:
    runs = defaultdict(list)
    for turn in natural:
        runs[turn.match.run].append(turn.roll(which).dice)
    if len(runs) > 1 and _all_alike(list(zip(*list(runs.values())[:2], strict=False))):
        message = f"Run the program twice, and it throws the same {which} rolls in the same order."
        yield _whenever("new-dice", natural, which, message)
    steps = [(a, b) for a, b in pairwise(natural) if b.before is a.after]
    for earlier in ROLLS:
        if _all_alike([(a.roll(earlier).dice, b.roll(which).dice) for a, b in steps]):
            message = f"Each turn's {which} roll repeats the {earlier} roll of the turn before."
            yield _whenever("new-dice", [later for _, later in steps], which, message, from_turn=2)
    doubles = sum(len(set(turn.roll(which).dice)) < 3 for turn in natural)
    if doubles == len(natural) and too_often(doubles, doubles, _REPEATED_FACE):
        message = f"In all of {doubles} {which} rolls, two or three dice were the same."
        yield _whenever("new-dice", natural, which, message)


def _all_alike(pairs: Sequence[tuple[Dice, ...]]) -> bool:
    return all(alike(*pair) for pair in pairs) and bool(
        too_often(len(pairs), len(pairs), _SAME_DICE)
    )


def _whenever(
    rule: str, turns: Sequence[Turn], which: str, text: str, from_turn: int = 1
) -> Finding:
    """What is true of all the rolls that are left to luck, and so of any one of them."""
    return check(rule, turns, lambda t: text * bool(t.number >= from_turn and _natural([t], which)))
