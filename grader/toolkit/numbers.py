"""The whole numbers on a screen, and which of them holds a known quantity.

A number has several addresses: its place in the text, in its line, and after its label. Over many
screens of one kind, the addresses that always lead to the same number make a *column*. A column is
known by the values that it holds, never by the words beside it:

    (total,) = columns_holding([numbers_in(lines) for lines in screens], known_totals)
    shown = total.value(numbers_in(another_screen))
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

__all__ = [
    "Column",
    "Number",
    "columns_holding",
    "columns_in",
    "numbers_in",
    "shape_of",
    "values_in",
    "words_in",
]

_WORD = re.compile(r"[^\W\d_]+")
# A hyphen is a minus sign only where it neither joins nor decorates: not in 2-3-4, Roll-1 or -2-.
_NUMBER = re.compile(
    r"(?P<minus>(?<![A-Za-z\d)\]-])[-−–][$€£]?(?=\d+(?![\d-])))?"
    r"(?P<whole>(?<![\d,])\d\d?,\d{3}(?!,?\d)|\d{1,9})"
    r"(?:(?<!\.\d)\.(?P<fraction>\d+)(?![\d.]\d))?"
)
_REACH = 90  # numbers from the start of a sample, beyond which there are no columns


class Number(NamedTuple):
    value: int
    row: int
    left: str  # the shape of the text to its left


@dataclass(frozen=True)
class Column:
    addresses: tuple[Hashable, ...]
    places: tuple[int, ...]  # its index in each of the samples that it was found in
    values: tuple[int, ...]

    def place(self, numbers: Sequence[Number]) -> int | None:
        """Its index among the numbers of another screen: where most of its addresses lead."""
        known = _addresses(numbers)
        votes = Counter(known[address] for address in self.addresses if address in known)
        return votes.most_common(1)[0][0] if votes else None

    def value(self, numbers: Sequence[Number]) -> int | None:
        place = self.place(numbers)
        return None if place is None else numbers[place].value


def words_in(text: str) -> list[str]:
    """Runs of letters, in any script."""
    return _WORD.findall(text)


@lru_cache(maxsize=8192)
def shape_of(text: str) -> str:
    """What stays the same from one turn to the next: lower case, with `#` for each number."""
    return " ".join(re.sub(r"[-+]?\d+", " # ", text).lower().split())


def numbers_in(lines: Iterable[str]) -> list[Number]:
    """`1,250` and `12.00` are whole numbers; fractions, such as averages, are left out."""
    return [
        Number(value, row, left) for row, line in enumerate(lines) for value, left in _parse(line)
    ]


def values_in(lines: Iterable[str]) -> list[int]:
    return [value for line in lines for value, _ in _parse(line)]


def columns_in(samples: Sequence[Sequence[Number]]) -> list[Column]:
    """Every column that all these samples have, from first to last.

    Where what comes first on a screen varies, reverse each sample, to count from its end.
    """
    tables = [_addresses(sample) for sample in samples]
    found: defaultdict[tuple[int, ...], list[Hashable]] = defaultdict(list)
    for address in tables[0] if tables else ():
        if all(address in table for table in tables):
            found[tuple(table[address] for table in tables)].append(address)
    return [
        Column(
            tuple(found[places]),
            places,
            tuple(sample[at].value for sample, at in zip(samples, places, strict=True)),
        )
        for places in sorted(found, key=lambda places: (sum(places), places))
    ]


def columns_holding(
    samples: Sequence[Sequence[Number]], due: Sequence[int], agreement: float = 0.7
) -> list[Column]:
    """The columns that hold each sample's due value in this share of them or more, best first.

    A share below 1 finds the column of a program that sometimes gets the value wrong.
    """

    def hits(column: Column) -> int:
        return sum(shown == value for shown, value in zip(column.values, due, strict=True))

    fitting = (column for column in columns_in(samples) if hits(column) >= agreement * len(due))
    return sorted(fitting, key=hits, reverse=True)


@lru_cache(maxsize=8192)
def _parse(line: str) -> tuple[tuple[int, str], ...]:
    numbers, left, at = [], "", 0
    for found in _NUMBER.finditer(line):
        left += shape_of(line[at : found.start()])
        if not (found["fraction"] or "").strip("0"):
            value = int(found["whole"].replace(",", ""))
            numbers.append((-value if found["minus"] else value, left))
        left, at = left[-200:] + " # ", found.end()
    return tuple(numbers)


def _addresses(numbers: Sequence[Number]) -> dict[Hashable, int]:
    return _addresses_in(tuple((number.row, number.left) for number in numbers[:_REACH]))


@lru_cache(maxsize=1024)
def _addresses_in(frame: tuple[tuple[int, str], ...]) -> dict[Hashable, int]:
    places: dict[Hashable, int] = {}
    seen: Counter[Hashable] = Counter()
    rows: dict[int, int] = {}
    for at, (line, left) in enumerate(frame):
        for label in _labels(left, rows.setdefault(line, len(rows))):
            seen[label] += 1
            places[label, seen[label]] = at
    return places


@lru_cache(maxsize=4096)
def _labels(left: str, row: int) -> tuple[Hashable, ...]:
    words, place = words_in(left), left.count("#")
    return (
        "anywhere",
        ("row", row),
        ("place in row", row, place),
        ("left", left),
        ("first word", *words[:1], place),
        ("last word", *words[-1:]),
    )
