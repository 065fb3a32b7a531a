"""Reading a student's own words."""

import pytest

from grader.api import read_prompt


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
    lines = read_prompt(question.split("\n"))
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
    assert [amount.cents for amount in referee("extra.amounts").amounts_in([line])] == cents


@pytest.fixture
def reader(blackjack, referee):
    return referee("reader").Reader(blackjack.settings, {"h": "h", "s": "s"})


@pytest.mark.parametrize(
    ("line", "turn"),
    [
        ("Player: (h)it or (s)tand?", (None,)),
        ("Dealer: (h)it or (s)tand?h", ("h",)),
        ("Dealer: card or stop? [h/s] s", ("s",)),
        ("Dealer: card or stop? [h/s]", (None,)),
        ("1) Hit  2) Stand", (None,)),
        ("Hit me? (y/n)", (None,)),
        ("Dealer stands.", ("s",)),
        ("The dealer takes a card", ("h",)),
        ("Dealer: hit", ("h",)),
        ("Stay in this game? (N withdraws) [Y/N]", None),
        ("Hit y to play again?", None),
    ],
)
def test_a_turn_is_read_with_its_choice(line, turn, reader):
    assert reader.turn(line) == turn


@pytest.mark.parametrize(
    "screen",
    [
        "Player   Dealer\n  2♠       **\n 10♦       A♣\n           3♥",
        " Player Dealer\n|  2♠  |  **  |\n| 10♦  |  A♣  |\n|      |  3♥  |",
        "Dealer  Player\n------  ------\n  **      2♠\n  A♣     10♦\n  3♥",
        "Your hand: 2S, TD (12)\nDealer's hand: ?? AC 3H",
        "[2♠ 10♦ K♥ A♣ 3♥]\nPlayer\tDealer\n2♠\t**\n10♦\tA♣\n\t3♥\n[4♣ 5♣ 6♣]",
    ],
)
def test_a_table_is_read_in_any_layout(screen, reader):
    (table,) = reader.tables(screen.expandtabs().split("\n"))
    assert (table.player, table.dealer) == (("2♠", "10♦"), ("**", "A♣", "3♥"))
