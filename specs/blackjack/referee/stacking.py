"""Stacking the student's own deck.

The handout fixes the shuffle as 200 swaps, so whoever chooses the random numbers chooses the swaps.
Thirteen runs rotate the deck four places at a time, and so show every card. Two more, with cards
placed at random, tell from which positions the hands are dealt, and confirm all the rest.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations

from grader.api import Draw

from .bench import Bench, four_cards, shuffle_draws
from .cards import Hand
from .driver import always_hit
from .sheet import Sheet

SWAPS = 200

Order = tuple[int, ...]  # for each position, the position that its card had in the new deck
Swap = tuple[int, int]

UNSHUFFLED: Order = tuple(range(52))
_STARTS = (0, 48, 1, 47, 2, 46)  # the first of the four positions dealt; a card may be burnt
_MOST_DRAWS = 5000  # three such shuffles fit in the draws that can be chosen
_SPARE = 25, 26  # far from both ends

# The draws that make one swap. A position that is drawn from only 51 takes the lower of the two.
_ENCODINGS: dict[str, Callable[[int, int], list[Draw]]] = {
    "one draw": lambda a, b: [(a, 52), (b, 52)],
    "two draws": lambda a, b: [(a, 52), (a, 52), (b, 52), (b, 52)],
    "suit, face": lambda a, b: [(a // 13, 4), (a % 13, 13), (b // 13, 4), (b % 13, 13)],
    "face, suit": lambda a, b: [(a % 13, 13), (a // 13, 4), (b % 13, 13), (b // 13, 4)],
    "first of 51": lambda a, b: [(min(a, b), 51), (max(a, b), 52)],
    "second of 51": lambda a, b: [(max(a, b), 52), (min(a, b), 51)],
}


@dataclass(frozen=True)
class Layout:
    """How a shuffle uses its random numbers."""

    skipped: int  # drawn before the first swap
    swaps: int
    encoding: str
    length: int  # drawn in all

    def script(self, order: Order, start: Order = UNSHUFFLED, padding: int = 0) -> list[Draw]:
        """The draws that turn `start` into `order`, or into it with two spare cards swapped."""
        swaps = _swaps_between(start, order)
        if self.swaps % 2:
            swaps.append((0, 0))
        if (self.swaps - len(swaps)) % 2:
            swaps.append(_SPARE)
        encode = _ENCODINGS[self.encoding]
        draws = [(0, 52)] * self.skipped + [draw for swap in swaps for draw in encode(*swap)]
        draws += _padding(self.encoding, padding)[: (self.swaps - len(swaps)) * len(encode(0, 0))]
        return draws + [(0, 52)] * (self.length - len(draws))


@lru_cache
def _padding(encoding: str, variety: int) -> list[Draw]:
    """Swaps that undo each other. None is of a card with itself, which some programs draw again."""
    chooser = random.Random(variety)
    pairs = (chooser.sample(range(52), 2) for _ in range(SWAPS // 2))
    return [draw for pair in pairs for draw in _ENCODINGS[encoding](*pair) * 2]


def _swaps_between(start: Order, order: Order) -> list[Swap]:
    deck, swaps = list(start), []
    for position, wanted in enumerate(order):
        if deck[position] != wanted:
            other = deck.index(wanted)
            deck[position], deck[other] = wanted, deck[position]
            swaps.append((position, other))
    return swaps


def placing(wanted: Mapping[int, int], start: Order = UNSHUFFLED) -> Order:
    """An order with these cards at these positions, an even number of swaps from `start`."""
    deck, swaps = list(start), 0
    for position, card in wanted.items():
        other = deck.index(card)
        deck[position], deck[other] = card, deck[position]
        swaps += other != position
    if swaps % 2:
        free = [p for p in sorted(range(52), key=lambda p: abs(p - 25.5)) if p not in wanted]
        deck[free[0]], deck[free[1]] = deck[free[1]], deck[free[0]]
    return tuple(deck)


@dataclass(frozen=True)
class Stack:
    layout: Layout
    cards: Hand  # the deck as the program builds it
    opening: tuple[int, ...]  # where the player's two cards and the dealer's two come from

    @property
    def from_front(self) -> bool:
        return min(self.opening) < 26

    def positions(self, sizes: Sequence[int]) -> list[int]:
        """Where the cards come from, for deals of these sizes dealt one after another."""
        step, found = 1 if self.from_front else -1, list[int]()
        edge = min(self.opening) if self.from_front else max(self.opening)
        for size in sizes:
            offset = step * len(found)
            found += [position + offset for position in self.opening]
            found += [edge + offset + step * place for place in range(4, size)]
        return found

    def order(self, deals: Sequence[Hand], start: Order = UNSHUFFLED) -> Order:
        cards = (self.cards.index(card) for deal in deals for card in deal)
        positions = self.positions([len(deal) for deal in deals])
        return placing(dict(zip(positions, cards, strict=True)), start)


def _layouts(counts: Sequence[int]) -> Iterator[Layout]:
    """The ways in which a shuffle that draws this many numbers might be 200 swaps, or fewer."""
    count, steady = min(counts), len(set(counts)) == 1
    if count < 2 * SWAPS:
        if steady and count >= 104:
            yield Layout(0, count // 2, "one draw", count)
        return
    for encoding, encode in _ENCODINGS.items():
        needed = SWAPS * len(encode(0, 0))
        if needed <= count <= _MOST_DRAWS and (steady or "51" not in encoding):
            for skipped in dict.fromkeys((0, count - needed if steady else 1)):
                yield Layout(skipped, SWAPS, encoding, count if steady else skipped + needed)


def learn_stack(bench: Bench) -> Stack | None:
    for layout in _layouts([shuffle_draws(sheet) for sheet in bench.fresh]):
        probes: list[Sheet] = []
        if stack := _learn(bench, layout, probes):
            for probe in probes:
                bench.admit(probe)
            return replace(stack, layout=replace(layout, length=shuffle_draws(probes[0])))
    return None


def _learn(bench: Bench, layout: Layout, probes: list[Sheet]) -> Stack | None:
    def dealt(order: Order, padding: int = 0) -> Hand | None:
        script = layout.script(order, padding=padding)
        world = bench.driver.program.world(("stack", len(probes)), script)
        probes.append(bench.play(world, always_hit, probe=True))
        return four_cards(probes[-1])

    first = dealt(UNSHUFFLED)
    if first is None or dealt(UNSHUFFLED, padding=1) != first:
        return None
    rotations = [first]
    for turn in range(4, 52, 4):
        cards = dealt(UNSHUFFLED[turn:] + UNSHUFFLED[:turn])
        if cards is None or cards == first:
            return None
        rotations.append(cards)
    chooser, ends = random.Random(0), (*range(6), *range(46, 52))
    orders = [placing(dict(zip(ends, chooser.sample(range(52), 12), strict=True))) for _ in "ab"]
    trials = [(order, dealt(order)) for order in orders]
    for start in _STARTS:
        for opening in permutations(range(start, start + 4)):
            deck = {
                (position + 4 * turn) % 52: card
                for turn, cards in enumerate(rotations)
                for position, card in zip(opening, cards, strict=True)
            }
            if all(tuple(deck[order[p]] for p in opening) == cards for order, cards in trials):
                return Stack(layout, tuple(deck[position] for position in range(52)), opening)
    return None
