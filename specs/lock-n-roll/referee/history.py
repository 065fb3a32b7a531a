"""The history after a game. Whatever its layout, it must hold every number of every turn."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from grader.api import Finding, passed

from .dice import LOCK_ALL, spell
from .notation import NOTATIONS, values_in
from .reading import Played
from .scores import Scores
from .sitting import Sitting

Record = dict[str, tuple[int, ...]]

_FIRST, _FINAL, _IMPROVEMENT = "first dice", "final dice", "improvement"
_FIELDS = (_FIRST, _FINAL, "final sum", "final bonus", "final total", _IMPROVEMENT)
_OLD_TURNS = 3  # a program may recall its best turn or two from earlier games


@dataclass(frozen=True)
class History:
    turns: list[Played]
    records: list[Record]
    shown: Counter[int]

    @property
    def lines(self) -> list[str]:
        return self.turns[-1].turn.after

    def lacks(self, skipped_field: str = "", skipped_turn: int | None = None) -> Counter[int]:
        records = list(self.records)
        if skipped_turn is not None:
            del records[skipped_turn]
        due = (n for r in records for name in r if name != skipped_field for n in r[name])
        return Counter(due) - self.shown


def judge_histories(turns: Sequence[Played], scores: Scores, twice: Sitting) -> Iterator[Finding]:
    """`twice` is the sitting with a long game and then a short one."""
    histories = _read_histories(turns, scores)
    pair = [history for history in histories if history.turns[0].game is twice.game]
    if len(pair) == 2:
        yield (freshness := _judge_freshness(*pair))
        if freshness.status == "failed":  # which spoils every history but a sitting's first
            histories = list({id(h.turns[0].game): h for h in reversed(histories)}.values())
    yield from _judge_contents(histories)


def _read_histories(turns: Sequence[Played], scores: Scores) -> list[History]:
    matches: dict[int, list[Played]] = {}
    for played in turns:
        if played.match.over:
            matches.setdefault(id(played.match), []).append(played)
    signed = [_history(group, scores, signed=True) for group in matches.values()]
    if any(history.lacks() for history in signed) and _words_give_direction(signed):
        return [_history(group, scores, signed=False) for group in matches.values()]
    return signed


def _history(turns: list[Played], scores: Scores, signed: bool) -> History:
    last = turns[-1]
    lines = last.notation(last.turn.after)[last.second.row + 1 :]
    # A history may write its dice in another way than the rolls do.
    shown = reduce(or_, (Counter(values_in(notation(lines))) for notation in NOTATIONS))
    return History(turns, [_record(played, scores, signed) for played in turns], shown)


def _record(played: Played, scores: Scores, signed: bool) -> Record:
    """Whatever may go without saying is left out, and so is what another fault has spoilt."""
    first, final = played.first.dice, played.second.dice
    record = {_FIRST: first, _FINAL: () if played.locks == LOCK_ALL else final}
    before, total = scores.total(first), scores.total(final)
    if total is not None:
        record["final total"] = (total,)
        if total != sum(final):
            record |= {"final sum": (sum(final),), "final bonus": (total - sum(final),)}
        if before is not None and before != total:
            record[_IMPROVEMENT] = (total - before if signed else abs(total - before),)
    return record


def _words_give_direction(histories: Sequence[History]) -> bool:
    """Whether some word or sign, such as `lost`, comes once for each turn that got worse."""
    worse = [sum(r.get(_IMPROVEMENT, (0,))[0] < 0 for r in h.records) for h in histories]
    tokens = [Counter(re.findall(r"[^\W\d]+|[^\w\s]", "\n".join(h.lines))) for h in histories]
    most = tokens[worse.index(max(worse))]
    # The last turn and the whole game may be summed up in the same word.
    return any(
        all(0 <= count[token] - n <= 2 for count, n in zip(tokens, worse, strict=True))
        for token in most
    )


def _judge_contents(histories: Sequence[History]) -> Iterator[Finding]:
    wrong = sorted((h for h in histories if h.lacks()), key=lambda history: len(history.turns))
    if not wrong:
        yield from (passed(rule) for rule in ("every-turn-listed", "history-values") if histories)
        return
    history = next((h for h in wrong if len(h.turns) > 1), wrong[0])
    last = history.turns[-1]
    spoilt = [name for name in _FIELDS if not any(h.lacks(skipped_field=name) for h in wrong)]
    for at in (0, -1) if not spoilt else ():
        if not any(h.lacks(skipped_turn=at) for h in wrong):
            message = f"The history leaves out {_turn(history, at % len(history.turns))}."
            yield last.fails("every-turn-listed", message, history.lines)
            return
    if sum(history.shown.values()) < 3 * len(history.turns):
        message = f"{len(history.turns)} turns were played, but no history of them all follows."
        yield last.fails("every-turn-listed", message, history.lines)
        return
    lacking = history.lacks()
    name, at = next(
        (name, at)
        for name in (*spoilt, *_FIELDS)
        for at, record in enumerate(history.records)
        if lacking.keys() & set(record.get(name, ()))
    )
    message = f"The history should give the {name} {spell(history.records[at][name])} for {_turn(history, at)}."
    yield last.fails("history-values", message, history.lines)


def _turn(history: History, at: int) -> str:
    played = history.turns[at]
    return (
        f"turn {at + 1}, which went from {spell(played.first.dice)} to {spell(played.second.dice)}"
    )


def _judge_freshness(earlier: History, later: History) -> Finding:
    """The second game's history holds none of the first game's turns."""
    spare, old = later.shown.copy(), []
    if not later.lacks():
        spare -= Counter(n for record in later.records for ns in record.values() for n in ns)
    for at, record in enumerate(earlier.records):
        numbers = Counter(n for values in record.values() for n in values)
        if not numbers - spare:
            spare -= numbers
            old.append(at)
    per_turn = [sum(h.shown.values()) / len(h.turns) for h in (earlier, later)]
    if len(old) >= _OLD_TURNS and (later.lacks() or per_turn[1] > 1.4 * per_turn[0]):
        message = (
            f"The second game's history still shows the first game's {_turn(earlier, old[0])}."
        )
        return later.turns[-1].fails("fresh-history", message, later.lines)
    return passed("fresh-history")
