"""Which of the numbers in many rounds' reports are money, and which of those run on."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from grader.toolkit.money.amounts import Amount, amounts_in, looks_like_money
from grader.toolkit.money.wager import Wager

Runs = Sequence[Sequence[Wager]]
Figures = dict[Wager, list[Amount]]


def figures_in(runs: Runs, lines: Callable[[Wager], Sequence[str]]) -> Figures:
    """Without counts of games or of bets laid."""
    found = {each: amounts_in(lines(each)) for run in runs for each in run}
    bet = next((each.bet for each in found), 0)
    changes = defaultdict(list)
    for old, new in (pair for run in runs for pair in pairwise(run)):
        before = {amount.slot: amount.cents for amount in found[old]}
        for amount in found[new]:
            changes[amount.slot].append(amount.cents - before.get(amount.slot, amount.cents))
    counts = {slot for slot, each in changes.items() if _counts_up(each, bet)}
    stakes = {slot for slot, each in changes.items() if min(each) >= bet}

    def is_a_count(amount: Amount) -> bool:
        if amount.slot in stakes and re.search(r"bet|wager|stake|spent", amount.words):
            return True
        return not amount.marked and amount.slot in counts

    kept = {each: [a for a in amounts if not is_a_count(a)] for each, amounts in found.items()}
    money = {each: [a for a in amounts if looks_like_money(a)] for each, amounts in kept.items()}
    return money if any(money.values()) else kept


def _counts_up(changes: list[int], bet: int) -> bool:
    """By ones, as games and streaks do. Money that gains $1 a win also falls by the bet."""
    falls = [-change for change in changes if change < 0]
    by_the_bet = 2 * sum(fall in (bet, bet // 2) for fall in falls) > len(falls)
    return {change for change in changes if change > 0} == {100} and not by_the_bet


def varying(figures: Figures) -> Figures:
    """Without what is the same after every kind of game, such as the price of the next."""
    if len({each.result for each in figures}) < 2:
        return figures
    always = set.intersection(*map(set, figures.values()))
    return {each: [a for a in found if a not in always] for each, found in figures.items()}


def moving_slots(figures: Figures) -> set[tuple[str, int]]:
    """Where the number differs between games that cost the same."""
    values = defaultdict(set)
    for each, found in figures.items():
        for amount in found if each.cost is not None else ():
            values[amount.slot, each.result, each.is_redealt].add(amount.cents)
    return {slot for (slot, *_), seen in values.items() if len(seen) > 1}
