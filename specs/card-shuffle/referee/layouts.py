"""Telling which card belongs to which hand, by trying each way to lay four hands out twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, zip_longest

from .cards import PLAYERS, Cards
from .order import Orders
from .reading import Break, Spots, breaks_in, cards_of
from .tables import Table

# Where the card `c` of the player `p` is printed, among `h` hands of `n` cards.
Place = Callable[[int, int, int, int], int]


def _rows(p: int, c: int, h: int, n: int) -> int:
    return p * n + c


def _columns(p: int, c: int, h: int, n: int) -> int:
    """Also a deal that is shown round by round."""
    return c * h + p


def _two_by_two(p: int, c: int, h: int, n: int) -> int:
    return p // 2 * 2 * n + 2 * c + p % 2 if h == PLAYERS else _rows(p, c, h, n)


def _compass(p: int, c: int, h: int, n: int) -> int:
    """North, then West beside East, then South."""
    return n + 2 * c + p - 1 if h == PLAYERS and p in (1, 2) else _rows(p, c, h, n)


def _later(place: Place) -> Place:
    return lambda p, c, h, n: h * n + place(p, c, h, n)


_TABLES = (_rows, _columns, _two_by_two, _compass)
_LAYOUTS: list[tuple[Place, Place]] = [
    (_rows, _later(_rows)),
    (lambda p, c, h, n: 2 * p * n + c, lambda p, c, h, n: (2 * p + 1) * n + c),  # hand by hand
    *(
        (first, _later(second))
        for first in _TABLES
        for second in _TABLES
        if _rows != first or _rows != second
    ),
    (lambda p, c, h, n: 2 * (p * n + c), lambda p, c, h, n: 2 * (p * n + c) + 1),  # side by side
    (lambda p, c, h, n: 2 * (c * h + p), lambda p, c, h, n: 2 * (c * h + p) + 1),
    (lambda p, c, h, n: 2 * c * h + p, lambda p, c, h, n: (2 * c + 1) * h + p),
]
_SAMPLE = 10  # about so many games are enough to choose a layout by
# Hand by hand, each sorted in two ways.
_THRICE: tuple[Place, Place] = (
    lambda p, c, h, n: 3 * p * n + c,
    lambda p, c, h, n: (3 * p + 2) * n + c,
)


@dataclass(frozen=True)
class Deal:
    table: Table
    dealt: Sequence[Spots]
    again: Sequence[Spots]

    @property
    def sorted_hands(self) -> list[Cards]:
        return [cards_of(hand) for hand in self.again]

    @property
    def keeps_hands(self) -> bool:
        """The players may be listed in another order the second time."""
        dealt, again = (sorted(sorted(cards_of(h)) for h in s) for s in (self.dealt, self.again))
        return dealt == again

    @property
    def is_plain(self) -> bool:
        """Whether the screen itself sets each hand apart, as a block or as a column."""
        return all(_is_block(hand) or _is_column(hand) for hand in (*self.dealt, *self.again))


Shape = tuple[Table, int, int]  # with the number of its hands, and their size


def arrange(shapes: Sequence[Shape], orders: Orders) -> list[Deal]:
    """The one layout that best keeps each player's cards together, over all these games."""
    step = max(4, len(shapes) // _SAMPLE)
    sample = sorted(shapes, key=lambda shape: shape[2])[len(shapes) // 4 :: step]
    ways = [(layout, last) for last in (True, False) for layout in _LAYOUTS]
    if all(len(table.hands) == 2 * hands * size for table, hands, size in shapes):
        ways = ways[: len(_LAYOUTS)]
    elif all(len(table.hands) >= 3 * hands * size for table, hands, size in shapes):
        ways.append((_THRICE, False))
    readings = [[_deal(shape, *way) for shape in sample] for way in ways]
    kept = [sum(map(_kept, deals)) for deals in readings]

    def merit(index: int) -> tuple[int, int]:
        return _sortedness(readings[index], orders), sum(deal.is_plain for deal in readings[index])

    best = max((index for index in range(len(ways)) if kept[index] == max(kept)), key=merit)
    if 2 * kept[best] < sum(hands * size for _, hands, size in sample):
        # None keeps the hands, so the best is chance. Prefer what the screen itself shows.
        plain = [i for i, deals in enumerate(readings) if all(deal.is_plain for deal in deals)]
        best = max((i for i in plain if merit(i)[0]), key=kept.__getitem__, default=best)
    across = [_deal(shape, *ways[best]) for shape in shapes]
    down = [Deal(d.table, [*map(_down, d.dealt)], [*map(_down, d.again)]) for d in across]
    return max(across, down, key=lambda deals: _sortedness(deals, orders))


def _sortedness(deals: Sequence[Deal], orders: Orders) -> int:
    """How many hands follow one order, if that is too many to be chance."""
    hands = [hand for deal in deals for hand in deal.sorted_hands]
    in_order = len(hands) - len(orders.nearest(hands)[1])
    return in_order if in_order > len(hands) / 2 else 0


def _down(hand: Spots) -> Spots:
    """A hand that fills several columns, read like a newspaper."""
    rows = [list(row) for _, row in groupby(hand, key=lambda spot: spot.row)]
    return [spot for column in zip_longest(*rows) for spot in column if spot]


def _deal(shape: Shape, layout: tuple[Place, Place], last: bool) -> Deal:
    """Where the hands are shown more than twice, take the last two showings or the first two."""
    table, hands, size = shape
    spots = table.hands[-2 * hands * size :] if last else table.hands
    dealt, again = (
        [[spots[place(p, c, hands, size)] for c in range(size)] for p in range(hands)]
        for place in layout
    )
    return Deal(table, dealt, again)


def _kept(deal: Deal) -> int:
    dealt = [Counter(cards_of(hand)) for hand in deal.dealt]
    again = [Counter(hand) for hand in deal.sorted_hands]
    if deal.keeps_hands:
        return sum(hand.total() for hand in dealt)
    return sum((a & b).total() for a, b in zip(dealt, again, strict=True))


def _is_block(hand: Spots) -> bool:
    inner = max(breaks_in(hand), default=Break.NONE)
    return hand[0].before > inner or hand[0].before is Break.HEADING


def _is_column(hand: Spots) -> bool:
    steps = {b.row - a.row for a, b in pairwise(hand)}
    return len(steps) <= 1 and 0 not in steps
