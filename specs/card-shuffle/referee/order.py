"""The orders in which a hand may be sorted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, permutations
from typing import NamedTuple

from .cards import RANK_ORDER, RANKS, SUITS, Card, Cards


class Order(NamedTuple):
    """By rank or by suit. A hand that is sorted by both is sorted by the first of them."""

    by_suit: bool
    names: tuple[str, ...]

    def misplaced(self, hand: Cards) -> tuple[Card, Card] | None:
        """The first two neighbours that are the wrong way round."""
        names, part = self.names, self.by_suit
        named = [card for card in hand if card[part] in names]
        wrong = (p for p in pairwise(named) if names.index(p[0][part]) > names.index(p[1][part]))
        return next(wrong, None)

    def __str__(self) -> str:
        if self.by_suit:
            return f"by suit ({' '.join(self.names)})"
        return f"by rank (from {self.names[0]} to {self.names[-1]})"


@dataclass(frozen=True)
class Orders:
    every: Sequence[Order]
    ranks_known: bool  # if not, their order is only that of the first deck

    def nearest(self, hands: Sequence[Cards]) -> tuple[Order, list[Cards]]:
        """The order that the most hands follow, and the hands that do not."""
        steps = [Counter(pair for hand in hands for pair in _steps(hand, part)) for part in (0, 1)]

        def disorder(order: Order) -> float:
            place = {name: index for index, name in enumerate(order.names)}
            moves = steps[order.by_suit]
            wrong = sum(n for (a, b), n in moves.items() if place.get(a, 0) > place.get(b, RANKS))
            return wrong / (moves.total() or 1)

        order = min(self.every, key=disorder)
        return order, [hand for hand in hands if order.misplaced(hand)]


def orders_of(deck: Cards) -> Orders:
    """`deck` has the cards as they were first shown."""
    ranks = list(dict.fromkeys(card.rank for card in deck))
    suits = list(dict.fromkeys(card.suit for card in deck))[:SUITS]
    ladders = list(_ladders(ranks))
    known = bool(ladders)
    if not known:  # either end may be the ace
        ladders = [ranks, [*ranks[1:], *ranks[:1]], [*ranks[-1:], *ranks[:-1]]]
    by_rank = [Order(False, tuple(ladder[::way])) for ladder in ladders for way in (1, -1)]
    return Orders([*by_rank, *(Order(True, each) for each in permutations(suits))], known)


def follow_some_ladder(hands: Sequence[Cards]) -> bool:
    """Whether any order of the ranks at all fits every hand."""
    ladder: TopologicalSorter[str] = TopologicalSorter()
    for low, high in (step for hand in hands for step in _steps(hand, 0)):
        ladder.add(high, low)
    try:
        ladder.prepare()
    except CycleError:
        return False
    return True


def _steps(hand: Cards, part: int) -> Iterator[tuple[str, str]]:
    return ((a[part], b[part]) for a, b in pairwise(hand) if a[part] != b[part])


def _ladders(ranks: list[str]) -> Iterator[list[str]]:
    """The ranks from low to high, with the ace at either end; nothing if a name is unknown."""
    values = {rank: value for value, rank in enumerate(RANK_ORDER, start=2)}
    values |= {rank: int(rank) for rank in ranks if rank.isdecimal()}
    if ranks and set(ranks) <= set(values) and ("0" not in ranks or "J" not in ranks):
        ladder = sorted(ranks, key=values.__getitem__)
        yield ladder
        if values[ladder[0]] < 2:
            yield [*ladder[1:], ladder[0]]
        if values[ladder[0]] != 1:
            yield [ladder[-1], *ladder[:-1]]
