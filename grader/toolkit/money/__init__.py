"""Following a player's money through a betting game, in whatever words it is reported.

A program may show a running total, a bank balance or each round's amount alone. Which of its
numbers is which is found from how they change from round to round.
"""

from __future__ import annotations

from collections.abc import Sequence

from grader.toolkit.money.wager import MoneyCheck, Wager, dollars

__all__ = ["MoneyCheck", "Wager", "dollars", "follow_money"]


def follow_money(runs: Sequence[Sequence[Wager]], firsts: Sequence[Wager] = ()) -> list[MoneyCheck]:
    """Check the rounds of each run in turn. A round can be both `reported` and `wrong`.

    `firsts` are the first rounds of many runs: compared, they show a rare wrong payment.
    """
    from grader.toolkit.money.checking import check_runs  # most games have no money
    from grader.toolkit.money.first_rounds import check_first_rounds

    checks = list(check_runs(runs))
    if all(check.verdict == "reported" for check in checks):
        checks += check_first_rounds(firsts)
    return checks
