"""The ways in which programs shuffle, each run backwards: from a wanted order to its draws.

An order says, for each position after the shuffle, the position that its card had before.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from grader.world.world import MOST_DRAWS, Draw

__all__ = ["RandomPairs", "Shuffle"]

Order = Sequence[int]
Swap = tuple[int, int]

_FEWEST_SWAPS = 16  # fewer cannot bring a game's cards to the top
_MOST_PASSES = 20


@dataclass(frozen=True)
class OnePass:
    """A shuffle that settles each card in turn. Any further passes are made to change nothing."""

    name: str
    solve: Callable[[Order], list[Draw]]
    passes: int = 1
    as_dealt: bool = False  # it draws for each card only when that card is needed

    def draws(self, order: Order) -> list[Draw]:
        return self.solve(order) + self.solve(range(len(order))) * (self.passes - 1)


@dataclass(frozen=True)
class RandomPairs:
    """Swaps of two random positions."""

    encoding: str  # how draws make one swap: a key of `_ENCODINGS`
    length: int  # draws in all
    at_end: bool = False  # the swaps that matter come last, as the first draws may be thrown away
    skipped: int = 0
    retries: bool = False  # it may refuse to swap a card with itself

    name = "swaps of two random positions"
    as_dealt = False

    @property
    def swaps(self) -> int:
        """How many there are, if no draw is thrown away."""
        return self.length // len(_ENCODINGS[self.encoding](0, 1, 4))

    def draws(self, order: Order) -> list[Draw]:
        size = len(order)
        encode = partial(_ENCODINGS[self.encoding], size=size)
        swaps = [swap for swap in _settling(order, range(size)) if swap[0] != swap[1]]
        needed = [draw for swap in swaps for draw in encode(*swap)]
        # Idle swaps that come in pairs undo each other, and an odd one is far from both ends.
        idle = encode(size // 2 - 1, size // 2) if self.retries else encode(0, 0)
        spare = (idle * (self.swaps + 1))[: max(0, self.length - self.skipped - len(needed))]
        draws = spare + needed if self.at_end else idle[:1] * self.skipped + needed + spare
        return draws[: self.length]


Shuffle = OnePass | RandomPairs


def _by_suit(position: int, size: int) -> list[Draw]:
    return [(position // (size // 4), 4), (position % (size // 4), size // 4)]


# A position that is drawn from one fewer than all takes the lower of the two.
_ENCODINGS: dict[str, Callable[..., list[Draw]]] = {
    "a draw each": lambda a, b, size: [(a, size), (b, size)],
    "two draws each": lambda a, b, size: [(a, size), (a, size), (b, size), (b, size)],
    "suit, face": lambda a, b, size: _by_suit(a, size) + _by_suit(b, size),
    "face, suit": lambda a, b, size: _by_suit(a, size)[::-1] + _by_suit(b, size)[::-1],
    "one draw for both": lambda a, b, size: [(a * size + b, size * size)],
    "first is short": lambda a, b, size: [(min(a, b), size - 1), (max(a, b), size)],
    "second is short": lambda a, b, size: [(max(a, b), size), (min(a, b), size - 1)],
}


def _settling(order: Order, positions: Sequence[int]) -> Iterator[Swap]:
    """The swaps that give each of these positions its card, in turn."""
    deck = list(range(len(order)))
    for position in positions:
        other = deck.index(order[position])
        deck[position], deck[other] = deck[other], deck[position]
        yield position, other


def _upwards(order: Order, among_the_rest: bool, steps: int) -> list[Draw]:
    size = len(order)
    swaps = _settling(order, range(steps))
    return [(j - i, size - i) if among_the_rest else (j, size) for i, j in swaps]


def _downwards(order: Order, among_the_rest: bool, steps: int) -> list[Draw]:
    size = len(order)
    swaps = _settling(order, range(size)[::-1][:steps])
    return [(j, i + 1 if among_the_rest else size) for i, j in swaps]


def _inserting(order: Order, steps: int) -> list[Draw]:
    """Each card swaps with one at or before it, as in `std::random_shuffle`."""
    deck, draws = list(order), []
    for card in reversed(range(len(order))):
        other = deck.index(card)
        deck[card], deck[other] = deck[other], deck[card]
        draws.append((other, card + 1))
    return draws[:steps][::-1]


def _inserting_two_at_once(order: Order) -> list[Draw]:
    """The `std::shuffle` of GCC's library makes one draw serve two swaps."""
    single = _inserting(order, len(order) - 1)
    odd = len(single) % 2
    pairs = zip(single[odd::2], single[odd + 1 :: 2], strict=True)
    return single[:odd] + [(k * m + j, n * m) for (k, n), (j, m) in pairs]


