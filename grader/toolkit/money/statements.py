"""Holding what a report says of its own round against what that round should cost."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from grader.toolkit.money.amounts import Amount, is_a_balance, is_not_a_total
from grader.toolkit.money.figures import Figures, Runs, moving_slots, varying
from grader.toolkit.money.wager import MoneyCheck, Wager

_YOU = r"\b(?:you|player)(?:'ve| have| has| just)? "
_GAINS, _LOSES = re.compile(_YOU + r"(?:w[io]n|gain|earn)"), re.compile(_YOU + "los")
_PAID_OUT = re.compile(r"back|return|pay|paid|collect|receive|\bget")
_SUMS_UP = re.compile(r"total|\bfar\b|all\b|\bnet\b|\bnow\b")


def check_statements(
    runs: Runs, figures: Figures, totals: Mapping[Wager, int] | None
) -> Iterator[MoneyCheck]:
    """Beside running `totals`, only a sentence about the player's own gain or loss is judged."""
    moving = moving_slots(figures)
    before = {new: old for run in runs for old, new in pairwise(run)}
    said = {r: [a for a in found if a.slot not in moving] for r, found in varying(figures).items()}
    losses = [found for each, found in said.items() if each.is_lost and found]
    # Where a loss "pays $0", the amounts include the bet that comes back.
    gross = bool(losses) and all({a.cents for a in found} == {0} for found in losses)
    for each, found in said.items():
        if totals is not None:
            found = [
                a
                for a in found
                if _is_personal(a) and abs(a.cents) != abs(totals.get(each, a.cents))
            ]
        elif balance := _stuck_balance(each, before.get(each), figures):
            yield MoneyCheck("wrong", each, f"`{balance.line}` takes no account of earlier games")
            continue
        if found and each.result and _contradicts(found, each.cost, each.bet, gross):
            yield MoneyCheck("wrong", each, f"the program says `{found[0].line}`")


def _is_personal(amount: Amount) -> bool:
    return bool(_direction(amount)) and not _SUMS_UP.search(amount.line.lower())


def _direction(amount: Amount) -> int:
    """1 for `you won`, −1 for `you lost`, and 0 where the line says neither or both."""
    if _GAINS.search(amount.line.lower()) and _LOSES.search(amount.line.lower()):
        return 0
    return 1 if _GAINS.search(amount.words) else -1 if _LOSES.search(amount.words) else 0


def _stuck_balance(this: Wager, earlier: Wager | None, figures: Figures) -> Amount | None:
    """A balance, or a total beside the round's own amount, that two losses in a row leave alike."""
    if not earlier or earlier.result != this.result or not this.is_lost:
        return None
    same = [amount for amount in figures[this] if amount in figures[earlier]]
    totals = [a for a in same[1:] if "total" in a.words and not is_not_a_total(a) and same[0].cents]
    return next(iter([*filter(is_a_balance, same), *totals]), None)


def _contradicts(said: list[Amount], cost: int | None, bet: int, gross: bool) -> bool:
    if cost is None:
        return _is_no_gain(said, bet, gross)
    sizes = {abs(amount.cents) for amount in said}
    directions = {_direction(amount) for amount in said if amount.cents > 0}
    if cost == 0:
        return -1 in directions
    if cost == bet:
        gained = 1 in directions or (len(said) == 1 and "+" in said[0].line)
        nothing_back = sizes == {0} and not any(_direction(amount) < 0 for amount in said)
        paid_out = gross or any(_PAID_OUT.search(amount.line.lower()) for amount in said)
        return gained or not (bet in sizes or (nothing_back and paid_out))
    return cost not in sizes and not (sizes == {bet} and "half" in said[0].line.lower())


def _is_no_gain(said: list[Amount], bet: int, gross: bool) -> bool:
    first = said[0]
    if any(a.cents and _direction(a) < 0 for a in said) or any(
        not a.cents and _direction(a) > 0 for a in said
    ):
        return True
    if any(a.cents < 0 for a in said) and not any("bet" in a.words for a in said):
        return True
    comes_back = re.search(r"back|return", first.words) and not re.search(
        r"plus|and|\+", first.line
    )
    only_the_bet = gross or (len(said) == 1 and comes_back and not _direction(first))
    return max(abs(amount.cents) for amount in said) <= (bet if only_the_bet else 0)
