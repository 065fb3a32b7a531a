"""Part 2: shuffle the deck, then list it."""

import random

from handout import OPENING_QUESTION, SHUFFLE, SWAPS
from part1 import list_cards, new_deck


def ask_for_seed() -> None:
    """Python seeds `random` from the system, unless the handout has the user type a number."""
    if OPENING_QUESTION:
        answer = input(OPENING_QUESTION["prompt"])
        if any(character.isdigit() for character in answer):
            random.seed(answer)


def shuffled_deck() -> list[int]:
    """A new deck, shuffled as the handout says: by default, 200 swaps of two random positions."""
    deck = new_deck()
    size = len(deck)
    if SHUFFLE == "pairs":
        swaps = [(random.randrange(size), random.randrange(size)) for _ in range(SWAPS)]
    elif SHUFFLE == "each-position":
        swaps = [(position, random.randrange(size)) for position in range(size)]
    else:  # Fisher–Yates
        swaps = [(position, random.randrange(position, size)) for position in range(size - 1)]
    for first, second in swaps:
        deck[first], deck[second] = deck[second], deck[first]
    return deck


if __name__ == "__main__":
    ask_for_seed()
    list_cards(shuffled_deck())
