"""Whether one line of a screen is the line that a transcript asks for."""

from __future__ import annotations

import re
import signal
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from grader.spec.transcript import NUMBER, Piece

TYPED = "\0"  # stands where typing began, so that printing an answer is not typing it

# Text pasted from a handout brings these along, and nobody can see them.
_UNSEEN = {0xA0: " ", 0x202F: " ", 0x200B: None, 0xFE0E: None, 0xFE0F: None, 0xFEFF: None}
_TOKEN = re.compile(r"\s+|\w+(?:\.\d\w*)*|.")
_GAP = r"(?:\s+|(?<!\w)|(?!\w))"  # spaces may go, unless two words would then run together
# A number is taken whole: 3.14 is not found in 13.14, 3.145 or -3.14, but 5 is in 1-5.
_NUMBER_START = r"(?<!\d)(?<!\d\.)(?<!(?<![\w.])\.)(?<!(?<![\w-])-)"
_NUMBER_END = r"(?!\.?\d|[eE][-+]?\d)"
_NUMBERS = re.compile(rf"(?={_NUMBER_START}(?!(?<=\.)\.)({NUMBER}){_NUMBER_END})")
# 9,000,000 and the like. One point alone is a decimal point.
_GROUPED = re.compile(
    rf"{_NUMBER_START}(?<!\d[,'’_])[-+]?[1-9]\d{{0,2}}"
    rf"(?:(?:[,'’_]\d{{3}})+(?:\.\d+)?|(?:\.\d{{3}}){{2,}}){_NUMBER_END}(?![,'’_]\d)"
)
_PATTERN_SECONDS = 0.5  # of CPU, for one line


class TooSlow(Exception):
    """A pattern backtracks on this line, so nothing is known. Its argument is the pattern."""


def written(pieces: Sequence[Piece]) -> str:
    return "".join(TYPED * (piece.kind == "typed") + piece.text for piece in pieces)


def line_matches(pieces: Sequence[Piece], text: str, loose: bool, any_case: bool) -> bool:
    if all(piece.kind in ("text", "typed") for piece in pieces):
        same = _as_seen(written(pieces)) == _as_seen(text)
        if same or not (loose or any_case):
            return same
    text = _as_seen(text)
    if loose:
        text = " ".join(text.split())
    regex = re.compile(_expression(pieces, text, loose), re.IGNORECASE if any_case else 0)
    # The screen has lost its trailing spaces, which a wildcard's neighbour may need.
    spaces = sum(piece.text.count(" ") for piece in pieces if piece.kind == "text")
    patterns = [piece.text for piece in pieces if piece.kind == "pattern"]
    with _time_limit(" ".join(patterns)) if patterns else nullcontext():
        return any(regex.fullmatch(text + " " * lost) for lost in range(spaces + 1))


def numbers_near(piece: Piece, text: str) -> list[str]:
    """The numbers in a line, as they are written there, that a marker such as «3 ± 1» accepts."""
    values = {number: number for number in _NUMBERS.findall(text)}
    for number in _GROUPED.findall(text):
        values[number] = re.sub("[.]" if number.count(".") > 1 else "[,'’_]", "", number)
    slack = piece.tolerance + 1e-12 * abs(piece.value)  # 3.15 - 3.14 is above 0.01 in binary
    return [n for n, value in values.items() if abs(float(value) - piece.value) <= slack]


@contextmanager
def _time_limit(pattern: str) -> Iterator[None]:
    """`re` has no limit of its own, but it heeds signals; only the main thread gets those."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def give_up(*_: object) -> None:
        raise TooSlow(pattern)

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _PATTERN_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def _as_seen(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_UNSEEN))


def _expression(pieces: Sequence[Piece], text: str, loose: bool) -> str:
    runs: list[list[Piece]] = [[]]  # between wildcards
    for piece in pieces:
        if piece.kind == "any":
            runs.append([])
        else:
            runs[-1].append(piece)
    expression = ""
    for index, run in enumerate(runs):
        regex = (" ?" * loose).join(_piece(piece, text, loose) for piece in run)
        regex = f"[^{TYPED}]*?{regex}" if index else regex
        if 0 < index < len(runs) - 1 and all(piece.kind != "pattern" for piece in run):
            # The earliest place is as good as any, and never retrying it keeps long lines quick.
            regex = f"(?=(?P<_run{index}>{regex}))(?P=_run{index})"
        expression += regex
    return expression


def _piece(piece: Piece, text: str, loose: bool) -> str:
    if piece.kind == "pattern":
        return f"(?:{piece.regex})"
    if piece.kind == "number":
        near = numbers_near(piece, text)
        return f"{_NUMBER_START}(?:{'|'.join(map(re.escape, near)) or '(?!)'}){_NUMBER_END}"
    literal = _as_seen(written([piece]))
    if not loose:
        return re.escape(literal)
    tokens = _TOKEN.findall(literal)
    return " ?".join(_GAP if token.isspace() else re.escape(token) for token in tokens).replace(
        f" ?{_GAP} ?", _GAP
    )
