import random

import pytest

from grader.toolkit.card_drawings import spell_out_suits, unwrap_cards, write_out_drawings
from grader.toolkit.card_notation import is_whole_deck, learn_notation
from grader.toolkit.cards import DECK, RANKS, cards_in

GERMAN = [*RANKS[:9], "Bube", "Dame", "König", "Ass"]


def listing(form, ranks, suits):
    """A deck in order, and then shuffled."""
    deck = [form.format(r=rank, s=suit) for suit in suits for rank in ranks]
    return "\n".join([*deck, *random.Random(0).sample(deck, 52)])


@pytest.mark.parametrize(
    ("form", "ranks", "suits", "text", "card"),
    [
        ("{s} {r}", GERMAN, ["Kreuz", "Karo", "Herz", "Pik"], "Oben liegt Pik Dame", "Dame/Pik"),
        ("({s}, {r})", range(13), range(4), "Card 7: (2, 11)", "11/2"),
        ("Rank: {r}\nSuit: {s}", RANKS, "CDHS", "Rank: 10\nSuit: H", "10♥"),
    ],
)
def test_a_notation_is_learned_from_a_deck(form, ranks, suits, text, card):
    notation = learn_notation(deck := listing(form, ranks, suits))
    assert is_whole_deck([found.card for found in notation.find(deck)][:52])
    assert [found.card for found in notation.find(text)] == [card]


def test_text_without_cards_has_no_notation():
    assert learn_notation("Welcome!\nHow many cards would you like? ") is None


def test_a_widened_notation_takes_a_jack_by_any_name():
    notation = learn_notation(listing("{r} of {s}", range(2, 15), ["Clubs", "D", "H", "S"]))
    assert [found.card for found in notation.widened.find("11 of Clubs, Jack of Clubs")] == [
        "J♣"
    ] * 2


def test_a_whole_deck_has_each_card_once():
    assert [is_whole_deck(d) for d in (DECK, DECK[1:], (*DECK[1:], "A♠"))] == [True, False, False]


def test_drawn_cards_are_written_out_on_their_own_rows():
    drawn = ["+----+ +----+", "|10  | |Q   |", "|  ♥ | |  ♠ |", "+----+ +----+", " A  K", " ♣  ♦"]
    rows = write_out_drawings(drawn)
    assert [cards_in(row) for row in rows] == [[], ["10♥", "Q♠"], [], [], ["A♣", "K♦"], []]


def test_ranks_that_are_grouped_by_suit_are_spelt_out():
    rows = spell_out_suits(["Spades: A K 7", "Hearts", "  Two", "5 Clubs 6 Clubs"])
    assert [cards_in(row) for row in rows] == [["A♠", "K♠", "7♠"], [], ["2♥"], ["5♣", "6♣"]]


def test_a_card_that_a_line_cuts_in_two_is_joined():
    notation = learn_notation(
        listing("{r} of {s}", RANKS, ["Clubs", "Diamonds", "Hearts", "Spades"])
    )
    rows = unwrap_cards(["2 of Clubs, 3 of Clubs, 4 of Cl", "ubs, 5 of Clubs"], notation)
    assert rows == ["2 of Clubs, 3 of Clubs, ", "4 of Clubs, 5 of Clubs"]
