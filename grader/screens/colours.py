"""The colours on a screen, by the eight names that a person would give them."""

from __future__ import annotations

from itertools import groupby

import pyte

from grader.screens.screen import Span

_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_DARK = 64


def spans_of(screen: pyte.Screen) -> tuple[Span, ...]:
    """Each stretch of a line that is coloured or bold."""
    spans = []
    for row, cells in sorted(screen.buffer.items()):
        columns = range(max(cells, default=-1) + 1)
        looks = [_look(cells[column]) for column in columns]
        for look, group in groupby(columns, looks.__getitem__):
            stretch = list(group)
            if any(look):
                text = "".join(cells[column].data for column in stretch)
                spans.append(Span(row, stretch[0], text, *look))
    return tuple(spans)


def _look(cell: pyte.screens.Char) -> tuple[str, str, bool]:
    ink, paper = (cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)
    return _name(ink), _name(paper), cell.bold


def _name(colour: str) -> str:
    """pyte gives a name, such as `brightbrown`, or six hexadecimal digits."""
    if colour == "default":
        return ""
    if named := [name for name in _NAMES if colour.replace("brown", "yellow").endswith(name)]:
        return named[0]
    levels = bytes.fromhex(colour)[:3]
    bright = max(max(levels) // 2, _DARK)
    return _NAMES[sum(1 << bit for bit, level in enumerate(levels) if level > bright)]
