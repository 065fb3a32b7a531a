"""What a history should say of each turn, and the numbers that it does show."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from operator import or_

from .dice import LOCK_ALL, Dice, spell
from .notation import NOTATIONS, values_in
from .reading import Played
from .scores import Scores

Record = dict[str, tuple[int, ...]]

FIRST, FINAL, SUM, BONUS = "first dice", "final dice", "final sum", "final bonus"
TOTAL, IMPROVEMENT = "final total", "improvement"
FIELDS = (FIRST, FINAL, SUM, BONUS, TOTAL, IMPROVEMENT)

_DASH_THEN_MINUS = re.compile(r"(?<=-)-(?=\d)")
_GAINS = ("gain", "gained", "up", "better", "improved", "increased", "won")


@dataclass(frozen=True, eq=False)
class History:
    turns: list[Played]
    records: list[Record]

    @cached_property
    def lines(self) -> list[str]:
        """All that follows the last turn's second dice."""
        last = self.turns[-1]
        return last.notation(last.turn.after)[last.second.row + 1 :]

    @cached_property
    def shown(self) -> Counter[int]:
        return _numbers(self.lines)

    @property
    def lacking(self) -> Counter[int]:
        return numbers_of(self.records) - self.shown

    def dice(self, field: str) -> Dice:
        return tuple(die for record in self.records for die in record[field])

    def describe(self, at: int) -> str:
        first, final = (spell(r.dice) for r in (self.turns[at].first, self.turns[at].second))
        return f"turn {at + 1}, which went from {first or 'some dice'} to {final or 'other dice'}"


def numbers_of(records: Iterable[Record], without: str = "") -> Counter[int]:
    return Counter(n for record in records for f in record if f != without for n in record[f])


@lru_cache(maxsize=4096)
def numbers_on(line: str) -> Counter[int]:
    return _numbers([line])


def _numbers(lines: Sequence[str]) -> Counter[int]:
    """A history may write its dice in another way than the rolls do."""
    readings = {tuple(notation(lines)) for notation in NOTATIONS}
    readings.add(tuple(_DASH_THEN_MINUS.sub(" -", line) for line in lines))
    return reduce(or_, (Counter(values_in(reading)) for reading in readings))


def read_histories(turns: Sequence[Played], scores: Scores) -> list[History]:
    matches: dict[int, list[Played]] = {}
    for played in turns:
        if played.match.over:
            matches.setdefault(id(played.match), []).append(played)
    signed, unsigned = (
        [History(group, [_record(p, scores, sign) for p in group]) for group in matches.values()]
        for sign in (True, False)
    )
    gaps = [sum(history.lacking.total() for history in each) for each in (unsigned, signed)]
    return unsigned if gaps[0] < gaps[1] and _words_give_direction(signed) else signed


def _record(played: Played, scores: Scores, signed: bool) -> Record:
    """A field that may go without saying is empty. One that another fault has spoilt is absent."""
    first, final = played.first.dice, played.second.dice
    record = {FIRST: first, FINAL: () if played.locks == LOCK_ALL else final}
    before, total = scores.total(first), scores.total(final)
    if total is not None:
        bonus = total - sum(final)
        record |= {TOTAL: (total,), SUM: (), BONUS: ()}
        if bonus:
            record |= {SUM: (sum(final),), BONUS: (bonus,)}
        if before is not None:
            change = total - before if signed else abs(total - before)
            record[IMPROVEMENT] = (change,) if change else ()
    return record


def _words_give_direction(histories: Sequence[History]) -> bool:
    """Whether some word or sign, such as `lost`, comes once for each turn that got worse."""
    worse = [sum(n < 0 for r in h.records for n in r.get(IMPROVEMENT, ())) for h in histories]
    tokens = [Counter(re.findall(r"[^\W\d]+|[^\w\s]", "\n".join(h.lines))) for h in histories]
    most = tokens[worse.index(max(worse))]
    # The last turn and the whole game may be summed up in the same word.
    return any(
        all(0 <= count[token] - n <= 2 for count, n in zip(tokens, worse, strict=True))
        for token in most
        if token.lower() not in _GAINS
    )
