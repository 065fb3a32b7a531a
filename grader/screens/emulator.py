"""A real terminal emulator, for the screens on which a program moves the cursor."""

from __future__ import annotations

import contextlib

import pyte

from grader.run.streams import COLUMNS, ROWS


class _Scroll(pyte.Screen):
    """It grows instead of scrolling, so that nothing passes out of reach."""

    def index(self) -> None:
        if self.cursor.y == self.lines - 1:
            self.lines += 1
        super().index()


class EmulatedPage:
    def __init__(self, text: str, columns: int = COLUMNS) -> None:
        self.lines = [""]
        self.overwritten: dict[int, str] = {}  # by row, what the last `write` changed
        self.cells = _Scroll(columns, ROWS)
        self._stream = pyte.Stream(self.cells)
        self.write(text)

    def write(self, text: str) -> None:
        for piece in text.replace("\x1b", "\0\x1b").split("\0"):
            # pyte raises on some malformed codes, which a terminal would ignore.
            with contextlib.suppress(TypeError, ValueError, IndexError):
                self._stream.feed(piece)
        drawn = {row: self._text_of(row) for row in self.cells.dirty}
        self.cells.dirty.clear()
        last = max([self.cells.cursor.y, *(row for row, line in drawn.items() if line)])
        self.lines += [""] * (last + 1 - len(self.lines))
        self.overwritten = {}
        for row, line in drawn.items():
            if row < len(self.lines) and line != self.lines[row]:
                self.overwritten[row], self.lines[row] = self.lines[row], line

    @property
    def cursor(self) -> tuple[int, int]:
        return self.cells.cursor.y, self.cells.cursor.x

    def _text_of(self, row: int) -> str:
        cells = self.cells.buffer[row]
        return "".join(cells[x].data for x in range(max(cells, default=-1) + 1)).rstrip()
