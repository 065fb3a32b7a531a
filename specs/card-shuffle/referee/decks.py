"""Judging the ordered deck and the shuffle.

The tests of chance need `_LEAST_GAMES` games. A sound shuffle leaves a given card in place once in
52 games, and even one of only 26 random swaps less than 4 times in 10. For the latter, some card
stays put throughout with a chance below 52 × 0.4²⁶ < 3 in a billion; the other tests are stricter.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.api import Finding, blocked, passed, review

from .cards import (
    DECK,
    KNOWN_RANKS,
    KNOWN_SUITS,
    MOST_NAMED,
    RANK_ORDER,
    RANKS,
    SUIT_ORDER,
    SUITS,
    Card,
    Cards,
    is_regular,
    is_whole,
    listed,
)
from .names import misnamed
from .notation import TOKEN
from .reading import Spots, cards_of
from .tables import Table, hides_cards

_LEAST_GAMES = 26
_MOST_ORDERS = 19  # different decks that are still too few
_MOST_NEIGHBOURS = 44  # of 51 pairs, still side by side
UNREAD = "Some of the output changes with the shuffle, but could not be read as cards."


def judge_decks(tables: Sequence[Table]) -> Iterator[Finding]:
    most = max(len(table.decks) for table in tables)
    shown = [table for table in tables if len(table.decks) == most and _shows_deck(table)]
    first = (shown or tables)[0]
    if not shown:
        yield from _missing(tables, "ordered-deck-shown", "The whole deck is never shown.")
        return
    decks = [cards_of(table.decks[0]) for table in shown]
    steady = len(set(decks)) == 1 and decks[0] != cards_of(first.decks[-1])
    ordered = steady or is_regular(decks[0])
    if ordered:
        yield passed("ordered-deck-shown")
    else:
        message = "The first deck that is shown is already shuffled."
        yield from _missing(tables, "ordered-deck-shown", message, first.decks[0])
    if broken := next((t for t in shown if not is_whole(cards_of(t.decks[0]))), None):
        yield _broken_deck(broken)
    else:
        yield _judge_names(first)
    if ordered and most == 1:
        message = "The deck is shown in order, but not again after the shuffle."
        yield from _missing(tables, "shuffled-deck-shown", message)
    else:
        yield passed("shuffled-deck-shown")
        yield from _judge_shuffle(shown, compare=ordered and not broken)


def _shows_deck(table: Table) -> bool:
    """A deck that a crash cut off is not the program's deck."""
    return bool(table.decks) and (table.finished or len(table.decks[-1]) >= DECK)


def _missing(tables: Sequence[Table], rule: str, message: str, at: Spots = ()) -> Iterator[Finding]:
    table = next((table for table in tables if table.finished), None)
    if table is None and not at:
        yield blocked(rule, "The program was stopped before it got this far.")
    elif table and (table.run.lost or hides_cards(tables)):
        doubt = "A question could not be answered." if table.run.lost else UNREAD
        yield review(rule, f"{message} {doubt}", table.run.game)
    else:
        yield (table or tables[0]).fail(rule, message, at)


def _broken_deck(table: Table) -> Finding:
    spots = table.decks[0]
    cards = cards_of(spots)
    ranks, suits = (dict.fromkeys(card[part] for card in cards) for part in (0, 1))
    grid = tuple(
        Card(rank, suit)
        for suit in (SUIT_ORDER if set(suits) <= set(SUIT_ORDER) else suits)
        for rank in (RANK_ORDER if set(ranks) <= set(RANK_ORDER) else ranks)
    )
    message = f"The deck shows {len(cards)} cards" + (
        ", but not one of each." if len(cards) == DECK else f", not {DECK}."
    )
    if len(cards) == len(set(cards)) and len(ranks) < RANKS and _writes_some_apart(table):
        return review("deck-is-whole", f"{message} Others could not be read.", table.run.game)
    return table.fail("deck-is-whole", message + _difference(grid, cards), spots)


def _judge_names(table: Table) -> Finding:
    cards = cards_of(table.decks[0])
    for part, known in enumerate((KNOWN_RANKS, KNOWN_SUITS)):
        if found := misnamed([*dict.fromkeys(card[part] for card in cards)], known):
            name, certain = found
            message = f"The deck has `{name}`, which is no {Card._fields[part]}."
            if certain:
                return table.fail("deck-is-whole", message, table.decks[0])
            return review("deck-is-whole", f"{message[:-1]} that is known.", table.run.game)
    return passed("deck-is-whole")


