"""The history after a game. Whatever its layout, it must hold every number of every turn."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from grader.api import Column, Finding, blocked, columns_in, numbers_in, passed, shape_of, values_in

from .bonuses import Bonuses
from .faults import Complaint, check
from .labels import claims_first_total, mislabelled_history
from .model import ROLLS, alike, contains, spell, trios_in
from .record import Match, Turn
from .rows import BONUS, FIRST, IMPROVEMENT, LEAST_ROWS, TOTAL, Rows, describe, numbers_on

_OLD_TURNS = 3  # a program may recall its best turn or two from earlier games
_HINTS = {
    FIRST: "Put the first dice in each record. They need their own array: `b = a` copies none.",
    IMPROVEMENT: "The improvement is the final total minus the first total, and may be negative.",
}


def judge_histories(turns: Sequence[Turn], bonuses: Bonuses) -> Iterator[Finding]:
    matches = [match for match in dict.fromkeys(turn.match for turn in turns) if match.over]
    if later := [match for match in matches if match in match.run.matches[1:2]][:1]:
        stale = partial(_stale, Rows([later[0].run.matches[0]], bonuses))
        yield (fresh := _check("fresh-history", later[0].turns[-1:], stale))
        if fresh.status == "failed":  # which spoils every history but a run's first
            matches = [match for match in matches if match is match.run.matches[0]]
    if not matches:
        return
    # A short history makes the plainest example, unless it has but one turn.
    matches.sort(key=lambda match: (len(match.turns) == 1, len(match.turns)))
    rows, turns = Rows(matches, bonuses), [turn for match in matches for turn in match.turns]
    yield (listed := _judge_listed(rows, matches))
    if listed.status == "failed":
        yield blocked("history-values", "It cannot be judged while turns are missing.")
        return
    for complaint, hint in _complaints(rows, turns):
        if (finding := _check("history-values", turns, complaint)).status == "failed":
            yield replace(finding, hint=hint)
            return
    if any(IMPROVEMENT in rows.record(turn) for turn in turns):
        yield passed("history-values")


def _judge_listed(rows: Rows, matches: Sequence[Match]) -> Finding:
    def unlisted(turn: Turn) -> bool:
        trios = trios_in(values_in(turn.match.turns[-1].history))
        shown = any(alike(trio, turn.roll(which).dice) for trio in trios for which in ROLLS)
        return not shown and bool(rows.lacks(turn).keys() & rows.due([turn]).keys())

    def complaint(turn: Turn) -> str:
        if not grows and all(map(unlisted, turn.match.turns)):
            return "After the last turn, no history of the turns is shown."
        return f"The history leaves out {describe(turn)}." if unlisted(turn) else ""

    wrong = [match for match in matches if not rows.way and rows.lacks(match.turns[0])]
    turns = [turn for match in wrong[:6] + wrong[6:][-2:] for turn in match.turns[:12]]
    sizes = {len(match.turns): len(values_in(match.turns[-1].history)) for match in matches}
    few, many = min(sizes), max(sizes)
    grows = sizes[many] - sizes[few] >= many - few if many > few else sizes[few] >= 6 * few
    if grows and sum(map(unlisted, turns)) >= len(turns) / 2:
        return passed("every-turn-listed")  # rows that lack their dice are there all the same
    return _check("every-turn-listed", turns, complaint)


def _complaints(rows: Rows, turns: Sequence[Turn]) -> Iterator[tuple[Complaint, str]]:
    """What may be wrong with the values, plainest first, each with its hint."""
    if wrong := [turn for turn in turns if (rows.way or turn.number == 1) and rows.lacks(turn)]:
        fields = dict.fromkeys(field for turn in turns for field in rows.record(turn))
        field = min(fields, key=lambda f: sum(rows.lacks(turn, f).total() for turn in wrong))
        for plainly in (True, False):  # best of all is a turn whose number is nowhere to be seen
            yield partial(_lacks, rows, field, plainly), _HINTS.get(field, "")
    yield from ((complaint, "") for complaint in mislabelled_history(rows, turns))
    tables = defaultdict(list)
    for turn in turns if rows.way else ():  # the outer rows may take in a heading or a footer
        if 1 < turn.number < len(turn.match.turns) and IMPROVEMENT in rows.record(turn):
            tables[tuple(map(shape_of, rows.row(turn).lines))].append(turn)
    for shape, table in tables.items():
        for column, field in _wrong_columns(rows, table) if len(table) >= 2 * LEAST_ROWS else ():
            yield partial(_differs, rows, shape[0], column, field), ""


def _wrong_columns(rows: Rows, table: Sequence[Turn]) -> Iterator[tuple[Column, str]]:
    """Of rows that are worded alike. A 0 and the first total may be left out, but not be wrong."""
    columns = columns_in([numbers_in(rows.row(turn).lines) for turn in table])
    held = [column.values for column in columns]
    for field in (BONUS, IMPROVEMENT):
        due = tuple(sum(rows.record(turn)[field]) for turn in table)
        own = [c for c in columns if all(n in (0, v) for n, v in zip(due, c.values, strict=True))]
        if len(set(due)) > 2 and own and due not in held:
            yield own[0], field
    sums = tuple(turn.first.sum for turn in table)
    firsts = tuple(rows.bonuses.total(turn, "first") or 0 for turn in table)
    finals = tuple(rows.record(turn)[TOTAL][0] for turn in table)
    if firsts not in held and tuple(map(int.__sub__, firsts, sums)) not in held:
        for column in columns:
            repeated = column.values == finals and held.count(finals) > 1
            if claims_first_total(rows, table[0], column, repeated, column.values == sums):
                yield column, "first total"


def _lacks(rows: Rows, field: str, plainly: bool, turn: Turn) -> str:
    due, lacks = rows.record(turn).get(field, ()), rows.lacks(turn)
    if not lacks.keys() & set(due) or lacks == rows.lacks(turn, field):
        return ""
    if plainly and contains(numbers_on(rows.row(turn).lines).elements(), due):
        return ""
    return _should_give(rows, turn, field, spell(due))


def _differs(rows: Rows, start: str, column: Column, field: str, turn: Turn) -> str:
    record, lines = rows.record(turn), rows.row(turn).lines
    if IMPROVEMENT not in record or [*map(shape_of, lines[:1])] != [start]:
        return ""
    due = sum(record[field]) if field in record else rows.bonuses.total(turn, "first")
    shown = column.value(numbers_in(lines))
    return "" if shown in (due, None) else _should_give(rows, turn, field, f"{due}, not {shown}")


def _should_give(rows: Rows, turn: Turn, field: str, due: str) -> str:
    first, final = (rows.bonuses.total(turn, which) for which in ROLLS)
    why = f": the total went from {first} to {final}" if field == IMPROVEMENT else ""
    return f"For {describe(turn)}, the history should give the {field} {due}{why}."


def _stale(rows: Rows, last: Turn) -> str:
    """The second game's history holds none of the first game's turns."""
    later, earlier = last.match, last.match.run.matches[0]
    shown, old = numbers_on(last.history), []
    lacking = rows.due(later.turns) - shown
    spare = shown - rows.due(() if lacking else later.turns)
    for turn in earlier.turns if later is not earlier else ():
        if (numbers := rows.due([turn])) and not numbers - spare:
            spare -= numbers
            old.append(turn)
    usual = numbers_on(earlier.turns[-1].history).total() / len(earlier.turns)
    longer = shown.total() / len(later.turns) > 1.4 * usual
    if len(old) >= min(_OLD_TURNS, len(earlier.turns)) and (lacking or longer):
        return f"The second game's history still shows the first game's {describe(old[0])}."
    return ""


def _check(rule: str, turns: Sequence[Turn], complaint: Complaint) -> Finding:
    return check(rule, turns, lambda t: complaint(t) if t.match.over else "", with_history=True)
