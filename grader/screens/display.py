"""Turns a run's events into screens.

Nearly every program prints only text, colours and clears, which need no emulator. A screen with
any other control code goes through one.
"""

from __future__ import annotations

import codecs
import re
from typing import TYPE_CHECKING

from grader.run.recording import Event, Output, Paused, Typed
from grader.run.streams import COLUMNS
from grader.screens.screen import Mark, Screen, Span

if TYPE_CHECKING:
    from grader.screens.emulator import EmulatedPage

_HOME = r"\x1b\[(?:[01]?;)?[01]?[Hf]"
_WIPE = rf"\x1b\[2J|\x1bc|\x1b\[\?1049h|{_HOME}\x1b\[0?J|\x1b\[1J{_HOME}"
_CLEAR = re.compile(rf"(?:{_HOME})?(?:{_WIPE})(?:{_WIPE}|{_HOME})*")
_COLOUR = re.compile(r"\x1b\[[\d;:]*m")
_INVISIBLE = re.compile(
    r"\x1b\[3J|\x1b\[\?(?:25|2004|1034)[hl]|\x1b\(B|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"
    r"|\x1b_[^\x1b]*\x1b\\|[\x00-\x02\x07\x0e-\x1a\x1c-\x1f\x7f\ufe0e\ufe0f\ufeff\u200b]"
)
_MOVES_CURSOR = re.compile(r"[\x1b\x08\x0b\x0c]|\r(?!\r*\n)")
# Two shorthands of curses that the emulator lacks: a repeated character, and letters for lines.
_REPEAT = re.compile(r"\x1b\[(\d{1,3})b")
_BOX = re.compile(r"\x1b\(0(.*?)(?:\x1b\(B|\Z)", re.DOTALL)
_BOX_LINES = dict(zip("`afgjklmnqtuvwx~", "◆▒°±┘┐┌└┼─├┤┴┬│·", strict=True))
_OLD_SUITS = re.compile("[\x03-\x06]")  # DOS drew these as suits; they are kept as ␃ ␄ ␅ ␆


class PlainPage:
    def __init__(self) -> None:
        self.lines = [""]

    def write(self, text: str) -> None:
        self.lines[-1:] = (self.lines[-1] + text.replace("\r", "")).expandtabs().split("\n")

    @property
    def cursor(self) -> tuple[int, int]:
        return len(self.lines) - 1, len(self.lines[-1])


class Display:
    def __init__(self, coloured: bool = False) -> None:
        self._coloured = coloured
        self._painted = ""  # if so, all that was written on this page, with its colours
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._past: list[Screen] = []
        self._page: PlainPage | EmulatedPage = PlainPage()
        self._marks: list[Mark] = []
        self._cleared = False
        self._answered = (0, 0)  # the screen and the row that followed the last input

    @property
    def screens(self) -> tuple[Screen, ...]:
        return (*self._past, self._snapshot())

    @property
    def fresh(self) -> tuple[str, ...]:
        """The lines printed since the last input, across clears. The cursor is on the last."""
        screen, row = self._answered
        pages = [*(past.lines for past in self._past[screen:]), self._page.lines]
        pages[0] = pages[0][row:]
        return tuple(line.rstrip() for page in pages for line in page)

    def show(self, event: Event) -> None:
        if isinstance(event, Output):
            text = self._decoder.decode(event.data)
            text = _BOX.sub(_drawn, _REPEAT.sub(_repeated, text))
            text = _INVISIBLE.sub("", text)
            text = text if self._coloured else _COLOUR.sub("", text)
            first, *after_clears = _CLEAR.split(_OLD_SUITS.sub(_picture, text))
            self._write(first)
            for piece in after_clears:
                self._turn_over(self._snapshot())
                self._page = PlainPage()
                self._painted = "".join(_COLOUR.findall(self._painted))  # a clear keeps the pen
                self._write(piece)
        elif isinstance(event, Typed):
            self._marks.append(Mark("typed", *self._page.cursor, event.text, 0, event.draws))
            if event.echoed:
                self._write(event.text + "\r\n")
            self._answered = len(self._past), self._page.cursor[0]
        elif isinstance(event, Paused):
            self._marks.append(Mark("pause", *self._page.cursor, "", event.seconds, event.draws))

    def _write(self, text: str) -> None:
        painted = self._painted
        if self._coloured:
            self._painted += text
            text = _COLOUR.sub("", text)
        if isinstance(self._page, PlainPage):
            if not _MOVES_CURSOR.search(text):
                self._page.write(text)
                return
            from grader.screens.emulator import EmulatedPage  # slow to import, and seldom needed

            self._page = EmulatedPage("\r\n".join(self._page.lines))
        length = len(self._page.lines)
        self._page.write(text)
        # Drawing over what the user has already read makes a new screen, as a clear does.
        read, old = self._marks[-1].row if self._marks else 0, self._page.overwritten
        if min([self._page.cursor[0], *old]) < read:
            before = (old.get(row, line) for row, line in enumerate(self._page.lines[:length]))
            colours = self._colours(painted)
            self._turn_over(Screen(tuple(before), tuple(self._marks), self._cleared, colours))

    def _turn_over(self, screen: Screen) -> None:
        if screen.marks or any(screen.lines):
            self._past.append(screen)
        self._marks, self._cleared = [], True

    def _snapshot(self) -> Screen:
        lines = tuple(map(str.rstrip, self._page.lines))
        return Screen(lines, tuple(self._marks), self._cleared, self._colours(self._painted))

    def _colours(self, painted: str) -> tuple[Span, ...]:
        if not _COLOUR.search(painted):
            return ()
        from grader.screens.colours import spans_of
        from grader.screens.emulator import EmulatedPage

        # A plain page does not wrap its lines.
        widest = 2 * max(map(len, self._page.lines)) if isinstance(self._page, PlainPage) else 0
        return spans_of(EmulatedPage(painted, max(widest, COLUMNS)).cells)


def _repeated(code: re.Match[str]) -> str:
    return code.string[code.start() - 1 : code.start()] * int(code[1])


def _drawn(box: re.Match[str]) -> str:
    return re.sub(r"\x1b\[[\d;]*.|.", lambda piece: _BOX_LINES.get(piece[0], piece[0]), box[1])


def _picture(control: re.Match[str]) -> str:
    return chr(0x2400 + ord(control[0]))
