"""Cards that are shown among the hands but are no hand: a best card, a pair, the undealt stock."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from .cards import DECK, PLAYERS
from .reading import WORD, Break, Spot, Spots, break_at, cards_of

Aside = Callable[[Spot], bool]
Games = Sequence[tuple[int, Spots]]  # the hand size, and the cards after the decks


def asides(games: Games) -> Iterator[Aside]:
    """Guesses at which cards are remarks, to be tried in turn.

    A line such as `Highest card: K♥` has as many cards at any size. One such as `Pair: 9♣ 9♦` has
    more in one game than in another of the same size.
    """
    counts = [(size, Counter(spot.frame for spot in spots)) for size, spots in games]
    frames = {frame for _, count in counts for frame in count if frame}
    sizes = {size for size, _ in counts}
    steady = {f for f in frames if len({count[f] for _, count in counts}) == 1}
    chancy = {f for f in frames if len({(size, count[f]) for size, count in counts}) > len(sizes)}
    for lines in filter(None, (steady, chancy, chancy and steady and chancy | steady)):
        yield _on(lines)
    if labels := _lone_labels(games):
        yield lambda spot: _label(spot) in labels


def _on(frames: set[str]) -> Aside:
    return lambda spot: spot.frame in frames


def _label(spot: Spot) -> str:
    return " ".join(WORD.findall(spot.gap.rpartition("\n")[2]))


def _lone_labels(games: Games) -> set[str]:
    """Words before a single card, a few times a game, as in `K♥ 4♣ 2♦ (high card K♥)`."""
    labels, others = set[str](), {""}
    for _, spots in games:
        times = Counter(map(_label, spots))
        labels |= set(times)
        others |= {label for label, n in times.items() if n > 2 * PLAYERS}
        others |= {_label(s) for at, s in enumerate(spots, 1) if break_at(spots, at) < Break.BLANK}
    return labels - others


def without_stock(spots: Spots, size: int, decks: Sequence[Spots]) -> Spots:
    """Leave out each listing of the cards that were not dealt.

    It has all the cards that the hands lack, or after a faulty deal, the end of the shuffled deck.
    """
    cards, left = cards_of(spots), DECK - PLAYERS * size
    different = len(set(cards))
    if not 0 < left <= different:
        return spots
    edges = {0, len(spots), *(at for at, spot in enumerate(spots) if spot.before >= Break.BLANK)}
    listings = {at: cards[at : at + left] for at in sorted(edges) if at + left in edges}
    bottom = cards_of(decks[-1][-left:]) if decks else ()
    for stock in reversed(listings.values()):
        starts = [at for at, listing in listings.items() if listing == stock]
        places = {at for start in starts for at in range(start, start + left)}
        others = [spot for at, spot in enumerate(spots) if at not in places]
        apart = different == DECK and len(set(stock)) == left
        if stock == bottom or (apart and set(stock).isdisjoint(cards_of(others))):
            return others
    return spots
