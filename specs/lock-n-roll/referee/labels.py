"""Numbers that are all there, but under the wrong one of the handout's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations

from grader.api import Column, Number, numbers_in, values_in, words_in

from .faults import Complaint
from .model import ROLLS, Dice, alike, contains
from .record import Turn
from .rows import BONUS, IMPROVEMENT, SUM, TOTAL, Rows, describe

_ENOUGH_SWAPS = 8
_EARLIER = r"\b(?:first|1st|initial|init|before|start|original|roll\W{0,2}1|r1)\b"
_LATER = r"\b(?:final|second|2nd|after|end|roll\W{0,2}2|r2)\b"
_POINTS = r"(?:total|score|points|pts)"
_SCORE = re.compile(r"(?<!dice )(?<!die )\b(sum|bonus|total|improve)(?:d|ment| points)?[ :=]*$")
_LABELS = {SUM: "sum", BONUS: "bonus", TOTAL: "total", IMPROVEMENT: "improvement"}


def swapped_scores(numbers: Sequence[Number], due: Mapping[str, int]) -> dict[str, bool]:
    """For each two labels whose values differ: has each the other's?"""
    labelled = {(found[1], n.value) for n in numbers if (found := _SCORE.search(n.left))}
    return {
        f"{one} and the {other}": {(one[:7], due[other]), (other[:7], due[one])} <= labelled
        for one, other in combinations(due, 2)
        if due[one] != due[other]
    }


def always_swapped(each: Sequence[Mapping[str, bool]]) -> str:
    for names in dict.fromkeys(names for swaps in each for names in swaps):
        telling = [swaps[names] for swaps in each if names in swaps]
        if len(telling) >= _ENOUGH_SWAPS and all(telling):
            return names
    return ""


def mislabelled_history(rows: Rows, turns: Sequence[Turn]) -> Iterator[Complaint]:
    def rolls(turn: Turn) -> str:
        named = [turn] if rows.way else turn.match.turns
        first, final = (tuple(die for t in named for die in t.roll(which).dice) for which in ROLLS)
        swapped = not alike(turn.first.dice, turn.second.dice) and swapped_rolls(
            *rows.row(turn), first, final
        )
        return f"For {describe(turn)}, the history gives the rolls the wrong way round." * swapped

    def scores(turn: Turn) -> dict[str, bool]:
        due = {name: n for field, name in _LABELS.items() for n in rows.record(turn).get(field, ())}
        return swapped_scores(numbers_in(rows.row(turn).lines), due)

    changed = [t for t in turns[:60] if t.orders and not alike(t.first.dice, t.second.dice)]
    if len(changed) >= _ENOUGH_SWAPS and all(turn.second.dice and rolls(turn) for turn in changed):
        yield rolls
    if rows.way and (names := always_swapped([scores(turn) for turn in turns[:60]])):
        text = f"the history has the {names} in each other's places."
        yield lambda turn: f"For {describe(turn)}, {text}" * scores(turn).get(names, False)


def swapped_rolls(heading: Sequence[str], row: Sequence[str], first: Dice, final: Dice) -> bool:
    """Whether a label, a heading or an arrow calls the final dice the first, and the reverse."""
    text = "\n".join(row).lower()
    earlier, later = (
        values_in(re.findall(rf"{label}(?: (?:roll|dice|throw))?([^a-z\n]*)", text))
        for label in (_EARLIER, _LATER)
    )
    if len(first) != 3 or (contains(earlier, final) and contains(later, first)):
        right = contains(earlier, first) and contains(later, final)
        return contains(earlier, final) and contains(later, first) and not right
    columns = rf"\W*(?:\w+\W+)?{_EARLIER}.{{0,25}}{_LATER}"
    headed = any(re.match(columns, line.lower()) for line in heading[-3:])
    found = re.search(rf"^(.*?){_any_order(final)}(.*?){_any_order(first)}", text, re.DOTALL)
    if not found or re.search(rf"{_any_order(first)}.*{_any_order(final)}", text, re.DOTALL):
        return False
    arrow = re.fullmatch(r"\W*(?:[-=]>|→|to)\W*", found[2])
    return bool(arrow) or (headed and not words_in(found[1] + found[2]))


def claims_first_total(rows: Rows, turn: Turn, column: Column, twice: bool, is_sum: bool) -> bool:
    """Whether a column's place, with its label or the heading, makes it the first roll's total.

    It may hold the final total, which then stands in the row `twice`; or the first sum.
    """
    heading, lines = rows.row(turn)
    numbers, at = numbers_in(lines), column.places[0]
    trios = [tuple(number.value for number in numbers[n : n + 3]) for n in range(len(numbers))]
    between = any(alike(trio, turn.first.dice) for trio in trios[: max(0, at - 2)])
    between &= any(alike(trio, turn.second.dice) for trio in trios[at + 1 :])
    label, after, *_ = *(number.left.rpartition("#")[2] for number in numbers[at : at + 2]), ""
    of_first = rf"{_EARLIER}\W*(?:roll |dice\W+)?{_POINTS}"
    headed = re.search(of_first, "\n".join(heading[-3:]).lower()) and not words_in(label)
    near = re.search(rf"{_POINTS}\W*$", label) or re.match(r"\W*(?:points|pts)\b", after)
    named = re.search(rf"{of_first}\W*$", label) or (between and (near or headed))
    rolls = "\n".join(turn.before).lower()  # where the program's word for the sum may be `total`
    own_word = re.search(rf"(?:sum|dice) {_POINTS}|{_POINTS} (?:sum|of)", rolls)
    if max(column.values) <= 12 or len(set(column.values)) < 3:  # a die, or the turn
        return False
    return (between and twice) or bool(named and not (is_sum and (own_word or "sum" not in rolls)))


def _any_order(dice: Dice) -> str:
    orders = (r"[^\w\n]{0,5}".join(map(str, order)) for order in permutations(dice))
    return rf"(?<!\d)(?:{'|'.join(orders)})(?!\d)"
