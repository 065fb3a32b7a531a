"""A real terminal emulator, for the screens on which a program moves the cursor."""

from __future__ import annotations

import contextlib

import pyte

from grader.run.session import COLUMNS

_ROWS = 5000  # tall, so that nothing scrolls out of reach


class EmulatedPage:
    def __init__(self, text: str) -> None:
        self._screen = pyte.Screen(COLUMNS, _ROWS)
        self._stream = pyte.Stream(self._screen)
        self.write(text)

    def write(self, text: str) -> None:
        for piece in text.replace("\x1b", "\0\x1b").split("\0"):
            # pyte raises on some malformed codes, which a terminal would ignore.
            with contextlib.suppress(TypeError, ValueError, IndexError):
                self._stream.feed(piece)

    @property
    def cursor(self) -> tuple[int, int]:
        return self._screen.cursor.y, self._screen.cursor.x

    @property
    def lines(self) -> list[str]:
        buffer = self._screen.buffer
        rows = [buffer[row] for row in range(max([*buffer, self._screen.cursor.y]) + 1)]
        return ["".join(row[x].data for x in range(max(row, default=-1) + 1)) for row in rows]
