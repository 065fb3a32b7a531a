"""Reading a history: each turn's row, where the layout has rows, and the numbers that it owes."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from grader.api import DICE_NOTATIONS, Number, numbers_in, values_in

from .bonuses import Bonuses
from .model import LOCK_ALL, ROLLS, contains
from .record import Match, Turn

FIRST, FINAL, SUM, BONUS = "first dice", "final dice", "final sum", "final bonus"
TOTAL, IMPROVEMENT = "final total", "improvement"
LEAST_ROWS = 8

_MOST_LINES_ABOVE = 3  # of a row, above the line that numbers it
_GAINS = ("gain", "gained", "up", "better", "improved", "increased", "won")


class Row(NamedTuple):
    heading: Sequence[str]
    lines: Sequence[str]


class Rows:
    def __init__(self, matches: Sequence[Match], bonuses: Bonuses) -> None:
        self.bonuses, self.record = bonuses, cache(self._record)
        self._ways, self._signed = cache(_ways_to_cut), True
        self.way: Hashable = None  # to cut a history into rows, if there is one
        self._learn_signs(matches)
        self._learn_way(matches)

    def row(self, turn: Turn) -> Row:
        """Where there are no rows, the whole history."""
        rows = self._ways(turn.match).get(self.way)
        return rows[turn.number - 1] if rows else Row((), turn.match.turns[-1].history)

    def due(self, turns: Iterable[Turn], without: str = "") -> Counter[int]:
        records = map(self.record, turns)
        return Counter(n for record in records for f in record if f != without for n in record[f])

    def lacks(self, turn: Turn, without: str = "") -> Counter[int]:
        owing = [turn] if self.way and self.way in self._ways(turn.match) else turn.match.turns
        return self.due(owing, without) - numbers_on(self.row(turn).lines)

    def _record(self, turn: Turn) -> dict[str, tuple[int, ...]]:
        """A field that may go without saying is empty. One that another fault spoilt is absent."""
        record = {FIRST: turn.first.dice, FINAL: turn.second.dice * (turn.locks != LOCK_ALL)}
        before, total = (self.bonuses.total(turn, which) for which in ROLLS)
        if total is not None:
            record |= {TOTAL: (total,), SUM: (), BONUS: ()}
            if bonus := total - turn.second.sum:
                record |= {SUM: (turn.second.sum,), BONUS: (bonus,)}
            if before is not None:
                change = total - before if self._signed else abs(total - before)
                record[IMPROVEMENT] = (change,) if change else ()
        return record

    def _learn_signs(self, matches: Sequence[Match]) -> None:
        """A loss needs no minus sign where some word, such as `lost`, comes once for each."""
        worse = [sum(n < 0 for n in self.due(match.turns).elements()) for match in matches]
        unsigned = sum(n < 0 for match in matches for n in self.lacks(match.turns[0]).elements())
        texts = ("\n".join(m.turns[-1].history).lower() for m in matches if unsigned)
        tokens = [Counter(re.findall(r"[^\W\d]+|[^\w\s]", text)) for text in texts]
        # The last turn and the whole game may be summed up in the same word.
        if unsigned > sum(worse) / 2 and any(
            all(0 <= count[token] - n <= 2 for count, n in zip(tokens, worse, strict=True))
            for token in tokens[worse.index(max(worse))].keys() - _GAINS
        ):
            self._signed = False
            self.record.cache_clear()

    def _learn_way(self, matches: Sequence[Match]) -> None:
        """The way to cut that leaves the fewest numbers lacking, if its rows are the turns'."""
        turns, gaps = [turn for match in matches for turn in match.turns], {}
        for way in self._ways(matches[0]) if len(turns) >= LEAST_ROWS else ():
            self.way = way
            fits = all(way in self._ways(match) for match in matches)
            if fits and sum(map(self._has_dice, turns)) >= 0.9 * len(turns):
                gaps[way] = sum(self.lacks(turn).total() for turn in turns)
                if not gaps[way]:
                    return
        self.way = min(gaps, key=gaps.__getitem__, default=None)
        if self.way and all(map(self._made_up_for, matches)):
            self.way = None

    def _has_dice(self, turn: Turn) -> bool:
        shown = list(numbers_on(self.row(turn).lines).elements())
        return any(contains(shown, turn.roll(which).dice or (-1,)) for which in ROLLS)

    def _made_up_for(self, match: Match) -> bool:
        """Whether all that the rows lack stands above them, or below, in a list of its own."""
        spare = Counter(values_in(self.row(match.turns[0]).heading))
        for turn in {match.turns[0], match.turns[-1]}:
            spare += numbers_on(self.row(turn).lines) - self.due([turn])
        return not sum(map(self.lacks, match.turns), Counter[int]()) - spare


def describe(turn: Turn) -> str:
    first, final = (" ".join(map(str, turn.roll(which).dice)) for which in ROLLS)
    return f"turn {turn.number}, which went from {first or 'some dice'} to {final or 'other dice'}"


def numbers_on(lines: Iterable[str]) -> Counter[int]:
    """A history may write its dice in another way than the rolls do."""
    return _numbers_on(tuple(lines))


@lru_cache(maxsize=4096)
def _numbers_on(lines: tuple[str, ...]) -> Counter[int]:
    readings = {tuple(notation(lines)) for notation in DICE_NOTATIONS}
    readings.add(tuple(re.sub(r"(?<=-)-(?=\d)", " -", line) for line in lines))
    return reduce(or_, (Counter(values_in(reading)) for reading in readings))


def _ways_to_cut(match: Match) -> dict[Hashable, list[Row]]:
    """Rows begin alike: with the same words, and mostly with the number of their turn."""
    lines, count = match.turns[-1].history, len(match.turns)
    alike_lines: defaultdict[str, list[Number]] = defaultdict(list)
    for number in {n.row: n for n in reversed(numbers_in(lines))}.values():
        alike_lines[number.left].insert(0, number)
    starts: defaultdict[Hashable, list[tuple[int, int]]] = defaultdict(list)
    for left, heads in alike_lines.items():
        for down in (False, True):
            turns = sorted(range(count), reverse=down)
            for lowest, at in ((n, at) for n in (1, 0) for at in range(len(heads) - count + 1)):
                run = heads[at : at + count]  # there may be several tables
                if [head.value - lowest for head in run] == turns:
                    starts[left, down, lowest] += zip((h.row for h in run), turns, strict=True)
            if len(heads) == count:
                starts[left, down] += zip((head.row for head in heads), turns, strict=True)
    ways: dict[Hashable, list[Row]] = {}
    for above in range(_MOST_LINES_ABOVE + 1):
        for way, found in starts.items():
            edges = [*(max(0, line - above) for line, _ in found), len(lines)]
            rows: list[list[str]] = [[] for _ in match.turns]
            for (_, turn), start, end in zip(found, edges, edges[1:], strict=False):
                rows[turn] += lines[start:end]
            ways[way, above] = [Row(lines[: edges[0]], row) for row in rows]
    return ways