def _writes_some_apart(table: Table) -> bool:
    """Whether both decks have an unread word once for each suit, which may well be a rank."""
    gaps = (" ".join(spot.gap for spot in deck[1:]) for deck in table.decks)
    counts = [Counter(TOKEN.findall(gap)) for gap in gaps]
    rare = [{w for w, n in words.items() if SUITS - 1 <= n <= SUITS} for words in counts]
    return len(rare) > 1 and any(w.isalpha() and not w.islower() for w in rare[0] & rare[1])


def _difference(wanted: Cards, found: Cards) -> str:
    lost, extra = Counter(wanted) - Counter(found), Counter(found) - Counter(wanted)
    parts = (
        ("Missing", [*lost]),
        ("Repeated", [card for card in extra if card in wanted]),
        ("Not in the first deck", [card for card in extra if card not in wanted]),
    )
    return "".join(f" {name}: {listed(cards, MOST_NAMED)}." for name, cards in parts if cards)


def _judge_shuffle(tables: Sequence[Table], compare: bool) -> Iterator[Finding]:
    """One fault explains those after it, so only the first is named."""
    pairs = [(cards_of(table.decks[0]), cards_of(table.decks[-1])) for table in tables]
    for table, (before, after) in zip(tables, pairs, strict=True) if compare else ():
        if sorted(before) != sorted(after):
            message = "The shuffle changed which cards are in the deck."
            if len(after) != DECK:
                message = f"After the shuffle, the deck shows {len(after)} cards, not {DECK}."
            message += _difference(before, after)
            yield table.fail("shuffle-keeps-cards", message, table.decks[-1])
            return
    tests = [("new-order-each-run", _repeats([after for _, after in pairs]))]
    if compare:
        yield passed("shuffle-keeps-cards")
        tests = [("shuffle-mixes", _unmixed(pairs)), *tests, ("every-card-moves", _stuck(pairs))]
    for rule, fault in tests:
        if not fault:
            yield passed(rule)
            continue
        certain = len(pairs) > 2 and len({after for _, after in pairs}) == 1
        if len(pairs) >= _LEAST_GAMES or certain:
            yield tables[0].fail(rule, fault, tables[0].decks[-1])
        return


def _unmixed(pairs: Sequence[tuple[Cards, Cards]]) -> str:
    if all(before == after for before, after in pairs):
        return "The deck is in the same order after the shuffle as before it."
    if min(len(set(pairwise(a)) & set(pairwise(b))) for a, b in pairs) >= _MOST_NEIGHBOURS:
        return f"In each of {len(pairs)} runs, nearly every card still follows the same card."
    unmoved = [_in_place(*pair) for pair in pairs]
    if min(map(len, unmoved)) >= DECK // 2 > 2 * len(set.intersection(*unmoved)):
        return f"In each of {len(pairs)} runs, at least half of the cards stay where they were."
    return ""


def _repeats(decks: Sequence[Cards]) -> str:
    orders = len(set(decks))
    if orders > min(len(decks) / 2, _MOST_ORDERS):
        return ""
    result = "the same shuffled deck" if orders == 1 else f"only {orders} different decks"
    return f"{len(decks)} runs, started at different times, gave {result}."


def _stuck(pairs: Sequence[tuple[Cards, Cards]]) -> str:
    places = sorted(set.intersection(*(_in_place(*pair) for pair in pairs)))
    if not places:
        return _confined(pairs)
    cards = listed([pairs[0][0][place] for place in places], MOST_NAMED)
    where = f"card {places[0] + 1}" if len(places) == 1 else f"{len(places)} cards"
    return f"In {len(pairs)} runs, {where} of the deck never moved: {cards}."


def _confined(pairs: Sequence[tuple[Cards, Cards]]) -> str:
    """Follow the top card to every place that it, or a card from such a place, ever reaches."""
    reached, waiting = {0}, [0]
    while waiting:
        place = waiting.pop()
        new = {after.index(before[place]) for before, after in pairs} - reached
        reached |= new
        waiting += new
    if len(reached) == DECK:
        return ""
    return f"In {len(pairs)} runs, {len(reached)} of the cards only changed places with each other."


def _in_place(before: Cards, after: Cards) -> set[int]:
    return {place for place in range(DECK) if before[place] == after[place]}
