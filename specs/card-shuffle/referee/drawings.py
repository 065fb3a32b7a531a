"""Rewriting cards that are drawn as cards that are written. Every line keeps its row."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from .cards import KNOWN_RANKS, KNOWN_SUITS

# Unicode has a knight between jack and queen, which is no card of this deck.
_PICTURES = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate(["A", *range(2, 11), "J", "", "Q", "K"])
}
_EDGE = re.compile(r"[-─━═_~‾¯]{2,}")
_SIDES = "|│┃║!"
_NAME = re.compile(r"\d+|[^\W\d_]+|[␃-␆◆♠-♧❤]")
_TALLEST = 9


def written(lines: Sequence[str], names: Mapping[str, str]) -> list[str]:
    """`names` are those of a hint, each with the card that it stands for."""
    rows = [
        row if row.isascii() else row.translate(_PICTURES) for row in _unstacked(_unboxed(lines))
    ]
    if not names:
        return rows
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # A number that is followed by `.`, `)` or `:` only numbers a line.
    pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w|(?<=\d)[.):])")
    return [pattern.sub(lambda found: names[found[0]], row) for row in rows]


def _unboxed(lines: Sequence[str]) -> list[str]:
    """A box of several lines that holds just one rank and one suit is a card."""
    rows = list(lines)
    for top, line in enumerate(lines[:-2]):
        boxes = [box for edge in _EDGE.finditer(line) if (box := _box(lines, top, *edge.span()))]
        if boxes:
            height = max(height for height, _ in boxes)
            sides = f"[{_SIDES}].*[{_SIDES}]"
            labels = [re.sub(sides, "", row) for row in lines[top + 1 : top + 1 + height]]
            cards = "  ".join(card for _, card in boxes)
            rows[top + 1 : top + 1 + height] = [f"{''.join(labels)} {cards}"] + [""] * (height - 1)
    return rows


def _box(lines: Sequence[str], top: int, left: int, right: int) -> tuple[int, str] | None:
    inside = []
    for line in lines[top + 1 : top + 1 + _TALLEST]:
        if not set(line[max(left - 1, 0) : left + 1]) & set(_SIDES):
            break
        inside.append(line[left:right])
    names = list(dict.fromkeys(_NAME.findall(" ".join(inside))))
    if len(names) == 3 and names[1].islower():  # `of`
        del names[1]
    one_card = len(names) == 1 or (len(names) == 2 and not any(map(_is_code, names)))
    return (len(inside), " ".join(names)) if len(inside) > 1 and one_card else None


def _is_code(name: str) -> bool:
    """Like `KH`: a card by itself."""
    return name[:-1].lower() in KNOWN_RANKS and name[-1].lower() in KNOWN_SUITS


@lru_cache(maxsize=1024)
def _only_suits(line: str) -> tuple[str, ...]:
    names = _NAME.findall(line.rpartition(":")[2])
    return tuple(names) if all(name.lower() in KNOWN_SUITS for name in names) else ()


def _unstacked(lines: list[str]) -> list[str]:
    """A row of ranks above a row of as many suits is a row of cards."""
    rows = list(lines)
    for row in range(1, len(lines)):
        if suits := _only_suits(lines[row]):
            label, colon, above = lines[row - 1].rpartition(":")
            ranks = _NAME.findall(above)
            if len(ranks) == len(suits) and all(rank.lower() in KNOWN_RANKS for rank in ranks):
                cards = "  ".join(map(" ".join, zip(ranks, suits, strict=True)))
                rows[row - 1 : row + 1] = f"{label}{colon} {cards}", ""
    return rows
