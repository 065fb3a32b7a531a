"""Reading lines leniently, so that a game can be followed whatever is wrong with its layout."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .cards import (
    DEALER,
    DEALER_BUSTS,
    DEALER_WINS,
    HIDDEN,
    PLAYER,
    PLAYER_BUSTS,
    PLAYER_WINS,
    RESULTS,
    Hand,
)

_SUITS = dict(zip("♣♦♥♠♧♢♡♤␅␄␃␆CDHS", "♣♦♥♠" * 4, strict=True))
_SYMBOL = "[♣♦♥♠♧♢♡♤␃-␆]"
_FACES = {"T": "10", "11": "J", "12": "Q", "13": "K", "14": "A"}
_CARD = (
    rf"(?P<rank>jack|queen|king|ace|-?\d+|[^\s|\[(*])(?: of | |-)?(?P<suit>{_SYMBOL})"
    r"|\b(?P<rank2>jack|queen|king|ace|\d\d?|[TJQKA])(?: of )?"
    r"(?P<suit2>clubs?|diamonds?|hearts?|spades?|[CDHS])\b"
    rf"|(?P<suit3>{_SYMBOL})(?P<rank3>\d\d?|[TJQKA]\b)?"
)
_ANY_CARD = re.compile(_CARD, re.IGNORECASE)
_CELL = re.compile(
    rf"[\s|│║\[\](),]*(?:(?P<hidden>\*{{1,3}}(?!\*)|\?\?|XX|##)|{_CARD}"
    r"|(?P<junk>-?\d+|[JQKA]|\ufffd+)(?=\s|$))",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"\W*(player|you|dealer)[\w' ]*:", re.IGNORECASE)
_HEADER = re.compile(r"\W*(?:p[a-z]{3,6}|you\w*)[\w' ]*?\W*d[a-z]{3,6}[a-z' ]*\W*", re.IGNORECASE)
_TIE_WORDS = re.compile(
    r"\b(?:tied?|ties|push|draw|neither|nobody|no[ -]one|no winner|stand-?off|same|equal)\b"
)


class Cell(NamedTuple):
    card: str
    end: int  # the column after it


class Table(NamedTuple):
    start: int  # the rows that it takes, with its header
    end: int
    player: Hand
    dealer: Hand
    rest: str = ""  # what follows the last card on its line


class Prompt(NamedTuple):
    who: str | None
    choice: str | None  # printed after the question


def _name(found: re.Match[str]) -> str:
    rank = (found["rank"] or found["rank2"] or found["rank3"] or "").upper()
    suit = (found["suit"] or found["suit2"] or found["suit3"])[0].upper()
    rank = rank[0] if rank.isalpha() else rank
    return _FACES.get(rank, rank) + _SUITS[suit]


def cards_in(line: str) -> list[str]:
    return [_name(found) for found in _ANY_CARD.finditer(line)]


@lru_cache(maxsize=4096)
def _cells(line: str, start: int = 0) -> tuple[Cell, ...]:
    """The cards at the start of a line, if one at least is face up."""
    cells, real = [], False
    while found := _CELL.match(line, start):
        start = found.end()
        odd = HIDDEN if found["hidden"] else found["junk"]
        cells.append(Cell(odd or _name(found), start))
        real = real or not odd
    return tuple(cells) if real else ()


@lru_cache(maxsize=4096)
def _is_header(line: str) -> bool:
    return bool(_HEADER.fullmatch(line)) and not read_result(line) and not read_prompt(line)


@lru_cache(maxsize=4096)
def _is_border(line: str) -> bool:
    return not any(character.isalnum() for character in line) and not _cells(line)


@lru_cache(maxsize=4096)
def _may_start_one(line: str) -> bool:
    return (
        _is_header(line) or len(_cells(line)) == 2 or bool(_LABELLED.match(line) and cards_in(line))
    )


def find_tables(lines: Sequence[str]) -> list[Table]:
    tables, row = [], 0
    while row < len(lines):
        table = _may_start_one(lines[row]) and (
            _columns_at(lines, row) or _labelled_rows_at(lines, row)
        )
        if table:
            tables.append(table)
        row = table.end if table else row + 1
    return tables


def _columns_at(lines: Sequence[str], start: int) -> Table | None:
    headed = _is_header(lines[start])
    first = _cells(lines[start])
    if not headed and (len(first) != 2 or re.search(r"[a-z]", lines[start][first[1].end :])):
        return None
    player: list[str] = []
    dealer: list[str] = []
    boundary, end, rest = 5, start, ""
    for row in range(start + headed, len(lines)):
        cells = _cells(lines[row])
        if not cells and _is_border(lines[row]) and (headed or lines[row]) and row < end + 2:
            continue
        if not cells:
            break
        if len(cells) > 1:
            boundary = boundary if player else cells[0].end + 1
            player.append(cells[0].card)
            dealer.append(cells[1].card)
        else:
            (player if cells[0].end <= boundary else dealer).append(cells[0].card)
        end, rest = row + 1, lines[row][cells[-1].end :]
        if rest and re.search(r"\w\w", rest):
            break
        rest = ""
    if not (player or dealer) or not (headed or min(len(player), len(dealer)) > 1):
        return None
    return Table(start, end, tuple(player), tuple(dealer), rest)


def _labelled_rows_at(lines: Sequence[str], start: int) -> Table | None:
    """A hand a line: `Player: K♥ A♥` above `Dealer: ** 5♣`, or the other way round."""
    hands = {}
    for line in lines[start : start + 2]:
        if not (label := _LABELLED.match(line)) or len(cells := _cells(line, label.end())) < 2:
            return None
        hands[label[1].lower() == "dealer"] = tuple(cell.card for cell in cells)
    return Table(start, start + 2, hands[False], hands[True]) if len(hands) == 2 else None


@lru_cache(maxsize=4096)
def read_prompt(line: str) -> Prompt | None:
    """A question about hitting or standing, or the dealer's announcement of either."""
    plain = re.sub(r"[()\[\]<>'\"]", "", line.lower())
    who = DEALER if re.match(r"\W*(?:the )?d\w{3,6}\b", plain) else None
    who = who or (PLAYER if "player" in plain else DEALER if "dealer" in plain else None)
    who = None if re.match(r"\W*(?:do|does|draw|decide|double)\b", plain) else who
    hit, stand = re.search(r"\bh ?it\b", plain), re.search(r"\bs ?t(?:and|ay|ick)\b", plain)
    # Alone, `stay` may be about the table or the bet, and `hit` about a key.
    alone = re.search(r"\bh ?it\b(?! (?:enter|return|any|\w\b))|\bs ?tand\b", plain)
    asks = (hit and stand) or (alone and re.search(r"\bor\b.*[?:]|\?", plain))
    if asks or re.search(r"\bh ?(?:/|or|,) ?s\b", plain):
        choice = re.search(r"[?:>] *(?:(h)(?:its?)?|(s)(?:tands?|tays?)?)\W*$", plain)
        choice = choice or re.search(r"tand +(?:(h)|(s))$", plain)
        return Prompt(who, choice and (choice[1] or choice[2]))
    said = re.match(
        r"\W*(?:the )?dealer\b.{0,16}?\b(?:(h)(?:its?)?|(s)(?:tands?|tays?)?)\W*$", plain
    )
    return Prompt(DEALER, said[1] or said[2]) if said and "'s" not in line else None


