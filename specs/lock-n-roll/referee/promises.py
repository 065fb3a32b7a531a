"""The bonuses that a program's own rules promise, held against those that it pays."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from .dice import COMBINATIONS
from .notation import values_in

_NAMES = {
    "pair": r"pairs?|(?:two|2).of.a.kind",
    "triple": r"trip(?:le|let)?s?|(?:three|3).of.a.kind",
    "straight": r"strai(?:gh)?ts?",
}
_NAME = re.compile("|".join(rf"\b(?P<{kind}>{name})\b" for kind, name in _NAMES.items()), re.I)
_POINTS = re.compile(
    r"(?:\+ ?|plus |bonus\W+)(\d+)\b|\b(\d+) (?:bonus|extra|point|pts|for\b)"
    r"|^[ :=]+(\d+) *(?:[,.;]|$)(?! ?\d)",
    re.IGNORECASE | re.MULTILINE,
)
_EXAMPLE = re.compile(r"\b([1-6])\W{1,3}([1-6])\W{1,3}([1-6])\b")

Reading = Mapping[str, str]  # the text that speaks of each combination


def broken_promise(rules: Sequence[str], paid: Mapping[str, int]) -> tuple[str, int] | None:
    """A combination and its promised bonus, if the rules leave no doubt that it pays another."""
    readings = list(_readings(rules))
    unkept = [
        [kind for kind in COMBINATIONS if paid[kind] not in values_in(reading[kind].split("\n"))]
        for reading in readings
    ]
    for reading, kinds in zip(readings, unkept, strict=True) if all(unkept) else ():
        kind, bonus = kinds[0], paid[kinds[0]]
        sums = {sum(map(int, dice)) for dice in _EXAMPLE.findall(reading[kind])}
        offers = _offers(reading[kind]) - {*paid.values(), *sums, *(s + bonus for s in sums)}
        # Its value may stand apart from its name, unless that value is another combination's.
        unsaid = bonus not in values_in(rules) or list(paid.values()).count(bonus) > 1
        if unsaid and len(kinds) == len(offers) == 1:
            return kind, offers.pop()
        if len(kinds) == 2 and all(
            _offers(reading[a]) == {paid[b]} for a, b in permutations(kinds)
        ):
            return kind, paid[kinds[1]]
    return None


def _readings(rules: Sequence[str]) -> Iterator[Reading]:
    """A value may stand on the line that its combination heads, after its name, or before it."""
    by_line, after, before = (defaultdict[str, str](str) for _ in range(3))
    for line in rules:
        names = list(_NAME.finditer(line))
        if names and len(_offers(line)) < len(COMBINATIONS):
            by_line[names[0].lastgroup or ""] += f"{line}\n"
    text = "\n".join(rules)
    names = list(_NAME.finditer(text))
    starts, ends = [0, *(m.end() for m in names)], [*(m.start() for m in names), len(text)]
    gaps = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    for at, name in enumerate(names):
        before[name.lastgroup or ""] += gaps[at].rpartition("\n")[2] + "\n"
        after[name.lastgroup or ""] += gaps[at + 1].partition("\n")[0] + "\n"
    yield from (by_line, after, before)


def _offers(text: str) -> set[int]:
    """The numbers that cannot be a die or a count of dice."""
    marked = {int("".join(found)) for found in _POINTS.findall(text)}
    return (marked | {value for value in values_in(text.split("\n")) if value > 6}) - {0}
