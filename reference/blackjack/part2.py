"""Part 2: shuffle the deck, then list it."""

import random

from part1 import list_cards, new_deck

SWAPS = 200


def shuffled_deck() -> list[int]:
    """A new deck, after 200 swaps of two random positions. Python seeds `random` itself."""
    deck = new_deck()
    for _ in range(SWAPS):
        first = random.randrange(len(deck))
        second = random.randrange(len(deck))
        deck[first], deck[second] = deck[second], deck[first]
    return deck


if __name__ == "__main__":
    list_cards(shuffled_deck())
