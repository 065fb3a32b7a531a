# Course: CSC 306 Introduction to Programming with C++
# Name: Reference solution
# Lab #8: Shuffle a deck of cards, deal four hands and sort them.
"""Shows a deck before and after a shuffle, then four hands before and after sorting."""

import random
from dataclasses import dataclass
from enum import IntEnum

PLAYERS = 4
LARGEST_HAND = 13


class Suit(IntEnum):
    CLUBS = 1
    DIAMONDS = 2
    HEARTS = 3
    SPADES = 4


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14


@dataclass(frozen=True, order=True)
class Card:
    """A playing card. Cards compare by suit first, and then by rank."""

    suit: Suit
    rank: Rank

    def __str__(self) -> str:
        """The card's name, such as `Ace of Spades`."""
        return f"{self.rank.name.title()} of {self.suit.name.title()}"


def new_deck() -> list[Card]:
    """All 52 cards, in order."""
    return [Card(suit, rank) for suit in Suit for rank in Rank]


def shuffle(deck: list[Card]) -> None:
    """Swap each card with a random one from there to the end. Python seeds `random` itself."""
    for position in range(len(deck)):
        other = random.randrange(position, len(deck))
        deck[position], deck[other] = deck[other], deck[position]


def show(title: str, cards: list[Card]) -> None:
    """Print a title, and under it the cards, one a line."""
    print(title)
    for card in cards:
        print(f"  {card}")
    print()


def ask_hand_size() -> int:
    """Ask until the answer is a number of cards that a hand can hold."""
    while True:
        answer = input(f"How many cards in each hand (1-{LARGEST_HAND})? ").strip()
        if answer.isdecimal() and 1 <= int(answer) <= LARGEST_HAND:
            return int(answer)


def deal(deck: list[Card], size: int) -> list[list[Card]]:
    """Take a hand for each player off the deck, so that no card is dealt twice."""
    return [[deck.pop(0) for _ in range(size)] for _ in range(PLAYERS)]


def main() -> None:
    deck = new_deck()
    show("The deck in order:", deck)
    shuffle(deck)
    show("The shuffled deck:", deck)

    hands = deal(deck, ask_hand_size())
    for player, hand in enumerate(hands, start=1):
        show(f"Player {player}:", hand)
    for player, hand in enumerate(hands, start=1):
        show(f"Player {player}, sorted:", sorted(hand))


if __name__ == "__main__":
    main()
