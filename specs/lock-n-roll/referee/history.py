"""The history after a game. Whatever its layout, it must hold every number of every turn."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.api import Finding, passed

from .dice import alike, spell
from .first_scores import wrong_first_score
from .labels import ENOUGH_SWAPS, rolls_mislabelled, rolls_out_of_order, swapped_scores
from .notation import numbers_in, values_in
from .reading import Played
from .records import (
    BONUS,
    FIELDS,
    FINAL,
    FIRST,
    IMPROVEMENT,
    SUM,
    TOTAL,
    History,
    numbers_of,
    read_histories,
)
from .rows import Row, find_rows
from .scores import Scores
from .sitting import Sitting

_OLD_TURNS = 3  # a program may recall its best turn or two from earlier games
_LABELS = {SUM: "sum", BONUS: "bonus", TOTAL: "total", IMPROVEMENT: "improve"}
_HINTS = {
    FIRST: "Keep the first roll in an array of its own: `roll2 = roll1` copies no dice.",
    IMPROVEMENT: "The improvement is the final total minus the first total, and may be negative.",
}


def judge_histories(turns: Sequence[Played], scores: Scores, twice: Sitting) -> Iterator[Finding]:
    """`twice` is the sitting with a long game and then a short one."""
    histories = read_histories(turns, scores)
    pair = [history for history in histories if history.turns[0].game is twice.game]
    if len(pair) == 2:
        yield (freshness := _judge_freshness(*pair))
        if freshness.status == "failed":  # which spoils every history but a sitting's first
            histories = list({id(h.turns[0].game): h for h in reversed(histories)}.values())
    # A short history makes the plainest example, unless it has but one turn.
    histories.sort(key=lambda history: (len(history.turns) == 1, len(history.turns)))
    rows = find_rows(histories)
    if failure := (
        _judge_rows(rows, scores)
        or _judge_wholes([history for history in histories if history.lacking], scores)
        or _judge_order(histories, rows)
        or _judge_labels(rows)
        or _judge_first_scores(rows, scores)
    ):
        yield failure
    if histories:
        yield from map(passed, ("every-turn-listed", "history-values"))


def _judge_rows(rows: Sequence[Row], scores: Scores) -> Finding | None:
    if wrong := [row for row in rows if row.lacks()]:
        field = min(FIELDS, key=lambda field: sum(row.lacks(field).total() for row in wrong))
        row = next(row for row in wrong if row.lacks(field) != row.lacks())
        return _wrong_value(row.history, row.at, field, row.record[field], scores)
    return None


def _judge_order(histories: Sequence[History], rows: Sequence[Row]) -> Finding | None:
    """The first and the final dice do not stand in each other's places."""
    whole = [(h.lines, h.dice(FIRST), h.dice(FINAL)) for h in histories]
    named = [rolls_mislabelled(lines, a, b) for lines, a, b in whole if a and b and not alike(a, b)]
    in_order = all(rolls_mislabelled(lines, b, a) for lines, a, b in whole)
    both = (row for row in rows if row.record[FIRST] and row.record[FINAL])
    changed = [r for r in both if not alike(r.record[FIRST], r.record[FINAL])]
    placed = (
        rolls_out_of_order(r.heading, r.lines, r.record[FIRST], r.record[FINAL]) for r in changed
    )
    if (named and all(named) and not in_order) or (len(changed) >= ENOUGH_SWAPS and all(placed)):
        history, at = (changed[0].history, changed[0].at) if changed else (histories[0], 0)
        message = (
            f"The history gives the two rolls the wrong way round, as for {history.describe(at)}."
        )
        return _fails(history, "history-values", message)
    return None


def _judge_labels(rows: Sequence[Row]) -> Finding | None:
    due = [{name: n for f, name in _LABELS.items() for n in row.record.get(f, ())} for row in rows]
    if found := swapped_scores([(numbers_in(r.lines), d) for r, d in zip(rows, due, strict=True)]):
        row, (one, other) = rows[found[0]], (f for f in _LABELS if _LABELS[f] in found)
        turn = row.history.describe(row.at)
        message = f"For {turn}, the history has the {one} and the {other} in each other's places."
        return _fails(row.history, "history-values", message)
    return None


def _judge_first_scores(rows: Sequence[Row], scores: Scores) -> Finding | None:
    if not (mistake := wrong_first_score(rows, scores)):
        return None
    row, name, shown, due = mistake
    turn = row.history.describe(row.at)
    message = f"For {turn}, the history gives the first roll's {name} as {shown}, not {due}."
    return _fails(row.history, "history-values", message)


def _judge_wholes(wrong: Sequence[History], scores: Scores) -> Finding | None:
    """Of histories that lack numbers, and could not be cut into rows."""
    if not wrong:
        return None
    left = {f: sum((numbers_of(h.records, f) - h.shown).total() for h in wrong) for f in FIELDS}
    field = min(FIELDS, key=left.__getitem__)
    for history in wrong if left[field] else ():
        unlisted = _unlisted(history)
        if len(unlisted) == len(history.turns) and history.shown.total() < 6 * len(unlisted):
            message = "After the last turn, no history of the turns is shown."
            return _fails(history, "every-turn-listed", message)
        if 0 < len(unlisted) < len(history.turns):
            message = f"The history leaves out {history.describe(unlisted[0])}."
            return _fails(history, "every-turn-listed", message)
    history, at = next(
        (history, at)
        for history in wrong
        for at, record in enumerate(history.records)
        if history.lacking.keys() & set(record.get(field, ()))
    )
    return _wrong_value(history, at, field, history.records[at][field], scores)


def _unlisted(history: History) -> list[int]:
    """The turns of which neither roll stands in the history."""
    values = values_in(history.lines)
    runs = [tuple(values[at : at + 3]) for at in range(len(values))]
    return [
        at
        for at, record in enumerate(history.records)
        if not any(alike(run, record[field]) for run in runs for field in (FIRST, FINAL))
    ]


def _wrong_value(
    history: History, at: int, field: str, due: Sequence[int], scores: Scores
) -> Finding:
    message = f"For {history.describe(at)}, the history should give the {field} {spell(due)}"
    if field == IMPROVEMENT:
        played = history.turns[at]
        first, final = (scores.total(roll.dice) for roll in (played.first, played.second))
        message += f": the total went from {first} to {final}"
    return replace(_fails(history, "history-values", f"{message}."), hint=_HINTS.get(field, ""))


def _fails(history: History, rule: str, message: str) -> Finding:
    return history.turns[-1].fails(rule, message, history.turns[-1].turn.after)


def _judge_freshness(earlier: History, later: History) -> Finding:
    """The second game's history holds none of the first game's turns."""
    spare = later.shown - numbers_of(() if later.lacking else later.records)
    old = []
    for at, record in enumerate(earlier.records):
        numbers = numbers_of([record])
        if not numbers - spare:
            spare -= numbers
            old.append(at)
    per_turn = [history.shown.total() / len(history.turns) for history in (earlier, later)]
    if len(old) >= _OLD_TURNS and (later.lacking or per_turn[1] > 1.4 * per_turn[0]):
        turn = earlier.describe(old[0])
        message = f"The second game's history still shows the first game's {turn}."
        return _fails(later, "fresh-history", message)
    return passed("fresh-history")
