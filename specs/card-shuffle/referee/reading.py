"""From a game's lines to its cards, each with what separates it from the card before."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from .cards import DECK, KNOWN_RANKS, KNOWN_SUITS, Card, Cards
from .drawings import written
from .hints import Hints
from .notation import EDGE, Found, Notation, any_of, learn_notation

WORD = re.compile(r"[^\W\d_]+")
_RANK, _SUIT = f"(?i:{any_of(KNOWN_RANKS)})", f"(?i:{any_of(KNOWN_SUITS)})"
_ANY_CARD = re.compile(rf"{EDGE}({_RANK})(?: +(?i:of) +|[ -]?)({_SUIT}){EDGE}")
_LABEL = rf"(?<!\w)({_SUIT}){EDGE}(?: \(\d+\))?"  # `Spades (3)`
_RANKS = rf"((?:(?:{_RANK}|(?:10|[2-9TJQKA])+){EDGE}(?!\. +\w)[ ,]*)+)"  # not `29. 3C`
_SUIT_ROW = re.compile(rf"{_LABEL}[ :|=>.(\[-]*{_RANKS}")
_SUIT_HEADING = re.compile(rf"\W*?{_LABEL}\W*")
_ONLY_RANKS = re.compile(rf"[ *•-]*((?:{_RANK}{EDGE}[ ,]*)+)")
_JOINERS = ("a", "an", "and")

_REMEMBERED = 2048  # every game has much the same text between its cards


class Break(IntEnum):
    NONE = 0
    LINE = 1
    BLANK = 2
    HEADING = 3


class Spot(NamedTuple):
    card: Card
    row: int
    gap: str  # the text since the card before
    before: Break
    frame: str  # its line, without the cards and the numbers


Spots = Sequence[Spot]


@dataclass(frozen=True)
class Page:
    """A game's output, read."""

    spots: Spots
    rest: str  # the text after the last card


class Reader:
    """Reads one program's output, and learns its notation on the way."""

    def __init__(self, hints: Hints) -> None:
        self.notation: Notation | None = None
        self._hints = hints
        self._settled = False
        self._studied: set[str] = set()

    def text(self, lines: Sequence[str]) -> str:
        rows = written(lines, self._hints.cards)
        return "\n".join("" if self._hints.ignores(row) else row for row in rows)

    def study(self, lines: Sequence[str]) -> None:
        """An ordered deck alone may be read in several ways, so go on until more was seen."""
        if not self._settled and (text := self.text(lines)) not in self._studied:
            self._studied.add(text)
            self.notation = learn_notation(text, self.notation)
            if self.notation and self.notation.is_complete:
                self._settled = len(self.notation.find(text)) > 1.5 * DECK

    def count(self, lines: Sequence[str]) -> int:
        return len(self.notation.find(self.text(lines))) if self.notation else 0

    def read(self, lines: Sequence[str], *, loosely: bool = False) -> Page:
        """`loosely` also reads a second notation, and rows such as `Spades: A K 7`."""
        text = self.text([*_with_suits(lines)] if loosely else lines)
        found = self.notation.find(text) if self.notation else []
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        by_row: dict[int, list[Found]] = {}
        for each in found:
            by_row.setdefault(bisect(starts, each[0]) - 1, []).append(each)
        for row in range(len(starts) - 1) if loosely else ():
            span = text, starts[row], starts[row + 1] - 1
            by_row[row] = max(by_row.get(row, []), [*_known(*span)], [*_by_suit(*span)], key=len)
        return _page(text, starts, by_row)


def cards_of(spots: Spots) -> Cards:
    return tuple([spot.card for spot in spots])


def break_at(spots: Spots, index: int) -> Break:
    """What comes before this card. The end is as good as a heading."""
    return spots[index].before if index < len(spots) else Break.HEADING


def breaks_in(spots: Spots) -> list[Break]:
    return [spot.before for spot in spots[1:]]


def _with_suits(lines: Sequence[str]) -> Iterator[str]:
    """Ranks that are listed under the name of their suit become rows such as `Spades A K 7`."""
    suit = ""
    for line in lines:
        if suit and (ranks := _ONLY_RANKS.fullmatch(line)):
            yield f"{suit} {ranks[1]}"
        else:
            suit = heading[1] if (heading := _SUIT_HEADING.fullmatch(line)) else ""
            yield line


def _known(text: str, start: int, end: int) -> Iterator[Found]:
    for found in _ANY_CARD.finditer(text, start, end):
        yield *found.span(), Card(KNOWN_RANKS[found[1].lower()], KNOWN_SUITS[found[2].lower()])


def _by_suit(text: str, start: int, end: int) -> Iterator[Found]:
    for row in _SUIT_ROW.finditer(text, start, end):
        at = row.start()
        for rank in re.compile(_RANK).finditer(text, *row.span(2)):
            yield at, rank.end(), Card(KNOWN_RANKS[rank[0].lower()], KNOWN_SUITS[row[1].lower()])
            at = rank.end()


def _page(text: str, starts: list[int], by_row: dict[int, list[Found]]) -> Page:
    read, end = [], 0
    for row in sorted(by_row):
        around, at = [], starts[row]
        for start, stop, _ in by_row[row]:
            around.append(text[at:start])
            at = stop
        frame = " ".join(_words(" ".join([*around, text[at : starts[row + 1]]])))
        for start, stop, card in by_row[row]:
            read.append((card, row, text[end:start], frame))
            end = stop
    words = Counter(word for _, _, gap, _ in read[1:DECK] for word in _words(gap))
    usual = frozenset([*_JOINERS, *(w for w, n in words.items() if n > DECK // 3)])  # `the`, `Card`
    spots = [Spot(card, row, gap, _break(gap, usual), frame) for card, row, gap, frame in read]
    return Page(spots, text[end:])


@lru_cache(maxsize=_REMEMBERED)
def _words(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(WORD.findall(text)))


@lru_cache(maxsize=_REMEMBERED)
def _break(gap: str, usual: frozenset[str]) -> Break:
    if len(set(_words(gap)) - usual) > gap.startswith(","):  # after a comma, one word only joins
        return Break.HEADING
    return Break(min(gap.count("\n"), Break.BLANK))
