"""Finding playing cards on a screen, in the notations that need no learning.

    cards_in("Player: 10♣ [K-H] Ace of Spades")  ->  ["10♣", "K♥", "A♠"]

A card is its usual name, however the program wrote it. A rank that is none stays as it was written
(`1♣`, `15♠`), so `card in DECK` tells a real card. For other languages and numbered suits see
card_notation.py, and for cards that are drawn, card_drawings.py.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import NamedTuple

__all__ = [
    "DECK",
    "RANKS",
    "SUITS",
    "FoundCard",
    "card_of",
    "cards_in",
    "find_cards",
    "rank_named",
    "rank_of",
    "suit_named",
    "suit_of",
]

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("♣", "♦", "♥", "♠")
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK_WORDS = (
    *("two deuce", "three trey", "four", "five", "six", "seven", "eight", "nine", "ten t"),
    *("jack knave", "queen", "king", "ace one"),
)
# A screen shows the control bytes 3 to 6, which are suits on a Windows console, as ␃ to ␆.
_SUIT_WORDS = (
    *("♧ ␅ c club clubs", "♢ ◆ ␄ d diamond diamonds"),
    *("♡ ❤ ␃ h heart hearts", "♤ ␆ s spade spades"),
)
RANK_NAMES = {
    name: rank
    for rank, words in zip(RANKS, _RANK_WORDS, strict=True)
    for name in (rank.lower(), *words.split())
}
SUIT_NAMES = {
    name: suit
    for suit, words in zip(SUITS, _SUIT_WORDS, strict=True)
    for name in (suit, *words.split())
}
NUMBERED_FACES = {"11": "J", "12": "Q", "13": "K", "14": "A"}
# Unicode has a knight between jack and queen, which is no card of this deck.
PICTURES = {
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate(reversed(SUITS))
    for column, rank in enumerate(["A", *RANKS[:10], "Knight", "Q", "K"])
}


class FoundCard(NamedTuple):
    card: str
    start: int
    end: int  # the place after it


def card_of(rank: str, suit: str) -> str:
    """A card whose suit has no usual name is written `rank/suit`."""
    return rank + suit if suit in SUITS else f"{rank}/{suit}"


def rank_of(card: str) -> str:
    return card[:-1] if card[-1] in SUITS else card.partition("/")[0]


def suit_of(card: str) -> str:
    return card[-1] if card[-1] in SUITS else card.partition("/")[2]


def rank_named(name: str) -> str | None:
    """The rank that `Queen`, `q`, `T` or `deuce` names."""
    return RANK_NAMES.get(name.lower())


def suit_named(name: str) -> str | None:
    """The suit that `Hearts`, `h` or `♡` names."""
    return SUIT_NAMES.get(name.lower())


def cards_in(text: str) -> list[str]:
    """The cards of a line, or of several, in reading order."""
    return [found.card for line in text.split("\n") for found in find_cards(line)]


@lru_cache(maxsize=8192)
def find_cards(line: str) -> tuple[FoundCard, ...]:
    """The cards of one line, with their places.

    In `♣A ♦K ♥2` each suit also stands beside the rank before it, so both orders are read. The one
    with more real cards wins, and then the one whose cards are written closer together.
    """
    rank_first = _read(line, suit_first=False)
    if rank_first and all(line[start:end] == card for card, start, end in rank_first):
        return rank_first
    return max(rank_first, _read(line, suit_first=True), key=_merit)


def _merit(found: tuple[FoundCard, ...]) -> tuple[int, int, int]:
    real = sum(each.card in DECK for each in found)
    return real, len(found), -sum(each.end - each.start for each in found)


def _read(line: str, suit_first: bool) -> tuple[FoundCard, ...]:
    matches = list(_pattern(suit_first).finditer(line))
    # `As`, `2s` and `3d` are also words, so such a card needs company or a line of its own.
    if len(matches) == 1 and matches[0].lastgroup == "small":
        alone = not any(map(str.isalpha, line.replace(matches[0][0], "", 1)))
        matches = matches if alone else []
    return tuple([FoundCard(_name(match), *match.span()) for match in matches])


def _name(match: re.Match[str]) -> str:
    halves = [half for half in match.groups() if half]
    if len(halves) == 1:
        return PICTURES[halves[0]]
    written, named = halves if match.re is _pattern(False) else halves[::-1]
    known = rank_named(written) or NUMBERED_FACES.get(written)
    return (known or written) + SUIT_NAMES[named.lower()]


@cache
def _pattern(suit_first: bool) -> re.Pattern[str]:
    word = "(?i:{})".format("|".join(name for name in RANK_NAMES if len(name) > 2))
    symbol, suit = "([♠-♧❤◆␃-␆])[\ufe0e\ufe0f]?", "((?i:(?:club|diamond|heart|spade)s?))"
    start, end, code = r"(?<![A-Za-z\d])", r"(?![A-Za-z\d])", r"\d\d?|[TJQKA]"
    if suit_first:
        return re.compile(
            rf"{symbol}[ -]?({word}|{code}){end}"
            rf"|{start}{suit}(?: +|-)({word}|{code}){end}"
            rf"|{start}([CDHS])-?({code}){end}"
        )
    return re.compile(
        rf"((?<![\w-])-\d+|\d+|{start}(?:{word}|[A-Za-z]))(?: +of +| |-)?{symbol}"
        rf"|([^\s\w|│║\[(<{{*,♠-♧])(?<!\S.){symbol}(?!\w)"  # a rank's number, printed as a char
        rf"|{start}({word}|{code})(?: +(?i:of) +| *- *| )?{suit}{end}"
        rf"|{start}({code})-?([CDHS]){end}"
        rf"|{start}({code}|[tjqk]|a(?![dhs]))(?P<small>[cdhs]){end}(?!')"
        f"|([{''.join(PICTURES)}])"
    )
