"""The transcript notation: a screen's text, with what happens marked in place between « and ».

«h»             typed, then Enter («type clear» types a word that is also a marker)
«clear»         the screen is cleared
«pause 2»       a pause of two seconds
«...»           any number of lines
«*»             any text within the line
«/\\d+ cards/»   text that matches a regular expression
«3.14 ± 0.01»   a number within a tolerance (also `+-`)
««              the character « itself
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader.spec.model import Case, Whitespace

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"

_MARKER = re.compile("««|«([^«»]*)»|«")
_NEAR = re.compile(rf"({NUMBER}) *(?:±|\+/?-) *({NUMBER})")


class NotationError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


class Piece(NamedTuple):
    kind: Literal["text", "typed", "pattern", "number"]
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


def parse_lines(text: str) -> tuple[Line, ...]:
    lines = []
    for number, written in enumerate(text.rstrip("\n").split("\n")):
        try:
            lines.append(_parse_line(written.rstrip().expandtabs()))
        except ValueError as error:
            raise NotationError(number, str(error)) from error
    return tuple(lines)


def parse_draw(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+) +of +(\d+)", text.strip())
    if not found or not int(found[1]) < int(found[2]) < 2**31:
        raise ValueError(f"a draw reads like `41 of 100`, counting from 0; got {text!r}")
    return int(found[1]), int(found[2])


def _parse_line(written: str) -> Line:
    if "«" not in written:
        return Line("text", (Piece("text", written),) if written else ())
    bare = written.strip()
    if bare == "«clear»":
        return Line("clear")
    if bare in ("«...»", "«…»"):
        return Line("skip")
    if pause := re.fullmatch(r"«pause +(\d*\.?\d+)»", bare):
        return Line("pause", seconds=float(pause[1]))
    pieces, position = [], 0
    for marker in _MARKER.finditer(written):
        pieces += [Piece("text", written[position : marker.start()]), _parse_marker(marker)]
        position = marker.end()
    pieces.append(Piece("text", written[position:]))
    pieces = [piece for piece in pieces if piece.text or piece.kind == "typed"]
    if any(piece.kind == "typed" for piece in pieces[:-1]):
        raise ValueError("typed input ends its line, because Enter does")
    return Line("text", tuple(pieces))


def _parse_marker(marker: re.Match[str]) -> Piece:
    inside = marker[1]
    if marker[0] == "««":
        return Piece("text", "«")
    if inside is None:
        raise ValueError("this « is never closed; write «« for the character itself")
    if inside in ("clear", "...", "…") or re.match(r"pause\b", inside):
        raise ValueError(
            "«clear», «...» and «pause 2» (in seconds) stand alone on a line; "
            f"to type those words, write «type {inside}»"
        )
    if inside == "*":
        return Piece("pattern", marker[0], ".*")
    if len(inside) > 2 and inside[0] == inside[-1] == "/":
        try:
            re.compile(f"x(?:{inside[1:-1]})")
        except re.error as error:
            raise ValueError(f"{marker[0]} is not a regular expression: {error.msg}") from error
        return Piece("pattern", marker[0], inside[1:-1])
    if near := _NEAR.fullmatch(inside):
        return Piece("number", marker[0], NUMBER, float(near[1]), float(near[2]))
    return Piece("typed", inside.removeprefix("type "))
