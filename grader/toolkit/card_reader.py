"""Reading all the cards of a game, each with what separates it from the card before.

reader = CardReader()
reader.study(game.lines)
lists = [cards_of(block) for block in blocks_of(reader.read(game.lines).spots)]
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice, pairwise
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


class _Line(NamedTuple):
    cards: Sequence[str]
    gaps: Sequence[str]  # the text before each card, and after the last
    words: str  # all of that text


class CardReader:
    """Reads one program's output, and learns its notation on the way.

    `rewrite` may change the lines before they are read, if it keeps each on its row.
    """

    def __init__(self, rewrite: Callable[[list[str]], list[str]] = list) -> None:
        self.notation: Notation | None = None
        self._rewrite = rewrite
        self._settled = False
        self._studied: set[str] = set()
        self._spans_lines = False  # a card may, as in `Rank: 7` above `Suit: Clubs`
        self._known: dict[tuple[bool, str], _Line] = {}  # most lines come in many games

    def study(self, lines: Sequence[str]) -> None:
        """An ordered deck alone may be read in several ways, so go on until more was seen."""
        if not self._settled and (text := "\n".join(self._rows(lines))) not in self._studied:
            self._studied.add(text)
            self.notation = learn_notation(text, self.notation)
            self._known.clear()
            if self.notation:
                found = self.notation.find(text)
                self._spans_lines = any("\n" in text[start:end] for _, start, end in found)
                self._settled = self.notation.is_complete and len(found) > 1.5 * len(DECK)

    def read(self, lines: Sequence[str], loose: bool = False) -> Page:
        """A `loose` reading allows for a second notation, rows of one suit, and wrapped lines."""
        notation = self.notation.widened if self.notation and loose else self.notation
        rows = self._rows(spell_out_suits(lines[:_MOST_LINES], notation) if loose else lines)
        if notation and self._spans_lines:
            rows = _one_line_each(rows, notation)
        if notation and loose:
            rows = unwrap_cards(rows, notation)
        known = self._known
        for row in rows:
            if (loose, row) not in known:
                own = notation.find(row) if notation else []
                found = max(own, find_cards(row), key=len) if loose or not notation else own
                known[loose, row] = _line(row, found)
        return _page([known[loose, row] for row in rows])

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


def _one_line_each(rows: list[str], notation: Notation) -> list[str]:
    """A card of several lines moves to its first. A notation takes `\\v` for a line end."""
    text = "\n".join(rows)
    for _, start, end in notation.find(text)[::-1]:
        if ends := text.count("\n", start, end):
            card = text[start:end].replace("\n", "\v")
            text = text[:start] + card + "\n" * ends + text[end:]
    return text.split("\n")


def _line(row: str, found: Sequence[FoundCard]) -> _Line:
    cards, starts, ends = zip(*found, strict=True) if found else ((), (), ())
    gaps = [row[end:start] for end, start in zip((0, *ends), (*starts, None), strict=True)]
    return _Line(cards, gaps, " ".join(gaps))


def _page(lines: Sequence[_Line]) -> Page:
    opening = (gap for line in lines for gap in _beside_cards(line))
    usual = _usual_words(tuple(islice(opening, len(DECK))))
    spots: list[Spot] = []
    pending, last_words = "", ""
    for row, (cards, gaps, text) in enumerate(lines):
        if cards:
            words, gap = _own_words(text, usual), pending + gaps[0]
            # `K♥ is on top` has its heading after it.
            aside = words and spots and len(cards) <= 2 and words != last_words
            before = Break.HEADING if aside else _break(gap, usual)
            spots.append(Spot(cards[0], row, gap, before, words))
            for at in range(1, len(cards)):
                spots.append(Spot(cards[at], row, gaps[at], _break(gaps[at], usual), words))
            pending, last_words = "", words
        pending += gaps[-1] + "\n"
    return Page(spots, pending[:-1])


def _beside_cards(line: _Line) -> Sequence[str]:
    return (line.words,) if len(line.cards) == 1 else line.gaps[: len(line.cards)]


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
