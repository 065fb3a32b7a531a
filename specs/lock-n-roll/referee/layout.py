"""Where on the screen a program shows its dice, learned from many rolls.

Each number has several addresses: its place in the text, in its line, and after its label. Over
many rolls an address gives a column of values. The dice are the three neighbouring columns that
add up to a number on the screen, or that follow the chosen draws.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from .dice import Dice, alike
from .notation import Number
from .prompts import WORD, shape

_REACH = 90  # numbers from the anchor, beyond which no dice are sought
_WIDEST = 12  # numbers from the first die to the last
_LEAST_AGREEMENT, _LEAST_SAMPLES, _MOST_SAMPLES = 0.7, 8, 40


class Sample(NamedTuple):
    numbers: Sequence[Number]  # starting from the anchor: the question, or the last answer
    chosen: Dice = ()
    decoys: Sequence[Dice] = ()  # other rolls that the same text may show


@dataclass(frozen=True)
class Layout:
    dice: tuple[tuple[Hashable, ...], ...]  # the addresses of each die

    def find(self, numbers: Sequence[Number]) -> list[int]:
        """The places of the three dice, or none."""
        places = _addresses(numbers)
        votes = [Counter(places[a] for a in die if a in places) for die in self.dice]
        found = {vote.most_common(1)[0][0] for vote in votes if vote}
        return sorted(found) if len(found) == 3 else []


def learn_layout(samples: Sequence[Sample]) -> Layout | None:
    if len(samples) < _LEAST_SAMPLES:
        return None
    count = min(len(samples), _MOST_SAMPLES)
    samples = [samples[index * len(samples) // count] for index in range(count)]
    tables = [_addresses(sample.numbers) for sample in samples]
    columns: defaultdict[tuple[int, ...], list[Hashable]] = defaultdict(list)
    for address in tables[0]:
        if all(address in table for table in tables):
            columns[tuple(table[address] for table in tables)].append(address)
    values = {
        column: [sample.numbers[at].value for sample, at in zip(samples, column, strict=True)]
        for column in columns
    }
    small = [column for column in columns if all(-6 <= value <= 12 for value in values[column])]
    varied = {column for column in small if len(set(values[column])) > 1}
    shown = [Counter(number.value for number in sample.numbers) for sample in samples]
    ranked = []
    for trio in combinations(
        sorted((c for c in small if c in varied or not values[c][0]), key=sum), 3
    ):
        span = (sum(trio[2]) - sum(trio[0])) / count
        if span > _WIDEST or len(varied.intersection(trio)) < 2:
            continue
        if any(len(set(places)) < 3 for places in zip(*trio, strict=True)):
            continue
        rolls = list(zip(*(values[column] for column in trio), strict=True))
        summed = sum(sum(dice) in seen for dice, seen in zip(rolls, shown, strict=True)) / count
        steered = [alike(d, s.chosen) for d, s in zip(rolls, samples, strict=True) if s.chosen]
        followed = sum(steered) / len(steered) if len(steered) >= _LEAST_SAMPLES else 0
        if (agreement := max(summed, followed)) >= _LEAST_AGREEMENT:
            ranked.append((_decoy(rolls, samples), -agreement, span, sum(trio[0]), trio))
    return Layout(tuple(tuple(columns[column]) for column in min(ranked)[-1])) if ranked else None


def _decoy(rolls: Sequence[Dice], samples: Sequence[Sample]) -> int:
    """Which of the other rolls these are, counting from 1; or 0 if they are none of them."""
    for index in range(max(len(sample.decoys) for sample in samples)):
        same = [
            alike(dice, sample.decoys[index])
            for dice, sample in zip(rolls, samples, strict=True)
            if index < len(sample.decoys)
        ]
        if sum(same) > _LEAST_AGREEMENT * len(same):
            return index + 1
    return 0


def _addresses(numbers: Sequence[Number]) -> dict[Hashable, int]:
    places: dict[Hashable, int] = {}
    seen: Counter[Hashable] = Counter()
    rows: dict[int, int] = {}
    for at, number in enumerate(numbers[:_REACH]):
        left = shape(number.before)
        words = WORD.findall(left)
        row = rows.setdefault(number.row, len(rows))
        labels = (
            "anywhere",
            ("row", row),
            ("row from the left", row, left.count("#")),
            ("left", left),
            ("start", *words[:1], left.count("#")),
            ("word", *words[-1:]),
        )
        for label in labels:
            places[label, seen[label]] = at
            seen[label] += 1
    return places