def _taking(order: Order, fills_gap: bool, steps: int) -> list[Draw]:
    """A random one of the remaining cards. The rest close up, or the last fills the gap."""
    rest, draws = list(range(len(order))), []
    for card in order[:steps]:
        place = rest.index(card)
        draws.append((place, len(rest)))
        if fills_gap:
            rest[place], place = rest[-1], -1
        del rest[place]
    return draws


def _naming(order: Order, encode: Callable[[int, int], list[Draw]]) -> list[Draw]:
    return [draw for card in order for draw in encode(card, len(order))]


def _placing(order: Order) -> list[Draw]:
    return [(order.index(card), len(order)) for card in range(len(order))]


def _fixed_passes(size: int) -> Iterator[OnePass]:
    for steps in (size - 1, size):
        for rest, name in ((True, "Fisher–Yates"), (False, "each position with a random one")):
            for way in (_downwards, _upwards) if rest else (_upwards, _downwards):
                yield OnePass(name, partial(way, among_the_rest=rest, steps=steps))
        yield OnePass("Fisher–Yates", partial(_inserting, steps=steps))
        for gap in (False, True):
            yield OnePass("a random remaining card", partial(_taking, fills_gap=gap, steps=steps))
    yield OnePass("the library's shuffle", _inserting_two_at_once)
    yield OnePass("a random place for each card", _placing)


def _card_by_card(as_dealt: bool) -> Iterator[OnePass]:
    """Those that draw again until a card is free. Steered, they never have to."""
    ways = (lambda c, size: [(c, size)], _by_suit, lambda c, size: _by_suit(c, size)[::-1])
    for way in ways:
        yield OnePass("a random free card", partial(_naming, encode=way), 1, as_dealt)
    if not as_dealt:
        yield OnePass("a random place for each card", _placing)
    for gap in (False, True) if as_dealt else ():
        solve = partial(_taking, fills_gap=gap, steps=MOST_DRAWS)
        yield OnePass("a random remaining card", solve, 1, as_dealt)


def _pairs(count: int, steady: bool) -> Iterator[RandomPairs]:
    for encoding in _ENCODINGS:
        if "short" in encoding and not steady:
            continue
        shuffle = partial(RandomPairs, encoding, count, retries=not steady or "short" in encoding)
        if shuffle().swaps >= _FEWEST_SWAPS:
            yield shuffle()
            yield shuffle(at_end=True) if steady else shuffle(skipped=1)


def candidates(counts: Sequence[int], size: int) -> Iterator[Shuffle]:
    """The shuffles that might draw this many numbers in unsteered runs, the likeliest first."""
    count, steady = min(counts), len(set(counts)) == 1
    if not 0 < count <= MOST_DRAWS // 3:  # three shuffles must fit in the draws that can be chosen
        return iter(())
    if count < size // 2:
        return _card_by_card(as_dealt=True)
    if not steady:
        retrying = _card_by_card(as_dealt=False)
        widely = max(counts) - count > size // 2
        both = (retrying, _pairs(max(counts), steady))
        return chain(*(both if widely else both[::-1]))
    passes = []
    for each in _fixed_passes(size):
        times, rest = divmod(count, len(each.solve(range(size))))
        if not rest and times <= _MOST_PASSES:
            passes.append(OnePass(each.name, each.solve, times))
    return chain(passes, _pairs(count, steady))
