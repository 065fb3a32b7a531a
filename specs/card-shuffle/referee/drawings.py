"""Rewriting cards that are drawn as cards that are written. Every line keeps its row."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile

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
    """Boxes of several lines are cards if each holds just one; otherwise they are a table."""
    rows = list(lines)
    for top, line in enumerate(lines[:-2] if any(map("".join(lines).count, _SIDES)) else ()):
        boxes = [box for edge in _EDGE.finditer(line) if (box := _inside(lines, top, *edge.span()))]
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
    names = [name for name in dict.fromkeys(_NAME.findall(" ".join(box))) if name.lower() != "of"]
    suits = [name for name in names if name.lower() in KNOWN_SUITS]
    code = len(names) == 1 and names[0][-1].lower() in KNOWN_SUITS and len(names[0]) == 2  # `KH`
    is_card = code or (len(names) == 2 and len(suits) == 1)
    return " ".join(names) if is_card and len(box) > 1 else ""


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
