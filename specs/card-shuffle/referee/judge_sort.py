"""Judging the second showing of the hands, and its order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from grader.api import Finding, Order, blocked, cards_of, passed, review

from .judge_decks import STOPPED, doubted
from .model import PLAYERS, Cards, follow_some_ladder, listed, nth
from .tracker import Reading, Seen

SORTING = ("hands-shown-again", "hands-in-order")
UNCLEAR = "Which card belongs to which hand could not be worked out."
LEAST_SORTED = 3  # cards; any fewer are in some order
_FOLLOWS = "The hands differ only as far as an earlier fault explains."
_LEAST_PATTERN = 4  # unsorted hands, before what they share is more than chance


def judge_sort(reading: Reading, dealing: Sequence[Seen], sized: bool) -> Iterator[Finding]:
    games = [s for s in dealing if s.finished or (s.keeps_hands and s.again) or s.is_full(s.again)]
    if is_sorted_at_once(reading):
        yield blocked("hands-shown-again", "The hands are shown only once, already sorted.")
        yield passed("hands-in-order")
    elif not games:
        yield from (blocked(rule, STOPPED) for rule in SORTING)
    elif _shares_a_faulty_swap(games):
        message = "The sort copies cards over others as the shuffle does, perhaps by the same swap."
        yield from (replace(blocked(rule, message), points=0) for rule in SORTING)  # charged once
    else:
        yield _judge_second_showing(reading, games, sized)
        again = [seen for seen in games if seen.again]
        if again and reading.clear[1]:
            yield _judge_order(reading, again, sized)
        else:
            yield blocked("hands-in-order", "No sorted hands were made out.", forfeits=True)


def _shares_a_faulty_swap(games: Sequence[Seen]) -> bool:
    changed = [seen for seen in games if not seen.keeps_hands]
    return any(_loses_cards([*map(cards_of, seen.decks)]) for seen in changed) and all(
        len(seen.again) == len(seen.dealt)
        and all(len(new) == len(old) and {*new} <= {*old} for old, new in _both_showings(seen))
        for seen in changed
    )


def _loses_cards(decks: Sequence[Cards]) -> bool:
    return len(decks) > 1 and len(decks[0]) == len(decks[-1]) and {*decks[-1]} < {*decks[0]}


def _both_showings(seen: Seen) -> list[tuple[Cards, Cards]]:
    return list(zip(seen.dealt_cards, seen.sorted_cards, strict=True))


def _judge_second_showing(reading: Reading, games: Sequence[Seen], sized: bool) -> Finding:
    rule, changed = "hands-shown-again", [seen for seen in games if not seen.keeps_hands]
    unexplained = [seen for seen in changed if not _is_explained(seen, sized)]
    if not unexplained:
        return blocked(rule, _FOLLOWS) if changed else passed(rule)
    seen = next((seen for seen in unexplained if seen.size > 2), unexplained[0])
    first = set(chain.from_iterable(seen.dealt))
    later = [spot for spot in seen.rest if spot not in first]
    gone = [card for hand in seen.dealt_cards for card in hand if card not in cards_of(later)]
    if not later:
        finding = seen.fail(rule, "The hands are shown only once.", *seen.dealt)
    elif all(reading.clear) and len(seen.again) == len(seen.dealt):
        pairs = enumerate(_both_showings(seen))
        at, (old, new) = next(pair for pair in pairs if sorted(pair[1][0]) != sorted(pair[1][1]))
        message = f"The {nth(at)} hand is dealt {listed(old)}, but shown again as {listed(new)}."
        finding = seen.fail(rule, message, seen.dealt[at], seen.again[at])
    elif gone:
        message = f"These cards are dealt, but not shown again: {listed(dict.fromkeys(gone))}."
        finding = seen.fail(rule, message, seen.rest)
    else:
        return review(rule, UNCLEAR, seen.run.game)
    return doubted(reading, seen, finding) if len(later) < len(first) else finding


def _is_explained(seen: Seen, sized: bool) -> bool:
    """Whether the cards that a showing has too many or too few account for all that differs."""
    dealt, again = seen.dealt_cards, seen.sorted_cards
    if len(again) == PLAYERS != len(dealt) or (not again and seen.size <= seen.unshown):
        return True
    if len(again) != len(dealt):
        return seen.size <= seen.unshown
    for hand, other in _both_showings(seen):
        wrong = abs(len(hand) - seen.size) if sized else seen.unshown
        old, new = (Counter(_single(cards, seen)) for cards in (hand, other))
        wrong += len(hand) - old.total()
        if max((old - new).total(), (new - old).total()) > wrong:
            return False
    return True


def _judge_order(reading: Reading, games: Sequence[Seen], sized: bool) -> Finding:
    rule, orders = "hands-in-order", reading.orders
    places = [(seen, at) for seen in games for at in range(len(seen.again))]
    # A card past a hand's end is there by another fault.
    hands = [seen.sorted_cards[at][: seen.size if sized else None] for seen, at in places]
    if max(map(len, hands)) < LEAST_SORTED:
        return blocked(rule, "No hand was large enough to show it.", forfeits=True)
    untouched = all(seen.sorted_cards == seen.dealt_cards for seen in games)
    order, unsorted = orders.nearest(hands)
    if not unsorted:
        if untouched and not hands_vary(games):
            return blocked(rule, "The hands were in order before they were sorted.")
        return passed(rule)
    if not untouched:
        hands = [_single(hand, seen) for hand, (seen, _) in zip(hands, places, strict=True)]
        order, unsorted = orders.nearest(hands)
        if not unsorted:
            return blocked(rule, "Only cards that the deck has twice are out of order.")
    # The smallest hand that is wrong by itself is the most telling.
    unsorted.sort(key=len)
    jumbled = next(
        (hand for hand in unsorted if all(o.misplaced(hand) for o in orders.every)), None
    )
    hand = jumbled or unsorted[0]
    seen, at = places[hands.index(hand)]
    message = f"After sorting, the {nth(at)} hand is {listed(seen.sorted_cards[at])}"
    if not orders.ranks_known and follow_some_ladder(hands):
        message += ". The hands follow one order, but the names of the ranks are not known."
        return review(rule, message, seen.run.game)
    if untouched:
        message += ": every hand is shown again just as it was dealt."
    elif 2 * len(unsorted) <= len(hands):
        first, second = order.misplaced(hand) or hand
        message += f". Most hands go {order}, but here {first} comes before {second}."
    elif jumbled:
        message += ", which is in order neither by rank nor by suit."
    else:
        message += ". No one order, by rank or by suit, fits all the hands."
    wrong = [
        (at, hand) for (_, at), hand in zip(places, hands, strict=True) if order.misplaced(hand)
    ]
    return seen.fail(rule, message + _pattern(wrong, order, hands), seen.again[at])


def _single(hand: Cards, seen: Seen) -> Cards:
    """Without the cards that the deck has twice, on which even a sound sort may trip."""
    deck = cards_of(seen.decks[-1]) if seen.decks else ()
    return hand if len(set(deck)) == len(deck) else tuple(c for c in hand if deck.count(c) < 2)


def _pattern(wrong: Sequence[tuple[int, Cards]], order: Order, hands: Sequence[Cards]) -> str:
    """What the unsorted hands have in common, which points to the faulty bound."""
    if len(wrong) < _LEAST_PATTERN:
        return ""
    if len({at for at, _ in wrong}) == 1 and 3 * len(wrong) < len(hands):
        return f" Only the {nth(wrong[0][0])} hand was ever out of order."
    if len({len(hand) for _, hand in wrong}) == 1 < len(set(map(len, hands))):
        return f" Only hands of {len(wrong[0][1])} cards were ever out of order."
    for end, rest in (("first", slice(1, None)), ("last", slice(-1))):
        if not any(order.misplaced(hand[rest]) for _, hand in wrong):
            return f" Only the {end} card of a hand was ever out of place."
    return ""


def is_sorted_at_once(reading: Reading) -> bool:
    games = [seen for seen in reading.games if seen.finished]
    hands = [hand for seen in games for hand in seen.dealt_cards]
    if any(seen.again for seen in games) or max(map(len, hands), default=0) < LEAST_SORTED:
        return False
    return hands_vary(games) and not reading.orders.nearest(hands)[1]


def hands_vary(games: Sequence[Seen]) -> bool:
    """If not, as when the deck is never mixed, they may be in order without any sorting."""
    deals = {tuple(seen.dealt_cards) for seen in games}
    return len(deals) > len({tuple(map(len, deal)) for deal in deals})
