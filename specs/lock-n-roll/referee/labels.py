"""Numbers that are all there, but under each other's labels. Only plain English can show this."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations

from .dice import Dice, contains
from .notation import Number, values_in
from .prompts import WORD, Lines

ENOUGH_SWAPS = 8

_SCORE = re.compile(r"(?<!dice )(?<!die )\b(sum|bonus|total|improve)(?:d|ment| points)?[ :=]*$")
EARLIER = r"\b(?:first|1st|initial|init|before|start|original|roll\W{0,2}1|r1)\b"
_LATER = r"\b(?:final|second|2nd|after|end|roll\W{0,2}2|r2)\b"

Scored = tuple[Sequence[Number], Mapping[str, int]]  # what is shown, and what each label is due


def swapped_scores(shown: Sequence[Scored]) -> tuple[int, str, str] | None:
    """An example and the two labels, if these always have each other's values."""
    labelled = [
        {(found[1], n.value) for n in numbers if (found := _SCORE.search(n.left))}
        for numbers, _ in shown
    ]
    for one, other in combinations(("sum", "bonus", "total", "improve"), 2):
        telling = {
            at: {(one, due[other]), (other, due[one])}
            for at, (_, due) in enumerate(shown)
            if one in due and other in due and due[one] != due[other]
        }
        if len(telling) >= ENOUGH_SWAPS and all(telling[at] <= labelled[at] for at in telling):
            return next(iter(telling)), one, other
    return None


def rolls_mislabelled(lines: Lines, firsts: Dice, finals: Dice) -> bool:
    """Whether `first` stands before the final dice, and `final` before the first."""
    text = "\n".join(lines).lower()
    earlier, later = (
        values_in(re.findall(rf"{label}(?: (?:roll|dice|throw))?([^a-z\n]*)", text))
        for label in (EARLIER, _LATER)
    )
    return contains(earlier, finals) and contains(later, firsts)


def rolls_out_of_order(heading: Lines, row: Lines, first: Dice, final: Dice) -> bool:
    """Whether the final dice come first, though a heading or an arrow says the opposite."""
    text = "\n".join(row).lower()
    columns = rf"\W*(?:\w+\W+)?{EARLIER}.{{0,25}}{_LATER}"
    headed = any(re.match(columns, line.lower()) for line in heading[-3:])
    for left in _places(final, text):
        for right in _places(first, text[left.end() :]):
            between = right.string[: right.start()]
            bare = not WORD.search(text[: left.start()] + between)
            if (headed and bare) or re.fullmatch(r"\W*(?:[-=]>|→|to)\W*", between):
                return True
    return False


def _places(dice: Dice, text: str) -> Iterator[re.Match[str]]:
    orders = (r"[^\w\n]{0,5}".join(map(str, order)) for order in permutations(dice))
    pattern = re.compile(rf"(?<!\d)(?:{'|'.join(orders)})(?!\d)")
    return filter(None, (pattern.match(text, digit.start()) for digit in re.finditer(r"\d", text)))
