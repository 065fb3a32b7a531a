"""A history need not give a turn's first score. Where it does, that score must be right.

Rows of one wording make a table, and each of its columns is known by the values that it holds.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .dice import alike
from .labels import EARLIER
from .notation import numbers_in
from .prompts import WORD, shape
from .records import IMPROVEMENT
from .rows import Row
from .scores import Scores

_LEAST_ROWS = 12
_TOTAL = r"(?:total|score|points|pts)"
_OF_FIRST = rf"{EARLIER} ?(?:roll )?"
_HEADING = re.compile(
    rf"(?<!from )(?<!over )(?<!vs )(?<![-–] ){_OF_FIRST}{_TOTAL}\b|\b{_TOTAL}-?1\b"
)

Values = tuple[int, ...]


class Column(NamedTuple):
    values: Values
    label: str  # the words before it, or else after it
    of_first: bool  # it stands after the first dice and before the final ones, or says so


class Mistake(NamedTuple):
    row: Row
    name: str
    shown: int
    due: int


def wrong_first_score(rows: Sequence[Row], scores: Scores) -> Mistake | None:
    tables = defaultdict(list)
    for row in rows:  # the outer rows may take in a heading or a footer
        if IMPROVEMENT in row.record and 0 < row.at < len(row.history.turns) - 1:
            tables[tuple(number.left for number in numbers_in(row.lines))].append(row)
    large = (table for table in tables.values() if len(table) >= _LEAST_ROWS)
    return next((mistake for table in large for mistake in _mistakes(table, scores)), None)


def _mistakes(rows: Sequence[Row], scores: Scores) -> Iterator[Mistake]:
    first, final = (_scores_of(rows, which, scores) for which in ("first", "second"))
    columns = _columns(rows)
    held = [column.values for column in columns]
    headed = any(_HEADING.search(line.lower()) for line in rows[0].heading[-3:])
    # The total may be left as an addition, or its name may be the program's word for the sum.
    added = held.count(first["sum"]) == 1 and first["bonus"] in held
    lacks_total = first["total"] not in held and not added
    for column in columns:
        values, name = column.values, ""
        repeated = [n for n in final if values == final[n] and held.count(values) > 1]
        stray = column.of_first and values not in (*first.values(), *final.values())
        if values == first["sum"] and (added or not _names_its_sum(rows, column.label)):
            continue
        if column.of_first and re.fullmatch(rf"(?:{_OF_FIRST})?{_TOTAL}(?: points)?", column.label):
            name = "total" if lacks_total else ""
        elif headed and lacks_total and (values == first["sum"] or repeated == ["total"] or stray):
            name = "total"
        elif column.of_first and len(repeated) == 1 and first[repeated[0]] not in held:
            name = repeated[0] if _is_unnamed(column.label, repeated[0]) else ""
        elif column.of_first and lacks_total and held.count(first["sum"]) > 1:
            name = "total" if values == first["sum"] and not column.label else ""
        for row, shown, due in zip(rows, values, first.get(name, ()), strict=False):
            if shown != due:
                yield Mistake(row, name, shown, due)


def _is_unnamed(label: str, name: str) -> bool:
    """Whether nothing in the label says that the number belongs to the final roll."""
    return bool(re.fullmatch(rf"(?:{_OF_FIRST})?(?:{name})?", label))


def _scores_of(rows: Sequence[Row], which: str, scores: Scores) -> dict[str, Values]:
    rolls = [row.history.turns[row.at].roll(which).dice for row in rows]
    sums, totals = tuple(map(sum, rolls)), tuple(scores.total(dice) or 0 for dice in rolls)
    bonuses = tuple(total - part for total, part in zip(totals, sums, strict=True))
    return {"sum": sums, "bonus": bonuses, "total": totals}


def _columns(rows: Sequence[Row]) -> list[Column]:
    """Those that hold no dice."""
    table = [tuple(number.value for number in numbers_in(row.lines)) for row in rows]
    turns = [row.history.turns[row.at] for row in rows]
    first, final = (
        [
            at
            for at in range(len(table[0]))
            if all(
                alike(values[at : at + 3], played.roll(which).dice)
                for values, played in zip(table, turns, strict=True)
            )
        ]
        for which in ("first", "second")
    )
    between = range(first[0] + 3, final[0]) if first and final else range(0)
    dice = {at + step for at in first + final for step in range(3)}
    labelled = zip(zip(*table, strict=True), _labels(rows[0]), strict=True)
    return [
        Column(values, label, at in between or bool(re.match(EARLIER, label)))
        for at, (values, label) in enumerate(labelled)
        if at not in dice and (len(set(values)) > 1 or not any(values))
    ]


def _labels(row: Row) -> Iterator[str]:
    for line in row.lines:
        lefts = [number.left for number in numbers_in([line])]
        gaps = [" ".join(WORD.findall(text.rpartition("#")[2])) for text in (*lefts, shape(line))]
        for before, after in pairwise(gaps):
            yield before or "".join(re.findall(r"^(?:points|pts)\b", after))


def _names_its_sum(rows: Sequence[Row], label: str) -> bool:
    """Whether the rolls call their sum a sum, and by no word for a total that is in this label."""
    played = rows[0].history.turns[rows[0].at]
    text = "\n".join(played.turn.before).lower()
    words = "|".join(re.findall(_TOTAL, label)) or _TOTAL
    return "sum" in text and not re.search(
        rf"(?:sum|dice) (?:{words})|(?:{words}) (?:sum|of)", text
    )
