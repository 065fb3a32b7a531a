import pytest

from grader.toolkit.cards import DECK, cards_in, find_cards, rank_of, suit_of


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        (" 10♣       7♦", "10♣ 7♦"),
        ("|10♣|K♥|", "10♣ K♥"),
        ("10♣J♣Q♣", "10♣ J♣ Q♣"),
        ("Player: [K-H] Ace of Spades, deuce of heart", "K♥ A♠ 2♥"),
        ("TC 9D", "10♣ 9♦"),
        ("Ah Ks 10d", "A♥ K♠ 10♦"),
        (" 7s", "7♠"),
        ("♤A ♢K ♡2", "A♠ K♦ 2♥"),
        ("Player 1 ♣ A ♦ K", "A♣ K♦"),
        ("Hand: ♣ A ♦ K", "A♣ K♦"),
        ("S-14 H-11", "A♠ J♥"),
        ("5␃ Q␆", "5♥ Q♠"),
        ("A♥\ufe0f 3♠\ufe0f", "A♥ 3♠"),
        ("🂡 🂽 🃊 🃛", "A♠ Q♥ 10♦ J♣"),
        ("  1♣  15♠  -1♦   :♥   X♠", "1♣ 15♠ -1♦ :♥ X♠"),
        ("  **       5♣", "5♣"),
    ],
)
def test_a_card_has_its_usual_name_however_it_is_written(line, cards):
    assert cards_in(line) == cards.split()


@pytest.mark.parametrize(
    "line",
    [
        "As you wish",
        "Wait 2s for the dealer",
        "Player: (h)it or (s)tand? s",
        "Player: 17, Dealer: 21",
        "♠♥ WELCOME ♦♣",
        "♠ ♥ ♦ ♣",
        "It has a ten as well as an ad",
    ],
)
def test_wording_holds_no_cards(line):
    assert cards_in(line) == []


def test_a_card_is_found_with_its_columns():
    assert find_cards("  9♣      10♣") == (("9♣", 2, 4), ("10♣", 10, 13))


def test_a_listed_deck_is_read_whole():
    assert tuple(cards_in("\n".join(f"{card:>3}" for card in DECK))) == DECK


def test_a_card_comes_apart_into_rank_and_suit():
    assert [(rank_of(card), suit_of(card)) for card in ("10♥", "Dame/Pik")] == [
        ("10", "♥"),
        ("Dame", "Pik"),
    ]
