"""Cards, and the few names that are known beforehand. Other names are learned from the deck."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

DECK, PLAYERS, RANKS, SUITS = 52, 4, 13, 4
SIZES = range(1, RANKS + 1)
MOST_NAMED = 6  # cards in a message, unless they are a hand

RANK_ORDER = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUIT_ORDER = ("♣", "♦", "♥", "♠")
_RANK_NAMES = (
    *("two deuce", "three trey", "four", "five", "six", "seven", "eight", "nine", "ten t"),
    *("jack knave", "queen", "king", "ace one"),
)
_SUIT_NAMES = {
    "♣": "♧ ␅ c club clubs",
    "♦": "♢ ◆ ␄ d diamond diamonds",
    "♥": "♡ ❤ ␃ h heart hearts",
    "♠": "♤ ␆ s spade spades",
}
KNOWN_RANKS = {
    name: rank
    for rank, names in zip(RANK_ORDER, _RANK_NAMES, strict=True)
    for name in (rank.lower(), *names.split())
}
KNOWN_SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in (suit, *names.split())}


class Card(NamedTuple):
    """A known rank or suit has its usual symbol; any other is as the program spells it."""

    rank: str
    suit: str

    def __str__(self) -> str:
        return self.rank + self.suit if self.suit in _SUIT_NAMES else f"{self.rank}/{self.suit}"


Cards = tuple[Card, ...]


def is_whole(cards: Sequence[Card]) -> bool:
    ranks, suits = {card.rank for card in cards}, {card.suit for card in cards}
    return (len(cards), len(set(cards)), len(ranks), len(suits)) == (DECK, DECK, RANKS, SUITS)


def is_regular(cards: Sequence[Card]) -> bool:
    """Suit by suit, or rank by rank, or with either going round in a cycle."""
    for step, part in ((1, 0), (1, 1), (RANKS, 0), (SUITS, 1)):
        alike = [a[part] == b[part] for a, b in zip(cards, cards[step:], strict=False)]
        if sum(alike) >= 0.7 * len(alike):
            return True
    return False


def listed(cards: Sequence[Card], most: int = RANKS) -> str:
    more = f" and {len(cards) - most} more" if len(cards) > most else ""
    return " ".join(map(str, cards[:most])) + more
