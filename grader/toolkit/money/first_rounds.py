"""Comparing the money after the first game of many runs.

Every run starts with the same money, so one result leaves one sum, and a payment that goes wrong
only in a rare round stands out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.toolkit.money.amounts import Amount, amounts_in
from grader.toolkit.money.wager import MoneyCheck, Wager

_FEWEST = 5  # games, before what most of them say is taken as usual


def check_first_rounds(rounds: Sequence[Wager]) -> Iterator[MoneyCheck]:
    sums = {
        each: [amount for amount in amounts_in(each.closing) if amount.marked]
        for each in rounds
        if each.result
    }
    bet = next((each.bet for each in sums), 0)
    usual = {result: _usual(sums, result) for result in {each.result for each in sums}}
    lost = {cents for each in sums if each.is_lost for cents in usual[each.result]}
    # A win may pay more than usual. It may not pay nothing, or leave a bank as it was or lower.
    won = {cents for each in sums if each.cost is None for cents in usual[each.result]}
    banks = {cents for cents in lost - won if not 0 <= cents <= 2 * bet}
    no_gain = {0, *banks, *(cents + bet for cents in banks)}
    for each, amounts in sums.items():
        found, due = Counter(amount.cents for amount in amounts), Counter(usual[each.result])
        odd = [amount for amount in amounts if amount.cents in found - due] if due - found else []
        if odd and (each.cost is not None or all(amount.cents in no_gain for amount in odd)):
            yield MoneyCheck(
                "wrong", each, f"the program says `{odd[0].line}`, unlike in other such games"
            )


def _usual(sums: dict[Wager, list[Amount]], result: str | None) -> tuple[int, ...]:
    """The sums that most of the games with this result leave; none if they vary."""
    seen = Counter(tuple(a.cents for a in sums[each]) for each in sums if each.result == result)
    commonest, times = seen.most_common(1)[0]
    return commonest if times >= _FEWEST and 2 * times > seen.total() else ()
