"""Finding a game's listings of the deck, whole or faulty, and the cards that follow them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

from grader.api import (
    Break,
    Spots,
    blocks_of,
    break_at,
    breaks_in,
    cards_of,
    is_regular,
    is_whole_deck,
    words_in,
)

from .model import DECK_SIZE, LARGEST_HAND, PLAYERS

_FEW = 4  # cards, which a line may just mention
_SHORT, _LONG = 24, 65  # the lengths of a faulty deck that could not be hands


def split_decks(spots: Spots, size_row: int, most: int = DECK_SIZE) -> tuple[list[Spots], Spots]:
    """Up to `most` decks, and the cards after them. No hand is above the question for the size."""
    decks, spots = _side_by_side(spots)
    while len(decks) < most and (span := _next_deck(spots, decks, size_row)):
        decks.append(spots[span[0] : span[1]])
        spots = spots[span[1] :]
    return decks, _one_game([spot for spot in spots if spot.row >= size_row], decks)


def _side_by_side(spots: Spots) -> tuple[list[Spots], Spots]:
    left, right = (spots[side : 2 * DECK_SIZE : 2] for side in (0, 1))
    paired = len(right) == DECK_SIZE and all(a.row == b.row for a, b in zip(left, right))  # noqa: B905
    if paired and break_at(spots, DECK_SIZE) < Break.BLANK and is_whole_deck(cards_of(left)):
        return [left, right], spots[2 * DECK_SIZE :]
    return [], spots


def _next_deck(spots: Spots, earlier: Sequence[Spots], size_row: int) -> tuple[int, int] | None:
    starts = list(_starts(spots, earlier)) if spots else []
    expected = len(earlier[0]) if earlier else DECK_SIZE
    ending = [
        at for at in starts if at == starts[-1] or break_at(spots, at + DECK_SIZE) > Break.LINE
    ]
    if whole := [at for at in ending if is_whole_deck(cards_of(spots[at : at + DECK_SIZE]))]:
        start = max(whole, key=lambda at: break_at(spots, at + DECK_SIZE))
        end = start + DECK_SIZE
        # The next list may begin with the one card that this lacks; or a loop ran one too far.
        others = [at for at in (end - 1, end + 1) if break_at(spots, at) >= Break.BLANK]
        if others and (break_at(spots, end) < Break.BLANK or start + expected in others):
            end = start + expected if start + expected in others else others[0]
        early = spots[start].row < size_row
        return (start, end) if early or _is_like_a_deck(spots[start:end], earlier) else None
    if not starts or len(earlier) > 1:
        return None
    listing = _faulty_listing(spots[starts[-1] :], earlier)
    if above := [spot for spot in spots[starts[-1] :] if spot.row < size_row]:
        in_pieces = earlier and len(above) <= len(earlier[0])  # garbage looks like a heading
        listing = above if in_pieces else listing[: len(above)]
        is_deck = len(listing) > _FEW
    elif earlier:
        alike = breaks_in(listing[:LARGEST_HAND]) == breaks_in(earlier[0][:LARGEST_HAND])
        is_deck = alike and len(listing) >= min(_SHORT, len(earlier[0]))
    else:
        regular = len(listing) >= LARGEST_HAND - 1 and is_regular(cards_of(listing))
        is_deck = regular or len(listing) >= DECK_SIZE - LARGEST_HAND
    return (starts[-1], starts[-1] + len(listing)) if is_deck else None


def _starts(spots: Spots, earlier: Sequence[Spots]) -> Iterator[int]:
    """The first card, and that after each line such as `Swapping 2♣ and K♥`."""
    yield 0
    if spots[0].words:
        known = {"", *(spot.words for deck in earlier[:1] for spot in deck)}
        blocks = blocks_of(spots)
        for block, end in zip(blocks, accumulate(map(len, blocks)), strict=True):
            if len(block) > _FEW or block[0].words in known or (end > _FEW and not earlier):
                break
            yield end


def _is_like_a_deck(listing: Spots, earlier: Sequence[Spots]) -> bool:
    """Four full hands are a whole deck too, but they have headings that the first deck lacks."""
    if len(earlier) > 1:
        return breaks_in(listing) == breaks_in(earlier[1])
    if breaks_in(listing).count(Break.HEADING) < PLAYERS - 1 or is_regular(cards_of(listing)):
        return True
    return bool(earlier) and _headings(listing) <= _headings(earlier[0])


def _headings(listing: Spots) -> set[str]:
    return {word for spot in listing[1:] for word in words_in(spot.gap)}


def _faulty_listing(spots: Spots, earlier: Sequence[Spots]) -> Spots:
    """A block, and those that carry it on: as a deck's next suit does, or its next page."""
    for least in (Break.HEADING, Break.BLANK):
        first, *blocks = blocks_of(spots, least) or [()]
        if len(first) <= _LONG:
            break
    else:
        return spots[: len(earlier[0]) if earlier else DECK_SIZE]
    listing = list(first)
    for block in blocks:
        if earlier:
            same = len(listing) < len(earlier[0]) and earlier[0][len(listing)].before >= least
            fits = same or len(block) > LARGEST_HAND or block[0].words in _own_lines(earlier[0])
        else:
            new = set(cards_of(block)) - set(cards_of(listing))
            fits = is_regular(cards_of(block)) and 2 * len(new) > len(block)
        if not fits or len(listing) + len(block) > (len(earlier[0]) if earlier else DECK_SIZE + 1):
            break
        listing += block
    return listing


def _own_lines(deck: Spots) -> set[str]:
    """Where some cards have a note, such as `face card`, the words on the deck's lines."""
    words = {spot.words for spot in deck[1:]}
    return words if len(words) > 1 else set()


def _one_game(spots: Spots, decks: Sequence[Spots]) -> Spots:
    """A deck that is shown again after the hands, under the same title, starts a second game."""
    for at in range(1, len(spots) - DECK_SIZE + 2):
        for deck in decks if spots[at].before is Break.HEADING else ():
            again = spots[at : at + len(deck)]
            same = cards_of(again) == cards_of(deck) and breaks_in(again) == breaks_in(deck)
            if same and _title(again) == _title(deck):
                return spots[:at]
    return spots


def _title(listing: Spots) -> list[list[str]]:
    return [*filter(None, map(words_in, listing[0].gap.split("\n")))][-1:]
