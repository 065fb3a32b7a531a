"""Judging the deal and the sort."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.api import Finding, passed, review

from .cards import DECK, PLAYERS, is_whole, listed
from .counts import judge_counts, judge_no_hands, shape_of
from .layouts import Deal, arrange
from .order import Order, Orders, follow_some_ladder, orders_of
from .reading import Spots, cards_of
from .tables import Table, usual_showings

_LEAST_PATTERN = 4  # unsorted hands, before what they share is more than chance
_UNCLEAR = "Which card belongs to which hand could not be worked out."


def judge_hands(tables: Sequence[Table], asks_size: bool) -> Iterator[Finding]:
    finished = [table for table in tables if table.finished]
    dealing = [table for table in finished if table.hands]
    if not dealing:
        yield from judge_no_hands(tables)
        return
    # Cards that the deck lacks or repeats are lacked or repeated in the hands too.
    sound = all(is_whole(cards_of(deck)) for table in finished for deck in table.decks)
    largest = max(dealing, key=lambda table: len(table.hands))
    orders = orders_of(cards_of(largest.decks[0] if largest.decks else largest.hands))
    usual = usual_showings(dealing)
    fitting = [table for table in dealing if usual in (2, 3, 4) and table.showings == usual]
    if len(fitting) <= len(dealing) / 2:
        fitting = dealing if _among_extras(dealing, orders) else []
    odd = [table for table in finished if not any(table is other for other in fitting)]
    if not odd:
        yield from map(passed, ("size-is-asked", "four-hands"))
    elif sound:
        yield from judge_counts(odd, finished, orders, asks_size)
    shapes = [(table, PLAYERS, table.size) for table in fitting]
    if shapes := shapes or [shape for table in dealing if (shape := shape_of(table))]:
        deals = arrange(shapes, orders)
        if fitting and sound:
            yield _judge_duplicates(deals)
            yield from _judge_origin(deals)
        if (fitting and sound) or all(deal.keeps_hands for deal in deals):
            yield from _judge_sort(deals, orders)


def _among_extras(tables: Sequence[Table], orders: Orders) -> bool:
    """Whether four right hands, dealt and sorted, come before or after more of the same cards."""
    if any(
        t.showings < 2 or len(set(cards_of(t.hands))) not in (PLAYERS * t.size, DECK)
        for t in tables
    ):
        return False
    deals = arrange([(table, PLAYERS, table.size) for table in tables], orders)
    hands = [hand for deal in deals for hand in deal.sorted_hands]
    return all(deal.keeps_hands for deal in deals) and not orders.nearest(hands)[1]


def _all(hands: Sequence[Spots]) -> Spots:
    return sorted((spot for hand in hands for spot in hand), key=lambda spot: spot.row)


def _judge_duplicates(deals: Sequence[Deal]) -> Finding:
    for deal in deals:
        spots = _all(deal.dealt)
        if twice := [card for card, times in Counter(cards_of(spots)).items() if times > 1]:
            if not deal.keeps_hands and not deal.is_plain:
                return review("no-card-twice", _UNCLEAR, deal.table.run.game)
            message = f"With hands of {deal.table.size}, dealt more than once: {listed(twice)}."
            return deal.table.fail("no-card-twice", message, spots)
    return passed("no-card-twice")


def _judge_origin(deals: Sequence[Deal]) -> Iterator[Finding]:
    """Sound runs of one size deal alike less than once in a million, and here all sizes must."""
    hands = {(deal.table.size, cards_of(_all(deal.dealt))) for deal in deals}
    decks = {cards_of(deal.table.decks[-1]) for deal in deals if deal.table.decks}
    sizes = {deal.table.size for deal in deals}
    if len(hands) > len(sizes):
        yield passed("dealt-from-shuffled-deck")
    elif len(decks) >= 2 * len(sizes) > PLAYERS:
        message = "The shuffled deck changes from run to run, but the hands never do."
        yield deals[0].table.fail("dealt-from-shuffled-deck", message, _all(deals[0].dealt))


def _judge_sort(deals: Sequence[Deal], orders: Orders) -> Iterator[Finding]:
    if changed := [deal for deal in deals if not deal.keeps_hands]:
        yield _changed_hand(changed)
        return
    yield passed("hands-shown-again")
    hands = [hand for deal in deals for hand in deal.sorted_hands]
    order, unsorted = orders.nearest(hands)
    if not unsorted:
        yield passed("hands-in-order")
        return
    # The smallest hand that is wrong by itself is the most telling.
    unsorted.sort(key=len)
    jumbled = next((hand for hand in unsorted if orders.nearest([hand])[1]), None)
    hand = jumbled or unsorted[0]
    deal = next(deal for deal in deals if hand in deal.sorted_hands)
    player = deal.sorted_hands.index(hand)
    message = f"After sorting, hand {player + 1} is {listed(hand)}"
    if not orders.ranks_known and follow_some_ladder(hands):
        message += ". The hands follow one order, but the names of the ranks are not known."
        yield review("hands-in-order", message, deal.table.run.game)
        return
    if all(deal.sorted_hands == list(map(cards_of, deal.dealt)) for deal in deals):
        message += ": every hand is shown again just as it was dealt."
    elif len(unsorted) <= len(hands) / 2:
        first, second = order.misplaced(hand) or hand
        message += f". Most hands go {order}, but here {first} comes before {second}."
    elif jumbled:
        message += ", which is in order neither by rank nor by suit."
    else:
        message += ". No one order, by rank or by suit, fits most of the hands."
    message += _pattern(deals, order)
    yield deal.table.fail("hands-in-order", message, _all([deal.again[player]]))


def _pattern(deals: Sequence[Deal], order: Order) -> str:
    """What the unsorted hands have in common, which points to the faulty bound."""
    wrong = [
        (player, hand)
        for deal in deals
        for player, hand in enumerate(deal.sorted_hands, 1)
        if order.misplaced(hand)
    ]
    if len(wrong) < _LEAST_PATTERN:
        return ""
    if len({player for player, _ in wrong}) == 1:
        return f" Only hand {wrong[0][0]} is ever out of order."
    if len({len(hand) for _, hand in wrong}) == 1:
        return f" Only hands of {len(wrong[0][1])} cards are ever out of order."
    for end, rest in (("first", slice(1, None)), ("last", slice(-1))):
        if not any(order.misplaced(hand[rest]) for _, hand in wrong):
            return f" Only the {end} card of a hand is ever out of place."
    return ""


def _changed_hand(deals: Sequence[Deal]) -> Finding:
    deal = deals[0]
    dealt, again = (sorted(cards_of(_all(hands))) for hands in (deal.dealt, deal.again))
    if dealt == again and not all(each.is_plain for each in deals):
        return review("hands-shown-again", _UNCLEAR, deal.table.run.game)
    hands = zip(map(cards_of, deal.dealt), deal.sorted_hands, strict=True)
    player, (old, new) = next(
        (p, h) for p, h in enumerate(hands, 1) if sorted(h[0]) != sorted(h[1])
    )
    message = f"Hand {player} was dealt {listed(old)}, but after sorting it is {listed(new)}."
    return deal.table.fail("hands-shown-again", message, deal.table.hands)
