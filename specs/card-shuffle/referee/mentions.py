"""Cards that are shown among the hands but are no hand: a best card, a pair, the undealt stock."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from grader.api import Break, Spots, blocks_of, words_in

from .model import LARGEST_HAND, PLAYERS

Without = Callable[[Spots], Spots]


def ways_to_leave_out(games: Sequence[tuple[int, Spots]]) -> Iterator[Without]:
    """Guesses at which cards are only mentioned. A game is a size and its later cards.

    Hands grow with the size. `Highest card: K♥` has as many cards at any size, the stock has ever
    fewer, and `Pair: 9♣ 9♦` has more in one game than in another of the same size.
    """
    yield lambda spots: spots
    counts: list[tuple[int, Counter[str]]] = []
    long = (
        {_heading(block) for block in blocks_of(games[0][1]) if len(block) > LARGEST_HAND}
        if games
        else ()
    )
    for size, spots in sorted(games, key=lambda game: game[0]):
        counts.append((size, Counter()))
        for block in blocks_of(spots):
            counts[-1][1][_heading(block)] += len(block)
    steady, stock, chancy = set[str](), set[str](), set[str]()
    for heading in {heading for _, count in counts for heading in count}:
        found = {(size, count[heading]) for size, count in counts}
        first, last = counts[0][1][heading], counts[-1][1][heading]
        if len(found) > len({size for size, _ in found}):
            chancy.add(heading)
        elif first > last or (first == last and heading in long):
            stock.add(heading)
        elif first == last <= 2 * PLAYERS:
            steady.add(heading)
    kinds = [kind for kind in (stock, steady, chancy) if kind]
    for number in range(1, len(kinds) + 1):
        for chosen in combinations(kinds, number):
            yield _without(set().union(*chosen))


def _without(headings: set[str]) -> Without:
    return lambda spots: [
        spot for block in blocks_of(spots) if _heading(block) not in headings for spot in block
    ]


def _heading(block: Spots) -> str:
    first = block[0]
    return _last_words(first.gap, first.words) if first.before is Break.HEADING else ""


@lru_cache(maxsize=1024)
def _last_words(gap: str, words: str) -> str:
    """Those before the card on its line, else those after it, else the lines just above."""
    *above, own = gap.split("\n")
    if words:
        return " ".join(words_in(own)) or words
    return " ".join(words_in(" ".join(above[1:][-3:])))
