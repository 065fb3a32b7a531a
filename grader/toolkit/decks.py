"""Stacking a program's own deck: choosing its random numbers so that it deals wanted cards.

    def show(draws):   # one run, as a probe: the first cards that the program shows
        game = program.play(program.world("stack", draws), probe=True)
        return Shown(cards_of(game), game.randomness.draws)

    stack = learn_stack(show, counts=[400, 400], new_decks=usual_decks())
    world = program.world("two aces", stack.draws(["A♠", "A♥", "9♣", "7♦"]))

Each family of shuffle that fits the number of draws is tried. One is accepted only if runs with
cards put at random show what it predicts; by chance, four cards do so once in six million tries.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from typing import Generic, Literal, NamedTuple, TypeVar

from grader.toolkit.cards import RANKS, SUITS
from grader.toolkit.shuffles import Order, RandomPairs, Shuffle, candidates
from grader.world.world import Draw

__all__ = ["Renewal", "Shown", "Stack", "learn_stack", "usual_decks"]

Card = TypeVar("Card", bound=Hashable)
# What a program deals its next game from.
Renewal = Literal["new deck", "same deck", "deals on"]

_END = 8  # positions at each end of the deck, from which a few shown cards may come
_MOST_TRIALS = 4


class Shown(NamedTuple):
    """A card that stays face down is None."""

    cards: Sequence[Hashable]  # the same places in every run: a few, or the whole deck
    draws: int  # random numbers drawn by the time that they were shown


Show = Callable[[Sequence[Draw]], Shown | None]


@dataclass(frozen=True)
class Stack(Generic[Card]):
    """What has been learned of a program's deck."""

    shuffle: Shuffle
    cards: tuple[Card, ...]  # the deck before the shuffle
    places: tuple[int, ...]  # the positions that the shown cards come from, after it
    guessed: bool = False  # `cards` is a usual deck that fitted; not every card has been seen

    @property
    def from_front(self) -> bool:
        return min(self.places) < len(self.cards) // 2

    def draws(self, cards: Sequence[Card]) -> list[Draw]:
        """The draws that make these the shown cards, and any more of them the next to be dealt."""
        return self.draws_for_games([cards], "new deck")

    def draws_for_games(self, deals: Sequence[Sequence[Card]], renewal: Renewal) -> list[Draw]:
        """The same for several games in one run. Find a program's `renewal` by trial."""
        draws: list[Draw] = []
        deck = self.cards
        for together in [deals] if renewal == "deals on" else [[deal] for deal in deals]:
            cards = [deck.index(card) for deal in together for card in deal]
            positions = self._positions([len(deal) for deal in together])
            order = placing(dict(zip(positions, cards, strict=True)), len(deck))
            more = self.shuffle.draws(order)
            draws += more[: len(more) // len(deck) * len(cards)] if self.shuffle.as_dealt else more
            if renewal == "same deck":
                deck = tuple(deck[position] for position in order)
        return draws

    def _positions(self, sizes: Sequence[int]) -> list[int]:
        step, edge = (1, min(self.places)) if self.from_front else (-1, max(self.places))
        found: list[int] = []
        for size in sizes:
            later = [edge + step * place for place in range(len(self.places), size)]
            offset = step * len(found)
            found += [position + offset for position in (*self.places[:size], *later)]
        return found


def placing(wanted: Mapping[int, int], size: int) -> list[int]:
    """An order with these cards at these positions, by an even number of swaps if any is free."""
    deck, swaps = list(range(size)), 0
    for position, card in wanted.items():
        other = deck.index(card)
        deck[position], deck[other] = card, deck[position]
        swaps += other != position
    free = sorted((p for p in range(size) if p not in wanted), key=lambda p: abs(2 * p + 1 - size))
    if swaps % 2 and len(free) > 1:
        deck[free[0]], deck[free[1]] = deck[free[1]], deck[free[0]]
    return deck


def usual_decks(
    card: Callable[[str, str], Hashable] = str.__add__,
) -> list[tuple[Hashable, ...]]:
    """The orders in which programs build 52 cards. `card` makes one from, say, `10` and `♥`."""
    decks = []
    ace_first = (RANKS[-1], *RANKS[:-1])
    cards = {(rank, suit): card(rank, suit) for rank in RANKS for suit in SUITS}
    for ranks, suits in product((RANKS, ace_first), permutations(SUITS)):
        decks.append(tuple([cards[rank, suit] for suit in suits for rank in ranks]))
        decks.append(tuple([cards[rank, suit] for rank in ranks for suit in suits]))
    return decks + [deck[::-1] for deck in decks]


def learn_stack(
    show: Show,
    counts: Sequence[int],
    new_decks: Iterable[Sequence[Hashable]] = (),
    size: int = 52,
    any_order: bool = False,
) -> Stack[Card] | None:
    """Find by experiment how to stack a deck; None if no family of shuffle explains the program.

    `counts` are the numbers of draws in a few unsteered runs. If the deck before the shuffle is
    one of `new_decks`, two runs usually do; otherwise every card is brought into view. With
    `any_order` the shown cards may be sorted, and the deck must be one of `new_decks`.
    """
    decks = [tuple(deck) for deck in new_decks]
    for shuffle in candidates(counts, size):
        experiment = _Experiment(show, shuffle, size)
        if stack := (experiment.learn_unordered if any_order else experiment.learn)(decks):
            for slot in experiment.face_down:
                stack = replace(stack, places=_with_place(stack, slot))
            return stack  # type: ignore[return-value]  # the cards are those that `show` gives
    return None


def _with_place(stack: Stack[Hashable], slot: int) -> tuple[int, ...]:
    """A card that is never turned up is taken to lie with the others: in a gap, or else next."""
    low, high = min(stack.places), max(stack.places)
    gaps = set(range(low, high)) - set(stack.places)
    place = min(gaps, default=high + 1 if stack.from_front else low - 1)
    return (*stack.places[:slot], place, *stack.places[slot:])


class _Experiment:
    """The runs that test one family of shuffle."""

    def __init__(self, show: Show, shuffle: Shuffle, size: int) -> None:
        self.show, self.shuffle, self.size = show, shuffle, size
        self.chooser = random.Random(0)
        self.ends = [*range(min(_END, size // 3)), *range(size - min(_END, size // 3), size)]
        self.face_down: list[int] = []
        self.trials: list[tuple[Order, tuple[Hashable, ...]]] = []

    def learn(self, decks: list[tuple[Hashable, ...]]) -> Stack[Hashable] | None:
        fitting: list[tuple[tuple[Hashable, ...], tuple[int, ...]]] = []
        while len(self.trials) < 2 or (len(fitting) > 1 and len(self.trials) < _MOST_TRIALS):
            if not self._try_random_order():
                return None
            fitting = list(self._fitting(decks)) if len(self.trials) > 1 else []
        if fitting:
            return Stack(self.shuffle, *fitting[0], guessed=len(fitting[0][1]) < self.size)
        return self._see_every_card() if self._middle_does_not_matter() else None

    def learn_unordered(self, decks: list[tuple[Hashable, ...]]) -> Stack[Hashable] | None:
        places: dict[tuple[Hashable, ...], set[int]] = {}
        for _ in range(_MOST_TRIALS):
            if not self._try_random_order():
                return None
            order, cards = self.trials[-1]
            found = {d: {p for p in self.ends if d[order[p]] in cards} for d in places or decks}
            places = {
                deck: own
                for deck, own in found.items()
                if len(own) == len(cards) and own == places.get(deck, own)
            }
            if not places:
                return None
        deck, own = next(iter(places.items()))
        dealt = sorted(own, reverse=min(own) >= self.size // 2)
        return Stack(self.shuffle, deck, tuple(dealt), guessed=True)

    def _run(self, order: Order) -> tuple[Hashable, ...]:
        shown = self.show(self.shuffle.draws(order))
        if shown and isinstance(self.shuffle, RandomPairs) and shown.draws < self.shuffle.length:
            self.shuffle = replace(self.shuffle, length=shown.draws)  # without its retries
        cards = shown.cards if shown else ()
        self.face_down = [slot for slot, card in enumerate(cards) if card is None]
        return tuple(card for card in cards if card is not None)

    def _try_random_order(self) -> bool:
        few_swaps = isinstance(self.shuffle, RandomPairs) and self.shuffle.swaps < self.size
        middle = self.size // 2 - 1, self.size // 2
        places = self.ends if few_swaps else [p for p in range(self.size) if p not in middle]
        cards = self.chooser.sample(range(self.size), len(places))
        order = placing(dict(zip(places, cards, strict=True)), self.size)
        self.trials.append((order, self._run(order)))
        return len(self.trials[-1][1]) == len(self.trials[0][1]) > 1

    def _fitting(
        self, decks: list[tuple[Hashable, ...]]
    ) -> Iterator[tuple[tuple[Hashable, ...], tuple[int, ...]]]:
        """The decks under which every trial shows the same positions, with those positions."""
        first, cards = self.trials[0]
        for deck in decks:
            places = []
            for slot, card in enumerate(cards):
                place = first.index(deck.index(card)) if card in deck else None
                if place is None or any(deck[o[place]] != c[slot] for o, c in self.trials[1:]):
                    break
                places.append(place)
            else:
                yield deck, tuple(places)

    def _middle_does_not_matter(self) -> bool:
        """A cheap test that turns most wrong families away before every card is looked for."""
        order, cards = self.trials[0]
        if len(cards) > len(self.ends) // 2:
            return True
        rest = [card for position, card in enumerate(order) if position not in self.ends]
        others = iter(rest[2:] + rest[:2])
        mixed = [card if place in self.ends else next(others) for place, card in enumerate(order)]
        return self._run(mixed) == cards

    def _see_every_card(self) -> Stack[Hashable] | None:
        """Rotate the deck past the shown places; the trials then tell which places those are."""
        size, width = self.size, len(self.trials[0][1])
        sightings: dict[Hashable, list[tuple[int, int]]] = {}  # the slot and the rotation
        for runs, turn in enumerate(range(0, size, width), 1):
            cards = self._run([*range(turn, size), *range(turn)])
            for slot, card in enumerate(cards):
                sightings.setdefault(card, []).append((slot, turn))
            if len(cards) != width or len(sightings) < 0.75 * min(size, width * runs):
                return None
        if not (self._try_random_order() and (places := self._places(sightings, width))):
            return None
        deck = {(places[s] + turn) % size: c for c, seen in sightings.items() for s, turn in seen}
        if len(deck) < size:
            return None
        cards = tuple(deck[position] for position in range(size))
        fits = all(tuple(cards[order[p]] for p in places) == shown for order, shown in self.trials)
        return Stack(self.shuffle, cards, places) if fits else None

    def _places(
        self, sightings: dict[Hashable, list[tuple[int, int]]], width: int
    ) -> tuple[int, ...] | None:
        """Strike out each place from which a slot could not have shown a trial's card."""
        if width > len(self.ends) // 2:  # a long list starts at one end
            ways = (range(width), range(self.size - 1, self.size - 1 - width, -1))
            possible = [{way[slot] for way in ways} for slot in range(width)]
        else:
            possible = [set(self.ends) for _ in range(width)]
        for _ in range(3):
            for (order, cards), slot in product(self.trials, range(width)):
                seen = sightings.get(cards[slot], [])
                origins = {(p + turn) % self.size for other, turn in seen for p in possible[other]}
                possible[slot] = {place for place in possible[slot] if order[place] in origins}
        if not all(possible):
            return None
        # Where a card never moved in a trial, it lies next to the slot before it.
        places = [min(possible[0])]
        for choices in possible[1:]:
            places.append(min(choices, key=lambda place: abs(place - places[-1])))
        return tuple(places)
