"""However a correct program talks, writes and lays out its cards, it passes."""

from itertools import cycle

import pytest

from .dialogues import DIALOGUES
from .faults import FAULTS, swaps
from .lab import (
    LISTS,
    LONG,
    NOTATIONS,
    SHORT,
    SUITS,
    assert_fails_alone,
    assert_flawless,
    lab,
    named,
)
from .layouts import GROUPS, LAYOUTS, WRAPS, with_pairs

ORDERS = {
    "suit alone": lambda card: card[0],
    "rank alone, down": lambda card: -card[1],
    "ace low": lambda card: ((card[1] + 1) % 13, card[0]),
    "colours alternate": lambda card: ((0, 1, 3, 2)[card[0]], -card[1]),
}


def lists_for(notation):
    tall = "\n" in NOTATIONS[notation](0, 0)
    return ["a line each"] if notation == "two lines" else list(LISTS)[: 3 if tall else None]


@pytest.mark.parametrize(("turn", "notation"), list(enumerate(NOTATIONS)))
def test_any_notation_is_read(referee, turn, notation):
    lists = lists_for(notation)
    assert_flawless(referee(lab(notation=notation, listing=lists[turn % len(lists)])))


@pytest.mark.parametrize("manner", [*LAYOUTS, *DIALOGUES])
def test_any_manner_passes_all_but_a_planted_fault(referee, manner):
    """The smallest unsorted hand is reported, so every hand below 13 was read as sorted."""
    verdicts = referee(lab((LAYOUTS | DIALOGUES)[manner], FAULTS["only at 13"][1]))
    assert_fails_alone(verdicts, "hands-in-order")
    assert "13" in verdicts["hands-in-order"].game.typed


@pytest.mark.parametrize("manner", GROUPS)
def test_hands_may_be_grouped_by_suit(referee, manner):
    assert_flawless(referee(lab(GROUPS[manner])))


@pytest.mark.parametrize(
    ("layout", "question"),
    [
        ("a second notation", "a seed"),
        ("a second notation", "asks to sort"),
        ("the stock", "asks to sort"),
        ("the stock before and after", "a default size"),
        ("three shuffles", "asks to sort"),
        ("between words", "a menu"),
    ],
)
def test_a_layout_does_not_hide_what_an_answer_does(referee, layout, question):
    change = (LAYOUTS | WRAPS)[layout]
    assert_flawless(referee(lab(change, DIALOGUES[question], notation="spaced letters")))


@pytest.mark.parametrize(
    ("form", "usual", "other", "where"),
    [
        ("{r} of {s}", SHORT, range(2, 15), "hand"),
        ("{r} of {s}", range(2, 15), LONG, "Sorted"),
        ("{r} of {s}", LONG, SHORT, "shuffling"),
        ("({s}: {r})", [*range(2, 14), 1], SHORT, "Dealt"),
        ("{s}-{r}", SHORT, range(2, 15), "shuffling"),
    ],
)
def test_a_jack_may_be_11_in_one_place_and_j_in_another(referee, form, usual, other, where):
    def show(self, title, cards):
        name = named(form, other if where in title else usual, SUITS)
        return f"{title}\n{', '.join(name(*card) for card in cards)}\n"

    assert_flawless(referee(lab({"show": show})))


@pytest.mark.parametrize("notation", ["words", "symbols"])
def test_a_card_may_be_cut_anywhere_by_the_end_of_a_line(referee, notation):
    assert_flawless(referee(lab(WRAPS["anywhere"], notation=notation)))


def test_lines_that_depend_on_the_cards_are_no_hands(referee):
    assert_flawless(referee(lab({"table": with_pairs}), rounds=3))


@pytest.mark.parametrize("listing", ["labelled", "numbered"])
def test_the_numbers_on_a_first_page_are_neither_ranks_nor_keys(referee, listing):
    assert_flawless(referee(lab(DIALOGUES["pages"], notation="dash", listing=listing)))


@pytest.mark.parametrize("order", ORDERS)
def test_any_consistent_order_is_sorted(referee, order):
    assert_flawless(referee(lab({"sort": lambda self, hand: sorted(hand, key=ORDERS[order])})))


def test_slight_bias_is_no_fault(referee):
    assert_flawless(referee(lab(swaps(26)), rounds=2))


@pytest.mark.parametrize("suits", [SUITS, range(4)])
def test_a_column_of_one_suit_is_not_a_drawn_card(referee, suits):
    def show(self, title, cards):
        rows = (f"| {n:<2} | {suits[s]:<8} | {r + 2:<2} |\n" for n, (s, r) in enumerate(cards))
        return f"{title}\n+----+----------+----+\n" + "".join(rows)

    assert_flawless(referee(lab({"show": show})))


@pytest.mark.parametrize(("manner", "listing"), list(zip([*LAYOUTS, *GROUPS], cycle(LISTS))))
def test_hands_that_look_like_a_new_deck_are_still_hands(referee, manner, listing):
    """A stacked deck deals whole suits and sorted hands, which luck never does."""
    assert_flawless(referee(lab((LAYOUTS | GROUPS)[manner], listing=listing), stacked=True))


@pytest.mark.parametrize("manner", ["play again", "pages", "size first", "until zero", "a menu"])
def test_a_stacked_deck_upsets_no_dialogue(referee, manner):
    assert_flawless(referee(lab(DIALOGUES[manner], listing="thirteen a line"), stacked=True))
