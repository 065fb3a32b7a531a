"""The lab as the handout describes it, and the words in which reports speak of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import chain, pairwise

from grader.api import DECK, rank_of

DECK_SIZE, PLAYERS, LARGEST_HAND = len(DECK), 4, 13
SIZES = range(1, LARGEST_HAND + 1)

Cards = tuple[str, ...]


def follow_some_ladder(hands: Sequence[Cards]) -> bool:
    """Whether any order of the ranks at all fits every hand."""
    ladder: TopologicalSorter[str] = TopologicalSorter()
    for low, high in chain.from_iterable(pairwise(map(rank_of, hand)) for hand in hands):
        ladder.add(high, *{low} - {high})
    try:
        ladder.prepare()
    except CycleError:
        return False
    return True


def listed(cards: Iterable[str], most: int = LARGEST_HAND) -> str:
    names = list(cards)
    return " ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def nth(index: int) -> str:
    """Programs number their players from 0, from 1 or not at all, so reports count in words."""
    words = ("first", "second", "third", "fourth", "fifth")
    return words[index] if index < len(words) else f"{index + 1}th"
