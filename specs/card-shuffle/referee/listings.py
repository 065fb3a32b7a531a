"""Telling a game's decks from its hands, and both from cards that are only mentioned."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence

from .cards import DECK, RANKS, Card, is_whole
from .reading import WORD, Break, Spot, Spots, break_at, breaks_in, cards_of

_SHORTEST, _USUAL, _LONGEST = 24, 40, 65  # what a faulty deck may have
_MOST_EXAMPLES = 4


def without_examples(games: Sequence[Spots], *, anywhere: bool = True) -> list[Spots]:
    """Drop cards that are part of the wording, as in `HANDS AS DEALT` or `TC is the ten of clubs`.

    Such a line names the same few cards in every game, and the first deck is whole without it.
    Unless `anywhere` is set, only those before the end of that deck are dropped.
    """
    named: dict[str, set[Card]] = defaultdict(set)
    for spots in games:
        for spot in spots:
            named[spot.frame].add(spot.card)
    fixed = {frame for frame, cards in named.items() if frame and len(cards) <= _MOST_EXAMPLES}
    early = set()
    for spots in games:
        opening = [spot for spot in spots if spot.frame not in fixed][:DECK]
        above = [s for s in spots if s.frame in fixed and (not opening or s.row < opening[-1].row)]
        spare = set(cards_of(opening)) if len(above) < _SHORTEST else set()
        fixed -= {spot.frame for spot in above if spot.card not in spare}
        early |= {spot.frame for spot in above}
    fixed &= fixed if anywhere else early
    return [without(spots, lambda spot: spot.frame in fixed) for spots in games]


def without(spots: Spots, aside: Callable[[Spot], bool]) -> list[Spot]:
    """The other cards. One that is left out is a heading to the next."""
    return [
        spot._replace(before=Break.HEADING) if index and aside(spots[index - 1]) else spot
        for index, spot in enumerate(spots)
        if not aside(spot)
    ]


def split_decks(spots: Spots, size_row: int, most: int = DECK) -> tuple[list[Spots], Spots]:
    """Up to `most` listings of the deck, and the cards that follow them.

    Cards above the question for the size are no hands, however little they look like a deck.
    """
    decks, rest = _plain_decks(spots, most)
    if decks and decks[0][0].row < size_row < decks[0][-1].row:
        above = sum(spot.row < size_row for spot in spots)
        decks, rest = ([spots[:above]], spots[above:]) if above > RANKS else (decks, rest)
    early = [spot for spot in rest if spot.row < size_row]
    if len(decks) == 1 < most and len(early) > _MOST_EXAMPLES:
        return [*decks, early], rest[len(early) :]
    if len(decks) == 2 and early and not is_whole(cards_of(decks[1])):
        return [decks[0], [*decks[1], *early]], rest[len(early) :]
    if len(decks) == 1 < most and len(first := decks[0]) < DECK and first[-1].row < size_row:
        half, breaks = len(first) // 2, breaks_in(first)
        if breaks.count(Break.HEADING) == 1 and breaks[half - 1] is Break.HEADING:
            return [first[:half], first[half:]], rest
    return decks, rest


def _plain_decks(spots: Spots, most: int) -> tuple[list[Spots], Spots]:
    columns = [spots[side : 2 * DECK : 2] for side in (0, 1)]
    side_by_side = all(a.row == b.row for a, b in zip(*columns, strict=False))
    if side_by_side and is_whole(cards_of(columns[0])) and len(columns[1]) == DECK:
        return columns, spots[2 * DECK :]
    decks: list[Spots] = []
    while len(decks) < most and len(spots) >= _SHORTEST:
        start = _after_remarks(spots, decks[0]) if len(decks) == 1 else 0
        deck = spots[start : start + _length(spots[start:], len(decks[0]) if decks else DECK)]
        if not deck or not _is_deck(deck, decks):
            break
        decks.append(deck)
        spots = spots[start + len(deck) :]
    return decks, spots


def _length(spots: Spots, expected: int) -> int:
    """A listing ends at the plainest break near its expected end."""
    ends = range(min(_USUAL, expected), min(len(spots), _LONGEST) + 1)
    if whole := is_whole(cards_of(spots[:DECK])):
        ends = range(DECK - 1, min(len(spots), DECK + 1) + 1)
        if len(spots) > DECK + _SHORTEST and is_whole(cards_of(spots[DECK : 2 * DECK])):
            return DECK
    elif all(break_at(spots, end) < Break.BLANK for end in ends):
        ends = range(_SHORTEST, min(len(spots), _LONGEST) + 1)
    # Small hands put breaks everywhere, so a faulty listing ends at the first that is new to it.
    inner = Break.HEADING if whole else max(breaks_in(spots[: ends.start]), default=Break.NONE)

    def plainness(end: int) -> tuple[Break, bool, int]:
        return break_at(spots, end), end == expected and break_at(spots, end) <= inner, -end

    return max(ends, key=plainness, default=0)


def _after_remarks(spots: Spots, first: Spots) -> int:
    """Skip lines such as `Swapping 2♣ and K♥`, if a whole deck follows them."""
    usual = {spot.frame for spot in first}
    for start, spot in enumerate(spots):
        ends_well = break_at(spots, start + DECK) > Break.NONE
        if spot.before and ends_well and is_whole(cards_of(spots[start : start + DECK])):
            inside = {each.frame for each in spots[start + 1 : start + DECK]}
            if spot.frame in inside | usual or spots[start + 1].row == spot.row:
                return start
        if not spot.frame or spot.frame in usual:
            break
    return 0


def _is_deck(listing: Spots, earlier: Sequence[Spots]) -> bool:
    """Hands have more headings than a deck. After a further shuffle, it looks as it did before."""
    whole = is_whole(cards_of(listing))
    own, *others = map(breaks_in, (listing, *earlier))
    if len(earlier) > 1:
        return whole and own == others[1]
    if whole or not earlier or own.count(Break.HEADING) <= others[0].count(Break.HEADING):
        return True
    return _labels(listing) <= _labels(earlier[0])  # such as `face card`


def _labels(listing: Spots) -> set[str]:
    return {word for spot in listing[1:] for word in WORD.findall(spot.gap)}
