"""Following money through a game of heads or tails."""

import pytest

from grader.api import Wager, follow_money
from grader.toolkit.money.amounts import amounts_in


@pytest.mark.parametrize(
    ("line", "cents"),
    [
        ("Balance: $97.50", [9750]),
        ("Net: -$2.5, was $-5", [-250, -500]),
        ("You won 7.50 dollars.", [750]),
        ("Bank $1,005 (250 cents back)", [100500, 250]),
        ("You lost 2 dollars and 50 cents", [250]),
        ("Won 40% of 5 games; pays 3:2", []),
        ("Enter 1 or 2:", []),
    ],
)
def test_money_is_read_from_a_sentence(line, cents):
    assert [amount.cents for amount in amounts_in([line])] == cents


@pytest.mark.parametrize("report", ["Round {n}. Bank: ${bank}", "You {word} ${size}.", "net {net}"])
@pytest.mark.parametrize(("lost", "verdicts"), [(2, {"reported"}), (3, {"reported", "wrong"})])
def test_a_loss_must_cost_the_bet(report, lost, verdicts):
    run, net = [], 0
    for n, won in enumerate([1, 0, 0, 1, 0, 1, 1, 0]):
        net += 4 if won else -lost
        word, size = ("won", 4) if won else ("lost", lost)
        line = report.format(n=n, bank=50 + net, net=net, word=word, size=size)
        run.append(Wager(word, 200, None if won else 200, (line,)))
    checks = follow_money([run])
    assert {check.verdict for check in checks} == verdicts
    assert {check.wager.result for check in checks if check.verdict == "wrong"} <= {"lost"}
