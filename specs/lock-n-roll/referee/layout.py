"""Where on the screen a program shows its dice, learned from many rolls.

Each number has several addresses: its place in the text, in its line, and after its label. Over
many rolls an address gives a column of values. The dice are the three neighbouring columns that
add up to a number on the screen, or that follow the chosen draws.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from .dice import Dice, alike
from .notation import Number
from .prompts import WORD

_REACH = 90  # numbers from the anchor, beyond which no dice are sought
_WIDEST = 12  # numbers from the first die to the last
_LEAST_AGREEMENT, _LEAST_SAMPLES, _MOST_SAMPLES = 0.7, 8, 40


class Sample(NamedTuple):
    numbers: Sequence[Number]  # starting from the anchor: the question, or the last answer
    chosen: Dice = ()
    earlier: Dice = ()  # the first roll, which the text of the second may show again


@dataclass(frozen=True)
class Layout:
    dice: tuple[tuple[Hashable, ...], ...]  # the addresses of each die
    reach: int

    def find(self, numbers: Sequence[Number]) -> list[int]:
        """The places of the three dice, or none."""
        places = _addresses(numbers[: self.reach])
        votes = [Counter(places[a] for a in die if a in places) for die in self.dice]
        found = {vote.most_common(1)[0][0] for vote in votes if vote}
        return sorted(found) if len(found) == 3 else []


def learn_layout(samples: Sequence[Sample]) -> Layout | None:
    """Chosen draws can leave a die constant, as when one draw gives all three."""
    return _learn(samples) or _learn([sample for sample in samples if not sample.chosen])


def _learn(samples: Sequence[Sample]) -> Layout | None:
    if len(samples) < _LEAST_SAMPLES:
        return None
    samples = _selection(samples)
    count = len(samples)
    tables = [_addresses(sample.numbers) for sample in samples]
    columns: defaultdict[tuple[int, ...], list[Hashable]] = defaultdict(list)
    for address in tables[0]:
        if all(address in table for table in tables):
            columns[tuple(table[address] for table in tables)].append(address)
    values = {
        column: [sample.numbers[at].value for sample, at in zip(samples, column, strict=True)]
        for column in columns
    }
    dice_like = {column for column in columns if _varies_like_a_die(values[column])}
    unthrown = [column for column in columns if not any(values[column])]  # a die left at 0
    shown = [Counter(number.value for number in sample.numbers) for sample in samples]
    ranked = []
    for trio in combinations(sorted([*dice_like, *unthrown], key=lambda c: (sum(c), c)), 3):
        span = (sum(trio[2]) - sum(trio[0])) / count
        if span > _WIDEST or len(dice_like.intersection(trio)) < 2:
            continue
        if any(len(set(places)) < 3 for places in zip(*trio, strict=True)):
            continue
        rolls = list(zip(*(values[column] for column in trio), strict=True))
        sums = zip(rolls, shown, strict=True)
        summed = sum(seen[sum(dice)] > dice.count(sum(dice)) for dice, seen in sums) / count
        steered = [alike(d, s.chosen) for d, s in zip(rolls, samples, strict=True) if s.chosen]
        followed = sum(steered) / len(steered) if len(steered) >= _LEAST_SAMPLES else 0
        pairs = zip(rolls, samples, strict=True)
        # The first roll shown again is taken for the second only if there is no other.
        stale = sum(alike(dice, sample.earlier) for dice, sample in pairs) / count
        if (agreement := max(summed, followed, stale)) >= _LEAST_AGREEMENT:
            ranked.append((stale >= _LEAST_AGREEMENT, -agreement, span, sum(trio[0]), trio))
    if not ranked:
        return None
    trio = min(ranked)[-1]
    return Layout(tuple(tuple(columns[column]) for column in trio), max(trio[2]) + _WIDEST)


def _selection(samples: Sequence[Sample]) -> list[Sample]:
    """An even spread, and those that look unusual: a triple may bring numbers of its own."""
    count = min(len(samples), _MOST_SAMPLES)
    spread = [index * len(samples) // count for index in range(count)]
    looks = {(len(set(s.chosen)), len(s.numbers[:_REACH])): at for at, s in enumerate(samples)}
    rare = [at for _, at in sorted(looks.items())[: _MOST_SAMPLES // 2]]
    return [samples[at] for at in sorted({*spread, *rare})]


def _varies_like_a_die(values: Sequence[int]) -> bool:
    """Even the highest of three sorted dice is a 6 less than half of the time."""
    counts = Counter(values)
    spread = len(counts) > 2 and max(counts.values()) <= 0.75 * len(values)
    return spread and max(counts) > 0 and all(-6 <= value <= 12 for value in counts)


def _addresses(numbers: Sequence[Number]) -> dict[Hashable, int]:
    return _addresses_in(tuple((number.row, number.left) for number in numbers[:_REACH]))


@lru_cache(maxsize=1024)
def _addresses_in(frame: tuple[tuple[int, str], ...]) -> dict[Hashable, int]:
    places: dict[Hashable, int] = {}
    seen: dict[Hashable, int] = {}
    rows: dict[int, int] = {}
    for at, (line, left) in enumerate(frame):
        for label in _labels(left, rows.setdefault(line, len(rows))):
            seen[label] = seen.get(label, 0) + 1
            places[label, seen[label]] = at
    return places


@lru_cache(maxsize=4096)
def _labels(left: str, row: int) -> tuple[Hashable, ...]:
    words, place = WORD.findall(left), left.count("#")
    return (
        "anywhere",
        ("row", row),
        ("place in row", row, place),
        ("left", left),
        ("first word", *words[:1], place),
        ("last word", *words[-1:]),
    )
