"""Cards that a program does not write as it does in its deck."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from .cards import KNOWN_RANKS, KNOWN_SUITS, Card
from .notation import EDGE, Found, Notation, any_of

_NARROWEST = 20  # columns; a shorter line was not wrapped
_NUMERALS = {"1": "A", "11": "J", "12": "Q", "13": "K", "14": "A"}
_MEANINGS = KNOWN_RANKS | _NUMERALS
_RANK, _SUIT = f"(?i:{any_of(_MEANINGS)})", f"(?i:{any_of(KNOWN_SUITS)})"
_ANY_RANK = re.compile(_RANK)
_ANY_CARD = re.compile(rf"{EDGE}({_RANK})(?: +(?i:of) +|[ _-]?)({_SUIT}){EDGE}")
_LABEL = rf"(?<!\w)({_SUIT}){EDGE}(?: \(\d+\))?"  # `Spades (3)`
_RANKS = rf"((?:(?:{_RANK}|(?:10|[2-9TJQKA])+){EDGE}(?!\. +\w)[ ,]*)+)"  # not `29. 3C`
_SUIT_ROW = re.compile(rf"{_LABEL}[ :|=>.(\[-]*{_RANKS}")
_SUIT_HEADING = re.compile(rf"\W*?{_LABEL}\W*")
_ONLY_RANKS = re.compile(rf"[ *•-]*((?:{_RANK}{EDGE}[ ,]*)+)")


def mixes_faces(notation: Notation) -> bool:
    """Whether a court card was seen both as a number and by its name."""
    ranks = set(notation.ranks.values())
    return any({number, _NUMERALS[number]} <= ranks for number in ("11", "12", "13"))


def with_faces(notation: Notation) -> Notation:
    """The same notation, in which a jack may be `11`, `J` or `Jack`."""
    if "0" in notation.ranks:  # its numbers mean something else
        return notation
    own = {name: _NUMERALS.get(rank, rank) for name, rank in notation.ranks.items()}
    usual = {
        spelling: rank
        for name, rank in _MEANINGS.items()
        for spelling in (name.title(), name.upper(), name if len(name) > 1 else name.upper())
    }
    return Notation(
        usual | own, notation.suits, notation.between, notation.suit_first, notation.after
    )


@lru_cache(maxsize=2048)
def usual_cards(line: str) -> list[Found]:
    """The cards of a line that uses the usual names: `K♥`, `11 of Clubs` or `Spades: A K 7`."""
    return max([*_by_suit(line)], [*_one_by_one(line)], key=len)


def _one_by_one(line: str) -> Iterator[Found]:
    for found in _ANY_CARD.finditer(line):
        yield *found.span(), Card(_MEANINGS[found[1].lower()], KNOWN_SUITS[found[2].lower()])


def _by_suit(line: str) -> Iterator[Found]:
    for row in _SUIT_ROW.finditer(line):
        at = row.start()
        for rank in _ANY_RANK.finditer(line, *row.span(2)):
            yield at, rank.end(), Card(_MEANINGS[rank[0].lower()], KNOWN_SUITS[row[1].lower()])
            at = rank.end()


def with_suits(lines: Sequence[str]) -> Iterator[str]:
    """Ranks that are listed under the name of their suit become rows such as `Spades A K 7`."""
    suit = ""
    for line in lines:
        if suit and (ranks := _ONLY_RANKS.fullmatch(line)):
            yield f"{suit} {ranks[1]}"
        else:
            suit = heading[1] if (heading := _SUIT_HEADING.fullmatch(line)) else ""
            yield line


def unwrapped(lines: Sequence[str], notation: Notation) -> list[str]:
    """A card that the end of a line cuts in two moves to the next line. Each line keeps its row."""
    rows = list(lines)
    for row in range(1, len(rows)):
        above, below = rows[row - 1], rows[row].lstrip()
        if len(above) < _NARROWEST or not below:
            continue
        whole = notation.find(above)
        tail = above[whole[-1][1] if whole else 0 :]
        for glue in ("", " ") if tail else ():
            found = notation.find(tail + glue + below)
            if len(found) > len(notation.find(below)) and found[0][0] < len(tail):
                cut = len(above) - len(tail) + found[0][0]
                rows[row - 1 : row + 1] = above[:cut], above[cut:] + glue + below
                break
    return rows
