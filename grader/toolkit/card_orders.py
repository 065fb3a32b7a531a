"""The orders that cards can be in: that of a new deck, and those of a sorted hand.

Cards may have any names. Ranks whose names are not known rise as they were first shown.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise, permutations
from typing import NamedTuple

from grader.toolkit.cards import DECK, RANKS, SUITS, rank_of, suit_of

__all__ = ["Order", "Orders", "is_regular", "orders_of", "ranks_in", "rises", "suits_in"]

RANK, SUIT = 0, 1  # the halves of a card

Cards = tuple[str, ...]


@cache
def _halves(card: str) -> tuple[str, str]:
    return rank_of(card), suit_of(card)


def ranks_in(cards: Iterable[str]) -> list[str]:
    """In the order in which they first come."""
    return list(dict.fromkeys(map(rank_of, cards)))


def suits_in(cards: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(suit_of, cards)))


def is_regular(cards: Cards) -> bool:
    """Suit by suit, rank by rank, or with either going round in a cycle. Sorted hands are not."""
    parts = [_halves(card) for card in cards]
    ways = (SUIT, 1, 0.85), (RANK, 1, 0.7), (RANK, len(RANKS), 0.7), (SUIT, len(SUITS), 0.85)
    for half, step, share in ways:
        alike = [a[half] == b[half] for a, b in zip(parts, parts[step:], strict=False)]
        if alike and sum(alike) >= share * len(alike):
            return True
    return len(cards) == 1


class Order(NamedTuple):
    """By rank or by suit. A hand that is sorted by both is sorted by the first of them."""

    half: int
    names: tuple[str, ...]

    def misplaced(self, hand: Cards) -> tuple[str, str] | None:
        """The first two neighbours that are the wrong way round."""
        places, last, before = _places(self), -1, ""
        for card in hand:
            if (place := places.get(_halves(card)[self.half])) is not None:
                if place < last:
                    return before, card
                last, before = place, card
        return None

    def __str__(self) -> str:
        if self.half == SUIT:
            return f"by suit ({' '.join(self.names)})"
        return f"by rank (from {self.names[0]} to {self.names[-1]})"


@dataclass(frozen=True)
class Orders:
    every: Sequence[Order]
    ranks_known: bool  # if not, their order is only that of the first deck

    def nearest(self, hands: Sequence[Cards]) -> tuple[Order, list[Cards]]:
        """The order that the hands come closest to, and the hands that do not follow it."""
        neighbours = Counter(chain.from_iterable(map(pairwise, hands)))
        steps: list[Counter[tuple[str, str]]] = [Counter(), Counter()]
        for (card, following), times in neighbours.items():
            for half, step in enumerate(zip(_halves(card), _halves(following), strict=True)):
                steps[half][step] += times * (step[0] != step[1])

        def disorder(order: Order) -> float:
            place, moves = _places(order), steps[order.half]
            back = (n for (a, b), n in moves.items() if place.get(a, 0) > place.get(b, len(DECK)))
            return sum(back) / (moves.total() or 1)

        order = min(self.every, key=disorder)
        return order, [hand for hand in hands if order.misplaced(hand)] if disorder(order) else []


def orders_of(cards: Cards) -> Orders:
    """`cards` are as they were first shown."""
    ranks, suits = ranks_in(cards), suits_in(cards)[: len(SUITS)]
    known = list(_ladders(ranks))
    # Of unknown names, the one at either end may be the ace.
    possible = known or [ranks, [*ranks[1:], *ranks[:1]], [*ranks[-1:], *ranks[:-1]]]
    by_rank = [Order(RANK, tuple(ladder[::way])) for ladder in possible for way in (1, -1)]
    return Orders([*by_rank, *(Order(SUIT, each) for each in permutations(suits))], bool(known))


def _ladders(ranks: list[str]) -> Iterator[list[str]]:
    """The ranks from low to high, with the ace at either end; nothing if a name is unknown."""
    values = {rank: value for value, rank in enumerate(RANKS, start=2)}
    values |= {rank: int(rank) for rank in ranks if rank.isdecimal()}
    if ranks and set(ranks) <= set(values) and ("0" not in ranks or "J" not in ranks):
        ladder = sorted(ranks, key=values.__getitem__)
        yield ladder
        if values[ladder[0]] < 2:
            yield [*ladder[1:], ladder[0]]
        if values[ladder[0]] != 1:
            yield [ladder[-1], *ladder[:-1]]


def rises(ranks: list[str]) -> bool:
    """Whether they are in the order of their values, up or down, with the ace at either end."""
    return any(ranks in (ladder, ladder[::-1]) for ladder in _ladders(ranks))


@cache
def _places(order: Order) -> dict[str, int]:
    return {name: place for place, name in enumerate(order.names)}
