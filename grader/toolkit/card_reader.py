"""Reading all the cards of a game, each with what separates it from the card before.

reader = CardReader()
reader.study(game.lines)
lists = [cards_of(block) for block in blocks_of(reader.read(game.lines).spots)]
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from grader.toolkit.card_drawings import spell_out_suits, unwrap_cards, write_out_drawings
from grader.toolkit.card_notation import Notation, learn_notation
from grader.toolkit.cards import DECK, FoundCard, find_cards
from grader.toolkit.numbers import words_in

__all__ = [
    "Break",
    "CardReader",
    "Page",
    "Spot",
    "Spots",
    "blocks_of",
    "break_at",
    "breaks_in",
    "cards_of",
]

_JOINERS = ("a", "an", "and")
_MOST_LINES = 3000  # more is a flood


class Break(IntEnum):
    NONE = 0
    LINE = 1
    BLANK = 2
    HEADING = 3


class Spot(NamedTuple):
    """A card on the screen."""

    card: str
    row: int
    gap: str  # the text since the card before
    before: Break
    words: str  # the others on its line


Spots = Sequence[Spot]


class Page(NamedTuple):
    spots: Spots
    rest: str  # the text after the last card


class CardReader:
    """Reads one program's output, and learns its notation on the way.

    `rewrite` may change the lines before they are read, if it keeps each on its row.
    """

    def __init__(self, rewrite: Callable[[list[str]], list[str]] = list) -> None:
        self.notation: Notation | None = None
        self._rewrite = rewrite
        self._settled = False
        self._studied: set[str] = set()

    def study(self, lines: Sequence[str]) -> None:
        """An ordered deck alone may be read in several ways, so go on until more was seen."""
        if not self._settled and (text := "\n".join(self._rows(lines))) not in self._studied:
            self._studied.add(text)
            self.notation = learn_notation(text, self.notation)
            if self.notation and self.notation.is_complete:
                self._settled = len(self.notation.find(text)) > 1.5 * len(DECK)

    def read(self, lines: Sequence[str], loose: bool = False) -> Page:
        """A `loose` reading allows for a second notation, rows of one suit, and wrapped lines."""
        if self.notation and not loose:
            text = "\n".join(rows := self._rows(lines))
            return _page(text, rows, self.notation.find(text))
        notation = self.notation and self.notation.widened
        rows = self._rows(spell_out_suits(lines[:_MOST_LINES], notation) if loose else lines)
        rows = unwrap_cards(rows, notation) if notation else rows
        found: list[FoundCard] = []
        for line, at in zip(rows, accumulate((len(row) + 1 for row in rows), initial=0)):  # noqa: B905
            cards = max(notation.find(line) if notation else (), find_cards(line), key=len)
            found += [FoundCard(card, at + start, at + end) for card, start, end in cards]
        return _page("\n".join(rows), rows, found)

    def read_fully(self, lines: Sequence[str], due: int | None = None) -> Page:
        """The reading that leaves no cards out. One that finds the `due` number is enough."""
        plain = self.read(lines)
        if len(plain.spots) == due:
            return plain
        loose = self.read(lines, loose=True)
        return loose if len(loose.spots) > len(plain.spots) else plain

    def _rows(self, lines: Sequence[str]) -> list[str]:
        return self._rewrite(write_out_drawings(lines[:_MOST_LINES]))


def cards_of(spots: Spots) -> tuple[str, ...]:
    return tuple([spot.card for spot in spots])


def breaks_in(spots: Spots) -> list[Break]:
    return [spot.before for spot in spots[1:]]


def break_at(spots: Spots, index: int) -> Break:
    """What comes before this card. The end is as good as a heading."""
    return spots[index].before if index < len(spots) else Break.HEADING


def blocks_of(spots: Spots, least: Break = Break.HEADING) -> list[Spots]:
    """The cards, cut at each break that is at least so plain."""
    starts = [at for at, spot in enumerate(spots) if spot.before >= least or not at]
    return [spots[start:end] for start, end in pairwise([*starts, len(spots)])]


@lru_cache(maxsize=4096)
def _words_of(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words_in(text)))


def _page(text: str, rows: Sequence[str], found: Sequence[FoundCard]) -> Page:
    ends = [0, *(each.end for each in found)]
    gaps = [text[end : each.start] for end, each in zip(ends, found, strict=False)]
    usual = _usual_words(tuple(gaps[1 : len(DECK)]))
    starts = list(accumulate(len(row) + 1 for row in rows))
    spots: list[Spot] = []
    for row, on_row in groupby([bisect(starts, each.start) for each in found]):
        first = len(spots)
        last = first + len(list(on_row))
        around = [gaps[first].rpartition("\n")[2], *gaps[first + 1 : last]]
        words = _own_words(" ".join([*around, text[ends[last] : starts[row]]]), usual)
        for at in range(first, last):
            spots.append(Spot(found[at].card, row, gaps[at], _break(gaps[at], usual), words))
        if words and first and last - first <= 2 and words != spots[first - 1].words:
            spots[first] = spots[first]._replace(before=Break.HEADING)  # `K♥ is on top`
    return Page(spots, text[ends[-1] :])


@lru_cache(maxsize=64)
def _usual_words(gaps: tuple[str, ...]) -> frozenset[str]:
    """Those that stand beside many cards of the first deck, such as `the` and `Card`."""
    words = Counter(word for gap in gaps for word in _words_of(gap))
    return frozenset([*_JOINERS, *(word for word, n in words.items() if n > len(DECK) // 3)])


@lru_cache(maxsize=4096)
def _own_words(text: str, usual: frozenset[str]) -> str:
    return " ".join(word for word in _words_of(text) if word not in usual)


@lru_cache(maxsize=4096)
def _break(gap: str, usual: frozenset[str]) -> Break:
    if len(set(_words_of(gap)) - usual) > gap.startswith(","):  # after a comma, one word only joins
        return Break.HEADING
    return Break(min(gap.count("\n"), Break.BLANK))
