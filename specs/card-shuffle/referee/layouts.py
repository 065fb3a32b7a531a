"""Telling which card belongs to which hand.

A layout cuts the cards after the decks into hands, and pairs each dealt hand with its second
showing. None assumes that the program is right: there may be three hands, or no second showing.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product, zip_longest
from typing import NamedTuple

from grader.api import Break, Spots, blocks_of, cards_of

from .model import PLAYERS

Hands = Sequence[Spots]
Sample = Sequence[tuple[int, Spots]]  # for each game, its size and the cards after its decks
Cut = Callable[[Spots, int], Hands]
Pairing = Callable[[Hands], tuple[Hands, Hands]]
Split = Callable[[Spots, int], int]

_MOST_HANDS = 4 * PLAYERS  # counting each showing


def _rows(spots: Spots) -> list[Spots]:
    return [list(row) for _, row in groupby(spots, key=lambda spot: spot.row)]


def _columns(spots: Spots, size: int = 0) -> Hands:
    return [[spot for spot in column if spot] for column in zip_longest(*_rows(spots))]


def _tables(spots: Spots, size: int) -> Hands:
    """Two hands above two others; or each hand beside itself, sorted."""
    return [column for block in blocks_of(spots, Break.BLANK) for column in _columns(block)]


def _newspaper(spots: Spots, size: int) -> Hands:
    """Each hand fills several columns, downwards."""
    return [[spot for column in _columns(block) for spot in column] for block in blocks_of(spots)]


def _counted(spots: Spots, size: int) -> Hands:
    return [spots[at : at + size] for at in range(0, len(spots), size)]


def _in_turn(spots: Spots, size: int) -> Hands:
    """`North gets 2♣`, `East gets K♥`, and so on round the table."""
    tables = _counted(spots, PLAYERS * size)
    return [
        hand for table in tables for player in range(PLAYERS) if (hand := table[player::PLAYERS])
    ]


def _uncut(spots: Spots, size: int) -> Hands:
    return [spots] if spots else []


# These go by what the screen itself sets apart. The others only count cards.
_PLAIN_CUTS: tuple[Cut, ...] = (
    lambda spots, size: blocks_of(spots),
    lambda spots, size: blocks_of(spots, Break.BLANK),
    lambda spots, size: _rows(spots),
    _tables,
    _columns,
    _newspaper,
)
_CUTS = (*_PLAIN_CUTS, _counted, _in_turn)
# Where the first showing ends, if the second is laid out otherwise.
_SPLITS: tuple[Split, ...] = (
    lambda spots, size: PLAYERS * size,
    lambda spots, size: len(spots) // 2,
)


def _by_cards(hands: Hands) -> tuple[Hands, Hands]:
    """A hand that mostly has the cards of an earlier one is that hand again."""
    dealt: list[Spots] = []
    again: dict[int, Spots] = {}
    for hand in hands:
        cards = set(cards_of(hand))
        shared = [len(cards.intersection(cards_of(other))) for other in dealt]
        if 2 * max(shared, default=0) > len(cards):
            again[shared.index(max(shared))] = hand
        else:
            dealt.append(hand)
    return dealt, list(again.values())


_PAIRINGS: tuple[Pairing, ...] = (
    lambda hands: (hands[:PLAYERS], hands[PLAYERS:][-PLAYERS:]),
    lambda hands: (hands[::2], hands[1::2]),
    lambda hands: (hands[: (len(hands) + 1) // 2], hands[(len(hands) + 1) // 2 :]),
    _by_cards,
    lambda hands: (hands[:PLAYERS], hands[PLAYERS : 2 * PLAYERS]),  # more follows the sorted ones
)


class Layout(NamedTuple):
    split: Split | None
    first: Cut
    second: Cut
    pairing: Pairing

    @property
    def is_plain(self) -> tuple[bool, bool]:
        """Whether the screen sets the dealt hands apart, and the sorted ones."""
        return self.first in _PLAIN_CUTS, self.second in _PLAIN_CUTS

    @property
    def has_gaps(self) -> bool:
        """Whether headings or blank lines part the hands. Bare rows might as well be columns."""
        return self.first in _PLAIN_CUTS[:2]

    def hands(self, size: int, spots: Spots) -> tuple[Hands, Hands]:
        """The hands as dealt, and as shown again."""
        at = self.split(spots, size) if self.split else len(spots)
        return self.pairing([*self.first(spots[:at], size), *self.second(spots[at:], size)])


def layouts_for(sample: Sample) -> Iterator[Layout]:
    """Those that could be the program's, the most usual first."""
    for cut, pairing in product(_cuts_for(sample), _PAIRINGS):
        yield Layout(None, cut, cut, pairing)
    for split in _SPLITS:
        places = [split(spots, size) for size, spots in sample]
        games = list(zip(sample, places, strict=True))
        if all(at < len(spots) and spots[at].before >= Break.BLANK for (_, spots), at in games):
            firsts = _cuts_for([(size, spots[:at]) for (size, spots), at in games])
            seconds = _cuts_for([(size, spots[at:]) for (size, spots), at in games])
            for first, second, pairing in product(firsts, [*seconds, _uncut], _PAIRINGS):
                yield Layout(split, first, second, pairing)
    yield Layout(None, _uncut, _uncut, _by_cards)


def _cuts_for(sample: Sample) -> Iterator[Cut]:
    """A true cut gives the same number of hands in most games. Of cuts that agree, one will do."""
    known = []
    for cut in _CUTS:
        games = [cut(spots, size) for size, spots in sample]
        (number, times), *_ = Counter(map(len, games)).most_common()
        if 2 * times > len(games) and number <= _MOST_HANDS and games not in known:
            known.append(games)
            yield cut
