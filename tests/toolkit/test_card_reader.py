import random

import pytest

from grader.toolkit.card_orders import is_regular, orders_of, rises
from grader.toolkit.card_reader import Break, CardReader, blocks_of, cards_of
from grader.toolkit.cards import DECK, RANKS, SUITS

SHUFFLED = tuple(random.Random(0).sample(DECK, 52))


def read(*lines):
    reader, lines = (
        CardReader(),
        ["In order:", " ".join(DECK), "Mixed:", " ".join(SHUFFLED), *lines],
    )
    reader.study(lines)
    return reader.read_fully(lines)


def test_headings_part_the_lists_of_a_game():
    page = read("K♥ is on top", "North: 2♣ 3♣", "       4♣", "Spades: A K", "Bye")
    lists = [cards_of(block) for block in blocks_of(page.spots)]
    assert lists == [DECK, SHUFFLED, ("K♥",), ("2♣", "3♣", "4♣", "A♠", "K♠")]
    assert (page.spots[-3].row, page.spots[-3].before, page.rest.strip()) == (6, Break.LINE, "Bye")


def test_a_new_deck_is_regular_and_sorted_hands_are_not():
    by_rank = tuple(rank + suit for rank in RANKS for suit in SUITS)
    hands = tuple(c for at in range(4) for c in sorted(SHUFFLED[at::4], key=DECK.index))
    assert [is_regular(cards) for cards in (DECK, by_rank, SHUFFLED, hands)] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("hands", "order", "unsorted"),
    [
        (["A♦ 2♣ 9♠ K♣", "3♥ 3♣ J♦"], "by rank (from A to K)", []),
        (["K♠ 2♥ 9♦ 3♣", "4♠ 7♥ 2♦ A♣", "5♣ 9♥"], "by suit (♠ ♥ ♦ ♣)", [("5♣", "9♥")]),
    ],
)
def test_the_order_that_most_hands_follow_is_found(hands, order, unsorted):
    found, others = orders_of(DECK).nearest([tuple(hand.split()) for hand in hands])
    assert (str(found), others) == (order, unsorted)


def test_ranks_rise_with_the_ace_at_either_end():
    ladders = [*RANKS], ["A", *RANKS[:-1]], sorted(RANKS)
    assert [rises(ladder) for ladder in ladders] == [True, True, False]