@lru_cache(maxsize=4096)
def read_scores(line: str) -> tuple[int | None, int | None]:
    """The player's and the dealer's, where the line gives them."""
    if re.search(r"\$|\bw[io]n|\blos[st]|\bbet\b|dollar", line, re.IGNORECASE):
        return None, None
    found = (
        re.search(
            rf"\b(?:{who})\b(?:(?!dealer|player)[^\d\n-]){{0,16}}(-?\d+)(?![♣♦♥♠\d])", line.lower()
        )
        for who in (r"p[a-z]{3,5}r|you|your", r"d[a-z]{3,5}r")
    )
    player, dealer = (int(number[1]) if number else None for number in found)
    return player, dealer


def mentions_a_tie(line: str) -> bool:
    return bool(_TIE_WORDS.search(line.lower()))


@lru_cache(maxsize=4096)
def read_result(line: str) -> str | None:
    """Which of the four results a line announces, in whatever words."""
    if line in RESULTS:
        return line
    plain = line.lower()
    if mentions_a_tie(line) or re.search(r"wins\s*[:=]\s*\d|\bif\b", plain):
        return None
    if bust := re.search(r"\b(dealer|player|you)(?: has| have| is| went)? ?bu[st]", plain):
        return DEALER_BUSTS if bust[1] == "dealer" else PLAYER_BUSTS
    if won := re.search(r"\b(dealer|house|player|you)(?: is the)? ?(w[io]n|los[est])", plain):
        return PLAYER_WINS if (won[1] in ("player", "you")) == (won[2][0] == "w") else DEALER_WINS
    return None
