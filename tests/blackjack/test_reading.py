"""Reading a student's own words."""

import pytest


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
