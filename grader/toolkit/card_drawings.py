"""Rewriting cards that are drawn, grouped or cut in two as cards that can be found in a line.

Every line keeps its row, so what is found in the new lines can be shown in the old.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from grader.toolkit.card_notation import EDGE, NUMERALS, Notation, any_of
from grader.toolkit.cards import PICTURES, RANK_NAMES, SUIT_NAMES, find_cards

__all__ = ["spell_out_suits", "unwrap_cards", "write_out_drawings"]

_EDGE = r"[-─━═_~‾¯]{2,}"
_SIDES = "|│┃║!"
_NAME = r"\d+|[^\W\d_]+|[␃-␆◆♠-♧❤]"
_NARROWEST = 20  # columns; a shorter line was not wrapped

_MEANINGS = RANK_NAMES | NUMERALS
_RANK, _SUIT = f"(?i:{any_of(_MEANINGS)})", f"(?i:{any_of(SUIT_NAMES)})"
_LABEL = rf"(?<!\w)({_SUIT}){EDGE}(?: \(\d+\))?"  # `Spades (3)`
_RANKS = rf"((?:(?:{_RANK}|(?:10|[2-9TJQKA])+){EDGE}(?!\. +\w)[ ,]*)+)"  # not `29. 3C`


def write_out_drawings(lines: Sequence[str]) -> list[str]:
    """Boxes of several lines, ranks above their suits, and Unicode's pictures become `10 ♥`."""
    rows = _unstacked(_unboxed(lines))
    if max("".join(rows), default="") < min(PICTURES):
        return rows
    pictures = {ord(picture): f" {card} " for picture, card in PICTURES.items()}
    return [row.translate(pictures) for row in rows]


def spell_out_suits(lines: Sequence[str], notation: Notation | None = None) -> list[str]:
    """`Spades: A K 7`, and ranks listed under the name of their suit, become `A♠ K♠ 7♠`.

    A count such as `Spades: 3` becomes a card too, so check that the cards then add up.
    """
    rows, suit = [], ""
    for line in lines:
        if suit and (ranks := re.fullmatch(rf"[ *•-]*((?:{_RANK}{EDGE}[ ,]*)+)", line)):
            rows.append(_spelt_out(f"{suit} {ranks[1]}"))
        else:
            suit = heading[1] if (heading := re.fullmatch(rf"\W*?{_LABEL}\W*", line)) else ""
            grouped = "" if suit else _spelt_out(line)
            if grouped and grouped != line:  # `5 Clubs 6 Clubs` is no such row
                own = max(len(find_cards(line)), len(notation.find(line)) if notation else 0)
                grouped = grouped if len(find_cards(grouped)) > own else line
            rows.append(grouped)
    return rows


def unwrap_cards(lines: Sequence[str], notation: Notation) -> list[str]:
    """A card that the end of a line cuts in two moves to the next line."""
    rows = list(lines)
    for row in range(1, len(rows)):
        above, below = rows[row - 1], rows[row].lstrip()
        if len(above) < _NARROWEST or not below:
            continue
        whole = notation.find(above)
        tail = above[whole[-1].end if whole else 0 :]
        for glue in ("", " ") if tail else ():
            found = notation.find(tail + glue + below)
            if len(found) > len(notation.find(below)) and found[0].start < len(tail):
                cut = len(above) - len(tail) + found[0].start
                rows[row - 1 : row + 1] = above[:cut], above[cut:] + glue + below
                break
    return rows


@lru_cache(maxsize=4096)
def _spelt_out(line: str) -> str:
    def cards(row: re.Match[str]) -> str:
        suit = SUIT_NAMES[row[1].lower()]
        return "".join(f"{_MEANINGS[rank.lower()]}{suit} " for rank in re.findall(_RANK, row[2]))

    return re.sub(rf"{_LABEL}[ :|=>.(\[-]*{_RANKS}", cards, line)


def _unboxed(lines: Sequence[str]) -> list[str]:
    """Boxes of several lines are cards if each holds just one; otherwise they are a table."""
    rows = list(lines)
    for top, line in enumerate(lines[:-2] if any(map("".join(lines).count, _SIDES)) else ()):
        boxes = [
            box for edge in re.finditer(_EDGE, line) if (box := _inside(lines, top, *edge.span()))
        ]
        cards = [_card_in(box) for box in boxes]
        if cards and all(cards):
            below = slice(top + 1, top + 1 + max(map(len, boxes)))
            labels = [re.sub(f"[{_SIDES}].*[{_SIDES}]", "", row) for row in lines[below]]
            rows[below] = [f"{''.join(labels)} {'  '.join(cards)}"] + [""] * (len(labels) - 1)
    return rows


def _inside(lines: Sequence[str], top: int, left: int, right: int) -> list[str]:
    """What lies under an edge, for as far down as a side runs."""
    sided = takewhile(
        lambda line: set(line[max(left - 1, 0) : left + 1]) & set(_SIDES), lines[top + 1 :]
    )
    return [line[left:right] for line in sided]


def _card_in(box: Sequence[str]) -> str:
    names = [
        name for name in dict.fromkeys(re.findall(_NAME, " ".join(box))) if name.lower() != "of"
    ]
    suits = [name for name in names if name.lower() in SUIT_NAMES]
    code = len(names) == 1 and names[0][-1].lower() in SUIT_NAMES and len(names[0]) == 2  # `KH`
    is_card = code or (len(names) == 2 and len(suits) == 1)
    return " ".join(names) if is_card and len(box) > 1 else ""


@lru_cache(maxsize=1024)
def _only_suits(line: str) -> tuple[str, ...]:
    names = re.findall(_NAME, line.rpartition(":")[2])
    return tuple(names) if all(name.lower() in SUIT_NAMES for name in names) else ()


def _unstacked(lines: list[str]) -> list[str]:
    """A row of ranks above a row of as many suits is a row of cards."""
    rows = list(lines)
    for row in range(1, len(lines)):
        if suits := _only_suits(lines[row]):
            label, colon, above = lines[row - 1].rpartition(":")
            ranks = re.findall(_NAME, above)
            if len(ranks) == len(suits) and all(rank.lower() in RANK_NAMES for rank in ranks):
                cards = "  ".join(map(" ".join, zip(ranks, suits, strict=True)))
                rows[row - 1 : row + 1] = f"{label}{colon} {cards}", ""
    return rows
