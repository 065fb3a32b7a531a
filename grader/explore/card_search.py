"""Looking for a deck from which the reference plays a given game.

The reference's cards are given the places of the program's, line by line. Where the play then
differs, the cause may be a card that is still face down. It is first sought among the cards that
the program shows later, and then among all ranks.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.explore.dealing import SIZE, as_luck
from grader.explore.exploration import Luck
from grader.explore.search import Result, Search, Tried
from grader.toolkit.cards import DECK, rank_of

_HIDDEN_PLACES = 4  # the first places not yet on show, where a hidden card may lie
_LATER_CARDS = 8


@dataclass(frozen=True)
class _Table:
    """Where a run first differs, in the deck that is then in use."""

    earlier: Luck
    deck: list[str]
    fixed: set[str]  # cards that both have shown, in the same places
    later: list[str]  # the program's other cards, in the order in which it shows them
    pairs: list[tuple[str, str]]  # the reference's card and the program's, from there on

    def with_cards(self, placed: dict[int, str], rest: Sequence[str]) -> Luck:
        """The fixed cards stay, and the places that are left take `rest` in order."""
        placed = placed | {at: card for at, card in enumerate(self.deck) if card in self.fixed}
        taken = set(placed.values())
        others = iter([card for card in dict.fromkeys([*rest, *self.deck]) if card not in taken])
        return self.earlier + as_luck([placed.get(at) or next(others) for at in range(SIZE)])


def find_deck(search: Search, start: Luck | None) -> Result:
    assert search.exploration.cards
    cards = [c for c in search.matcher.read.cards_in(s.text for s in search.seen) if c in DECK]
    opening = dict(zip(search.exploration.cards.slots, cards, strict=False))
    first = _Table((), list(DECK), set(), cards, []).with_cards(opening, cards)
    waiting = [_bound(search, luck) for luck in (first, start) if luck and not search.over]
    furthest = -1
    while not search.over:
        tried = max(waiting, key=lambda each: each.score)
        if tried.match.seen <= furthest:
            break
        furthest, waiting = tried.match.seen, [tried]
        for luck in _guesses(_table(search, tried)):
            waiting.append(other := _bound(search, luck))
            if search.over or other.match.seen > furthest:
                break
    assert search.best
    if search.best.match.whole:
        return Result("explained", search.best.run, search.best.match)
    if twice := _twice(search, search.best):
        return Result("refuted", search.best.run, search.best.match, twice)
    # Other cards may get further than the program's own, but would point at the wrong line.
    theirs = {step.text for step in search.seen if search.matcher.read(step.text).cards}
    best = max(
        search.tried.values(),
        key=lambda each: (len(theirs & {step.text for step in each.run.steps}), each.score),
    )
    return Result("open" if search.over else "refuted", best.run, best.match)


def _bound(search: Search, luck: Luck) -> Tried:
    """Give the reference the program's cards, for as long as that gets it further."""
    tried = search.attempt(luck)
    while not search.over:
        table = _table(search, tried)
        placed: dict[int, str] = {}
        for ours, theirs in table.pairs:
            free = not {ours, theirs} & table.fixed and theirs not in placed.values()
            if free and {ours, theirs} <= set(table.deck):
                placed.setdefault(table.deck.index(ours), theirs)
        if all(table.deck[at] == card for at, card in placed.items()):
            break
        other = search.attempt(table.with_cards(placed, table.later))
        if other.score <= tried.score:
            break
        tried = other
    return tried


def _guesses(table: _Table) -> Iterator[Luck]:
    places = [at for at, card in enumerate(table.deck) if card not in table.fixed][:_HIDDEN_PLACES]
    yield table.with_cards({}, table.later)
    for at in places:
        for card in table.later[:_LATER_CARDS]:
            yield table.with_cards({at: card}, table.later)
    unseen = {rank_of(c): c for c in table.deck if c not in table.fixed and c not in table.later}
    for at in places[:-1]:
        for card in unseen.values():
            yield table.with_cards({at: card}, table.later)


def _table(search: Search, tried: Tried) -> _Table:
    read, due, match = search.matcher.read, tried.run.steps, tried.match
    end = min(max(due[match.due].made, SIZE), len(tried.run.luck))
    deck = [DECK[card] for card, _ in tried.run.luck[end - SIZE : end]]
    fixed = set(read.cards_in(step.text for step in due[: match.due] if step.made == end))
    later = read.cards_in(step.text for step in search.seen[match.seen :])
    pairs: list[tuple[str, str]] = []
    rest = zip(
        (
            cards
            for step in due[match.due :]
            if step.made == end and (cards := read(step.text).cards)
        ),
        (cards for step in search.seen[match.seen :] if (cards := read(step.text).cards)),
        strict=False,
    )
    for ours, theirs in rest:
        if len(ours) != len(theirs):
            break
        pairs += zip(ours, theirs, strict=True)
    others = [card for card in later if card in deck and card not in fixed]
    return _Table(tried.run.luck[: end - SIZE], deck, fixed, others, pairs)


def _twice(search: Search, tried: Tried) -> str:
    """A card that the program shows where the reference has one that was not yet dealt."""
    read, table = search.matcher.read, _table(search, tried)
    ours = read(tried.run.steps[tried.match.due].text).cards
    theirs = read(search.seen[tried.match.seen].text).cards
    for mine, card in zip(ours, theirs, strict=True) if len(ours) == len(theirs) else ():
        again = card in table.fixed or theirs.count(card) > 1
        if again and mine != card and mine not in table.fixed:
            return card
    return ""
