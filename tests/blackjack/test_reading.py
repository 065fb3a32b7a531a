"""Reading a student's own words."""

import pytest


@pytest.mark.parametrize(
    ("question", "goes_on", "leaves"),
    [
        ("Play again? (y/n)", "y", "n"),
        ("Do you want to withdraw? [Y/N]", "N", "Y"),
        ("(p)lay again or (q)uit?", "p", "q"),
        ("[1] Quit\n[2] Play\nChoice:", "2", "1"),
        ("enter 1 to withdraw, 0 to keep playing:", "0", "1"),
        ("Type 'deal' to go on or 'exit' to stop:", "deal", "exit"),
        ("(p)lay on or su(r)render?", "p", "r"),
        ("Another hand? (nay/aye)", "aye", "nay"),
        ("Had enough? y/n", "n", "y"),
    ],
)
def test_keys_are_read_from_a_question(question, goes_on, leaves, referee):
    lines = tuple(question.split("\n"))
    likeliest = [referee("questions").by_likelihood(lines, on)[0].key for on in (True, False)]
    assert likeliest == [goes_on, leaves]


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
def test_money_is_read_from_a_sentence(line, cents, referee):
    assert [amount.cents for amount in referee("amounts").amounts_in([line])] == cents


@pytest.mark.parametrize(
    ("line", "is_one"),
    [
        ("Player: (h)it or (s)tand?", True),
        ("Hit me? (y/n)", True),
        ("Dealer stands.", True),
        ("Stay in this game? (N withdraws) [Y/N]", False),
        ("Hit y to play again?", False),
    ],
)
def test_only_a_turn_is_a_prompt(line, is_one, referee):
    assert bool(referee("lines").read_prompt(line)) == is_one
