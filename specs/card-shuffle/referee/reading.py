"""From a game's lines to its cards, each with what separates it from the card before."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from .cards import DECK, PLAYERS, Card, Cards
from .drawings import written
from .hints import Hints
from .notation import Found, Notation, learn_notation
from .variants import mixes_faces, unwrapped, usual_cards, with_faces, with_suits

WORD = re.compile(r"[^\W\d_]+")
_JOINERS = ("a", "an", "and")

_REMEMBERED = 2048  # every game has much the same text between its cards


class Break(IntEnum):
    NONE = 0
    LINE = 1
    BLANK = 2
    HEADING = 3


class Way(Enum):
    """How much a reading allows for."""

    PLAIN = auto()
    LOOSE = auto()  # a second notation, and rows such as `Spades: A K 7`
    UNWRAPPED = auto()  # cards that run on to the next line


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
        self._with_faces: Notation | None = None
        self._pages: dict[tuple[str, ...], Page] = {}  # as read in this notation
        self._hints = hints
        self._settled = False
        self._studied: set[str] = set()

    def text(self, lines: Sequence[str]) -> str:
        rows = written(lines, self._hints.cards)
        if self._hints.ignored:
            rows = ["" if self._hints.ignores(row) else row for row in rows]
        return "\n".join(rows)

    def study(self, lines: Sequence[str]) -> None:
        """An ordered deck alone may be read in several ways, so go on until more was seen."""
        if not self._settled and (text := self.text(lines)) not in self._studied:
            self._studied.add(text)
            self.notation, self._with_faces = learn_notation(text, self.notation), None
            self._pages.clear()
            if self.notation and self.notation.is_complete:
                self._settled = len(self.notation.find(text)) > 1.5 * DECK

    def read(self, lines: Sequence[str], way: Way = Way.PLAIN) -> Page:
        if self.notation is None:
            return Page((), self.text(lines))
        notation = self.notation
        if way is Way.LOOSE or mixes_faces(notation):
            notation = self._with_faces = self._with_faces or with_faces(notation)
        text = self.text([*with_suits(lines)] if way is Way.LOOSE else lines)
        rows = text.split("\n")
        if way is Way.UNWRAPPED:
            text = "\n".join(rows := unwrapped(rows, notation))
        starts = [0, *accumulate(len(line) + 1 for line in rows)]
        by_row: dict[int, list[Found]] = {}
        for each in notation.find(text):
            by_row.setdefault(bisect(starts, each[0]) - 1, []).append(each)
        for row, line in enumerate(rows) if way is Way.LOOSE else ():
            if len(usual := usual_cards(line)) > len(by_row.get(row, ())):
                by_row[row] = [(starts[row] + a, starts[row] + b, card) for a, b, card in usual]
        return _page(text, starts, by_row)

    def read_all(self, lines: Sequence[str]) -> Page:
        """The way that leaves no cards out, where there are no other games to choose it by."""
        if (key := tuple(lines)) not in self._pages:
            self._pages[key] = self._fullest(lines)
        return self._pages[key]

    def _fullest(self, lines: Sequence[str]) -> Page:
        plain = self.read(lines)
        taken = {spot.row for spot in plain.spots}
        rest = (line for row, line in enumerate(with_suits(lines)) if row not in taken)
        if len({card for line in rest for _, _, card in usual_cards(line)}) >= PLAYERS:
            return self.read(lines, Way.LOOSE)  # fewer may be wording
        if len(plain.spots) > max(DECK // 2, 2 * len(taken)):  # only long lines are wrapped
            return self.read(lines, Way.UNWRAPPED)
        return plain


def cards_of(spots: Spots) -> Cards:
    return tuple([spot.card for spot in spots])


def break_at(spots: Spots, index: int) -> Break:
    """What comes before this card. The end is as good as a heading."""
    return spots[index].before if index < len(spots) else Break.HEADING


def breaks_in(spots: Spots) -> list[Break]:
    return [spot.before for spot in spots[1:]]


def _page(text: str, starts: list[int], by_row: dict[int, list[Found]]) -> Page:
    read, end = [], 0
    for row in sorted(by_row):
        around, at = [], starts[row]
        for start, stop, _ in by_row[row]:
            around.append(text[at:start])
            at = stop
        frame = _frame(" ".join([*around, text[at : starts[row + 1]]]))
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
def _frame(text: str) -> str:
    return " ".join(_words(text))


@lru_cache(maxsize=_REMEMBERED)
def _break(gap: str, usual: frozenset[str]) -> Break:
    if len(set(_words(gap)) - usual) > gap.startswith(","):  # after a comma, one word only joins
        return Break.HEADING
    return Break(min(gap.count("\n"), Break.BLANK))
