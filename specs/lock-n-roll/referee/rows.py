"""A history cut into a row for each turn, where its layout allows that."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from .dice import contains
from .notation import Number, numbers_in, values_in
from .prompts import shape
from .records import BONUS, FINAL, FIRST, IMPROVEMENT, History, Record, numbers_of, numbers_on

_MOST_LINES_ABOVE = 3  # of a row, above the line that numbers it
_LEAST_ROWS = 8

Starts = list[tuple[int, int]]  # a line, and the turn whose row begins on it


@dataclass(frozen=True, eq=False)
class Row:
    history: History
    at: int
    record: Record
    lines: list[str]
    heading: list[str]  # the lines above the first row

    @cached_property
    def shown(self) -> Counter[int]:
        return Counter(n for line in self.lines for n in numbers_on(line).elements())

    def lacks(self, without: str = "") -> Counter[int]:
        return numbers_of([self.record], without) - self.shown


def find_rows(histories: Sequence[History]) -> list[Row]:
    """The rows of all the histories, cut in the way that fits best; or none."""
    ways = [_ways_to_cut(history) for history in histories]
    common = [key for key in ways[0] if all(key in way for way in ways)] if ways else []
    candidates = []
    for above in range(_MOST_LINES_ABOVE + 1):
        for key in common:
            cuts = [_cut(h, way[key], above) for h, way in zip(histories, ways, strict=True)]
            rows = [row for cut in cuts for row in cut]
            if len(rows) < _LEAST_ROWS or sum(map(_has_dice, rows)) < 0.9 * len(rows):
                continue
            if not any(row.lacks() for row in rows):
                return _with_zeros(rows)
            if all(map(_made_up_for, cuts)):
                return []
            candidates.append(rows)
    return min(candidates, key=lambda rows: sum(row.lacks().total() for row in rows), default=[])


def _ways_to_cut(history: History) -> dict[Hashable, Starts]:
    """Rows begin alike: with the same words, and mostly with the number of their turn."""
    alike_lines: defaultdict[str, list[Number]] = defaultdict(list)
    for number in {n.row: n for n in reversed(numbers_in(history.lines))}.values():
        alike_lines[number.left].insert(0, number)
    count = len(history.turns)
    ways: defaultdict[Hashable, Starts] = defaultdict(list)
    for left, heads in alike_lines.items():
        for down in (False, True):
            turns = sorted(range(count), reverse=down)
            for lowest in (1, 0):
                for at in range(len(heads)):  # there may be several tables
                    run = heads[at : at + count]
                    if [head.value - lowest for head in run] == turns:
                        ways[left, down, lowest] += zip((h.row for h in run), turns, strict=True)
            if len(heads) == count:
                ways[left, down] += zip((head.row for head in heads), turns, strict=True)
    return ways


def _cut(history: History, starts: Starts, above: int) -> list[Row]:
    edges = [*(max(0, line - above) for line, _ in starts), len(history.lines)]
    heading = history.lines[: edges[0]]
    rows = [Row(history, at, record, [], heading) for at, record in enumerate(history.records)]
    for (_, at), start, end in zip(starts, edges, edges[1:], strict=False):
        rows[at].lines.extend(history.lines[start:end])
    return rows


def _has_dice(row: Row) -> bool:
    return any(contains(row.shown.elements(), row.record[field]) for field in (FIRST, FINAL))


def _made_up_for(rows: Sequence[Row]) -> bool:
    """Whether all that the rows lack stands above them, or below, in a list of its own."""
    spare = Counter(values_in(rows[0].heading))
    for row in {rows[0], rows[-1]}:
        spare += row.shown - numbers_of([row.record])
    return not sum((row.lacks() for row in rows), Counter[int]()) - spare


def _with_zeros(rows: list[Row]) -> list[Row]:
    """A row owes a 0 if it has as many numbers as the rest, and the words of one with no 0."""
    inner = [row for row in rows if 0 < row.at < len(row.history.turns) - 1]  # with no footer
    if len({len(values_in(row.lines)) for row in inner}) != 1:
        return rows
    wordings = {row: tuple(map(shape, row.lines)) for row in inner}
    filled = {(f, wordings[row]) for row in inner for f in row.record if row.record[f]}
    result = []
    for row in rows:
        empty = [field for field in (BONUS, IMPROVEMENT) if row.record.get(field) == ()]
        zeros = {field: (0,) for field in empty if (field, wordings.get(row)) in filled}
        result.append(replace(row, record=row.record | zeros))
    return result
