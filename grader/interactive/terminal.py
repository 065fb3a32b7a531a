"""The user's own terminal: showing a program's output on it, and reading their answers."""

from __future__ import annotations

import codecs
import os
import re
import sys
import termios
import time
from collections.abc import Iterable, Iterator, Sequence

from grader.run.recording import Event, Output, Paused, Typed
from grader.text import decode, inert

_CLEAR = "\x1b[H\x1b[2J"
_CODE = re.compile(
    r"(?P<draws>\x1b\[(?!3J)[\d;:]*[A-HJKSTdfmsu]|\x1b\[\?25[hl]|\x1b[78])"
    r"|(?P<clears>\x1bc|\x1b\[\?1049h)"
    r"|\x1b[]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\x1b[ -/]+[0-~]"
    r"|[\x00-\x06\x0e-\x1f\x7f-\x9f]"
)
_MIRRORED = termios.ICANON | termios.ECHO
_LOCAL_MODES, _SPECIAL_KEYS = 3, 6  # places in the list from `tcgetattr`
_END_OF_FILE = b"\x04"
_LONGEST_LINE = 4096  # all that a terminal holds


def harmless(text: str) -> str:
    """Keep colours, clears and cursor moves; drop codes that query or reconfigure a terminal."""
    return _CODE.sub(lambda code: code["draws"] or (_CLEAR if code["clears"] else ""), text)


def say(*lines: str) -> None:
    """The grader's own words, kept apart from the program's."""
    for line in lines:
        print(inert(line, 2000), file=sys.stderr, flush=True)


def attended() -> bool:
    return os.isatty(0)


class Keyboard:
    """Answers from a person, from a pipe, or from a list."""

    def __init__(self, answers: Iterable[str] | None = None) -> None:
        self.live = answers is None and attended()
        self._answers = _piped() if answers is None else iter(answers)

    def read(self, modes: int = _MIRRORED) -> str | None:
        """The next answer, or None at the end of input. `modes` are the program's terminal's."""
        if not self.live:
            return next(self._answers, None)
        before, mirrored = termios.tcgetattr(0), termios.tcgetattr(0)
        by_line = modes & termios.ICANON
        mirrored[_LOCAL_MODES] &= ~_MIRRORED
        if by_line:
            mirrored[_LOCAL_MODES] |= modes & _MIRRORED
        else:  # a single key's echo comes back with the program's output
            mirrored[_SPECIAL_KEYS][termios.VMIN], mirrored[_SPECIAL_KEYS][termios.VTIME] = 1, 0
        termios.tcsetattr(0, termios.TCSANOW, mirrored)
        try:
            data = os.read(0, _LONGEST_LINE) if by_line else _read_key()
        finally:
            termios.tcsetattr(0, termios.TCSANOW, before)
        return None if data in (b"", _END_OF_FILE) else decode(data).removesuffix("\n")

    def rest_of_line(self, key: str) -> str:
        """What follows the first key, where the program turns out to edit a whole line."""
        if not self.live:
            return ""
        print(harmless(key), end="", flush=True)
        return self.read() or ""


def _read_key() -> bytes:
    """One character, however many bytes it has, and none of those typed after it."""
    data = os.read(0, 1)
    following = sum(data >= lead for lead in (b"\xc0", b"\xe0", b"\xf0"))
    return data + (os.read(0, following) if following else b"")


def _piped() -> Iterator[str]:
    text = decode(sys.stdin.buffer.read()) if sys.stdin else ""
    yield from text.removesuffix("\n").split("\n") if text else ()


class Monitor:
    """Shows a run's events. Where a person watches, a pause really takes its time."""

    def __init__(self, echo: bool) -> None:
        self._echo = echo
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._shown = 0
        self._mid_line = False

    def catch_up(self, events: Sequence[Event]) -> None:
        for event in events[self._shown :]:
            if isinstance(event, Output):
                self._write(self._decoder.decode(event.data).replace("\r\n", "\n"))
            elif isinstance(event, Typed):
                if event.echoed:
                    self._write(f"{event.text}\n" if self._echo else "")
                    self._mid_line = False
            elif isinstance(event, Paused) and sys.stdout.isatty():
                time.sleep(event.seconds)
        self._shown = len(events)

    def close(self) -> None:
        """Leave the terminal fit for the next prompt, whatever the program did to it."""
        self._write("\n" * self._mid_line + "\x1b[0m\x1b[?25h" * sys.stdout.isatty())

    def _write(self, text: str) -> None:
        if text := harmless(text):
            print(text, end="", flush=True)
            self._mid_line = not text.endswith("\n")
