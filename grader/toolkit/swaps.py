"""Experiments that show how a shuffle falls short. `show` is the one given to `learn_stack`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from grader.toolkit.decks import Show, Stack
from grader.toolkit.shuffles import RandomPairs
from grader.world.world import Draw

__all__ = ["all_are_swaps", "is_one_short", "same_swap_cancels", "twin_draws"]


def all_are_swaps(stack: Stack[Any], show: Show) -> bool:
    """Whether the first and the last two draws both move cards, and so count as swaps."""
    shuffle, size = stack.shuffle, len(stack.cards)
    if not isinstance(shuffle, RandomPairs) or shuffle.at_end or shuffle.encoding != "a draw each":
        return False
    draws, other = shuffle.draws(range(size)), size // 3
    draws[2 * shuffle.swaps - 2 : 2 * shuffle.swaps] = (stack.places[0], size), (other, size)
    return not shuffle.skipped and _cards(show, draws)[:1] == (stack.cards[other],)


def same_swap_cancels(swaps: int, show: Show) -> bool:
    """Whether a deck that cannot be stacked may still take both positions of a swap from one draw.

    Any draw, made an even number of times, then undoes itself.
    """
    return swaps % 2 == 1 or len({_cards(show, [(k, 52)] * 2 * swaps) for k in (1, 17, 50)}) == 1


def is_one_short(stack: Stack[Any], show: Show) -> bool:
    """Whether one position of a swap is never the last. It is sound to step over the other one."""
    shuffle, size = stack.shuffle, len(stack.cards)
    if not isinstance(shuffle, RandomPairs) or "short" not in shuffle.encoding:
        return False
    other, last = stack.places[0] if stack.from_front else size // 3, size - 2
    swap = [(last, size - 1), (other, size)][:: 1 if shuffle.encoding == "first is short" else -1]
    draws = [*swap, *((size // 2 + 4, n) for _, n in swap), *shuffle.draws(range(size))[4:]]
    due = [stack.cards[{last: other, other: last}.get(place, place)] for place in stack.places]
    shown = _cards(show, draws)[:4]
    return bool(shown) and all(
        card in (None, right) for card, right in zip(shown, due, strict=False)
    )


def twin_draws(stack: Stack[Any]) -> list[Draw]:
    """Draws that deal one card twice if the program can do so; none if it plainly cannot."""
    if stack.shuffle.as_dealt:  # the same draws over and over, which a sound program passes by
        return stack.draws(stack.cards[:1]) * 4
    card, times = Counter(stack.cards).most_common(1)[0]
    numbered = Stack(stack.shuffle, tuple(range(len(stack.cards))), stack.places)
    twins = [position for position, other in enumerate(stack.cards) if other == card]
    return numbered.draws(twins[:2]) if times > 1 else []


def _cards(show: Show, draws: Sequence[Draw]) -> tuple[Hashable, ...]:
    shown = show(draws)
    return tuple(shown.cards) if shown else ()
