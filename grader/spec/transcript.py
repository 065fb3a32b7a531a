"""The transcript notation: a screen's text, with what happens marked in place between « and ».

«h»             typed, then Enter
«type clear»    typed too: all up to the line's last », even if it looks like a marker
«clear»         the screen is cleared
«pause 2»       a pause of two seconds
«...»           any number of lines
«*»             any text within the line
«/\\d+ cards/»   text that matches a regular expression
«3.14 ± 0.01»   a number within a tolerance (also `+-`)
««              the character « itself

A file that says `markers: braces` has {{ and }} in their place.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from grader.spec.section import Case, Whitespace
from grader.spec.transcript_model import Markers

NUMBER = r"[-+]?(?:\d+\.\d+|\.\d+|\d+)(?:[eE][-+]?\d+)?"
BRACKETS: dict[Markers, tuple[str, str]] = {"guillemets": ("«", "»"), "braces": ("{{", "}}")}

_NEAR = re.compile(rf" *({NUMBER}) *(?:±|\+/?-) *({NUMBER}) *")
_PAUSE = re.compile(r"pause +(\d*\.?\d+) *(?:s|seconds?)?")


class NotationError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class Piece(NamedTuple):
    kind: Literal["text", "typed", "any", "pattern", "number"]
    text: str  # as written, for the kinds that are not literal
    regex: str = ""
    value: float = 0
    tolerance: float = 0


class Line(NamedTuple):
    kind: Literal["text", "clear", "pause", "skip"]
    pieces: tuple[Piece, ...] = ()
    seconds: float = 0


@dataclass(frozen=True)
class Transcript:
    name: str
    rule: str
    lines: tuple[Line, ...]
    args: tuple[str, ...]
    files: Mapping[str, str]
    exit: int | None
    draws: tuple[tuple[int, int], ...]
    given: Mapping[str, str]
    whitespace: Whitespace
    case: Case
    origin: str  # file:line, for a referee's complaints about `given`

    @property
    def typed(self) -> list[str]:
        return [p.text for line in self.lines for p in line.pieces if p.kind == "typed"]


def parse_lines(text: str, markers: Markers = "guillemets") -> tuple[Line, ...]:
    lines = []
    for number, written in enumerate(text.rstrip().split("\n")):
        try:
            lines.append(_parse_line(written.rstrip(), *BRACKETS[markers]))
        except ValueError as error:
            raise NotationError(number, str(error)) from error
    return tuple(lines)


def parse_draw(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,10})\s+of\s+(\d{1,10})", text.strip(), re.IGNORECASE)
    if not found or not int(found[1]) < int(found[2]) < 2**31:
        raise ValueError(f"a draw reads like `41 of 100`, from `0 of` to `99 of`; got {text!r}")
    return int(found[1]), int(found[2])


@cache
def _scanner(opening: str, closing: str) -> re.Pattern[str]:
    """Of three braces, the first is text."""
    start, end = re.escape(opening), re.escape(closing)
    inside = rf"type .*(?={end}$)|/.+?/(?={end})|(?:(?!{start}|{end}).)*"
    return re.compile(rf"{start}{start}|{start}(?!{re.escape(opening[0])})(?:({inside}){end})?")


def _parse_line(written: str, opening: str, closing: str) -> Line:
    if opening not in written:
        return Line("text", (Piece("text", written.expandtabs()),) if written else ())
    alone = _scanner(opening, closing).fullmatch(written.strip())
    word = (alone and alone[1]) or ""
    if word == "clear":
        return Line("clear")
    if word in ("...", "…"):
        return Line("skip")
    if pause := _PAUSE.fullmatch(word):
        return Line("pause", seconds=float(pause[1]))
    pieces: list[Piece] = []
    position = 0
    for marker in _scanner(opening, closing).finditer(written):
        _add(pieces, Piece("text", written[position : marker.start()]))
        _add(pieces, _parse_marker(marker, opening, closing))
        position = marker.end()
    _add(pieces, Piece("text", written[position:]))
    if any(piece.kind == "typed" for piece in pieces[:-1]):
        raise ValueError(
            "typed input ends its line, because Enter does; "
            f"if the program prints {opening} here, write {opening * 2}"
        )
    _check_patterns(pieces)
    return Line("text", tuple(pieces))


def _add(pieces: list[Piece], piece: Piece) -> None:
    """Neighbouring texts become one, so that tabs stop where they do on the screen."""
    if piece.kind != "text":
        pieces.append(piece)
    elif piece.text:
        before = pieces.pop().text if pieces and pieces[-1].kind == "text" else ""
        pieces.append(Piece("text", (before + piece.text).expandtabs()))


def _parse_marker(marker: re.Match[str], opening: str, closing: str) -> Piece:
    inside = marker[1]
    if marker[0] == opening * 2:
        return Piece("text", opening)
    if inside is None:
        raise ValueError(f"this {opening} is never closed; if it is printed, write {opening * 2}")
    if inside in ("clear", "...", "…") or re.match(r"pause\b", inside):
        raise ValueError(
            "«clear», «...» and «pause 2» (in seconds) stand alone on a line; "
            "to type those words, write «type ".replace("«", opening).replace("»", closing)
            + inside
            + closing
        )
    if inside == "*":
        return Piece("any", marker[0])
    if len(inside) > 2 and inside[0] == inside[-1] == "/":
        return Piece("pattern", marker[0], inside[1:-1])
    if near := _NEAR.fullmatch(inside):
        if float(near[2]) < 0:
            raise ValueError(f"the tolerance in {marker[0]} cannot be negative")
        return Piece("number", marker[0], value=float(near[1]), tolerance=float(near[2]))
    return Piece("typed", inside.removeprefix("type "))


def _check_patterns(pieces: list[Piece]) -> None:
    """A line's patterns become one expression, so each must hold alone and among the others."""
    together = ""
    for piece in pieces:
        if piece.kind != "pattern":
            continue
        together += f"(?:{piece.regex})"
        if re.search(r"(?<!\\)(?:\\\\)*(?:\\[1-9]|\(\?[a-zA-Z]+\))", piece.regex):
            raise ValueError(
                f"in {piece.text}, write (?P=name) for a back-reference and (?i:…) for a flag"
            )
        try:
            re.compile(piece.regex)
            re.compile(together)
        except (re.error, OverflowError) as error:
            cause = getattr(error, "msg", error)
            raise ValueError(f"{piece.text} is not a regular expression: {cause}") from error
