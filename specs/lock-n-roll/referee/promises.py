"""The bonuses that a program's own rules promise, held against those that it pays.

A value may stand after its combination's name, before it, on its line or below it. The reading that
agrees best with what the program pays is taken for the one that the student meant.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from grader.api import values_in

_NAMES = {
    "pair": r"pairs?|doubles?|(?:two|2).of.a.kind",
    "triple": r"trip(?:le|let)?s?|(?:three|3).of.a.kind",
    "straight": r"strai(?:gh)?ts?",
}
NAME = re.compile("|".join(rf"\b(?P<{kind}>{name})\b" for kind, name in _NAMES.items()), re.I)
_EXAMPLE = re.compile(r"\b([1-6])\W{1,3}([1-6])\W{1,3}([1-6])\b")
_NO_POINTS = re.compile(
    rf"(?im){_EXAMPLE.pattern}|^\W*\d[.)] |\([23]\)|\b\d ?x\b|\bx ?\d\b"
    r"|\b[1-3][ -](?!bonus|extra|point|pts|(?:for|if|and|or)\b)(?=[a-z])"
)


def broken_promises(rules: Sequence[str], paid: Mapping[str, int]) -> dict[str, int]:
    """The combinations for which the rules leave no doubt of another bonus, each with that one."""
    anywhere = _points("\n".join(rules))

    def unkept(reading: Mapping[str, str]) -> list[str]:
        return [kind for kind in paid if paid[kind] and paid[kind] not in _points(reading[kind])]

    readings = list(_readings(rules))
    fewest = min(len(unkept(reading)) for reading in readings)
    for reading in readings:
        kinds, broken = unkept(reading), {}
        if len(kinds) > fewest or not all(_points(reading[kind]) for kind in _NAMES):
            continue
        for kind in kinds:
            sums = {sum(map(int, dice)) for dice in _EXAMPLE.findall(reading[kind])}
            offers = _points(reading[kind]) - sums - {each + paid[kind] for each in sums}
            offers = offers - {paid[k] for k in paid if k not in kinds} or offers
            # The value paid may stand apart from its name, unless it is another combination's.
            elsewhere = any(paid[kind] in _points(reading[other]) for other in paid)
            if kind == "triple" and len(kinds) == 1 and paid[kind] - paid["pair"] in offers:
                broken[kind] = paid[kind] - paid["pair"]
            elif len(offers) == 1 and (elsewhere or paid[kind] not in anywhere):
                broken[kind] = offers.pop()
        if len(broken) == len(kinds):
            return broken
    return {}


def _readings(rules: Sequence[str]) -> Iterator[Mapping[str, str]]:
    """The text that speaks of each combination."""
    after, before, by_line, below, beneath = (defaultdict[str, str](str) for _ in range(5))
    for line, following in zip(rules, [*rules[1:], ""], strict=False):
        names, gaps = list(NAME.finditer(line)), NAME.sub("\0", line).split("\0")
        kinds, cells = [name.lastgroup or "" for name in names], values_in([following])
        for at, kind in enumerate(kinds):
            before[kind] += gaps[at] + "\n"
            after[kind] += gaps[at + 1] + "\n"
            below[kind] += f"{cells[at]}\n" if len(cells) == len(kinds) else ""
        if kinds and len(_points(line)) < len(_NAMES):
            by_line[kinds[0]] += f"{line}\n"
            beneath[kinds[0]] += "" if NAME.search(following) else f"{line}\n{following}\n"
    yield from (by_line, after, before, below, beneath)


def _points(text: str) -> set[int]:
    """The numbers that are neither dice, nor counts of dice, nor the numbers of a list."""
    return set(values_in(_NO_POINTS.sub(" ", text).split("\n"))) - {0}
