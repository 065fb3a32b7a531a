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

Format 2 adds these, which in format 1 are typed:

«eof»           Ctrl-D
«waiting»       as the last line: the program waits for input, whatever it printed meanwhile
«red: text»     text in that colour; also `bold`, `on red` and `plain`

A file that says `markers: braces` has {{ and }} in their place.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from grader.spec.section import FORMAT, Case, Whitespace
from grader.spec.transcript_model import ExtraLines, Markers, Prompts

if TYPE_CHECKING:
    from grader.spec.calls import Call, Test

EOF = "\x04"  # what «eof» types

NUMBER = r"[-+]?(?:\d+\.\d+|\.\d+|\d+)(?:[eE][-+]?\d+)?"
BRACKETS: dict[Markers, tuple[str, str]] = {"guillemets": ("«", "»"), "braces": ("{{", "}}")}

_NEAR = re.compile(rf" *({NUMBER}) *(?:±|\+/?-) *({NUMBER}) *")
_COMMAS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_LOOK = r"bold|plain|(?:on )?(?:black|red|green|yellow|blue|magenta|cyan|white)"
_COLOURED = re.compile(rf"((?:{_LOOK})(?: (?:{_LOOK}))*): (.*\S.*)")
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
    kind: Literal["text", "clear", "pause", "skip", "waiting"]
    pieces: tuple[Piece, ...] = ()
    seconds: float = 0
    # If any of its text must have a look: each stretch of text, with its look or none.
    looks: tuple[tuple[str, str], ...] = ()


Lines = tuple[Line, ...]


@dataclass(frozen=True)
class Transcript:
    name: str
    rule: str
    lines: tuple[Line, ...]
    args: tuple[str, ...]
    files: Mapping[str, str | bytes]
    exit: int | Literal["nonzero"] | None
    draws: tuple[tuple[int, int], ...]
    given: Mapping[str, str]
    whitespace: Whitespace
    case: Case
    origin: str  # file:line, for a referee's complaints about `given`
    prompts: Prompts = "exact"
    extra_lines: ExtraLines = "fail"
    stdin: bytes | None = None
    stderr: Lines | None = None
    writes: Mapping[str, Lines | bytes] = field(default_factory=dict)
    raises: str | None = None
    driver: str | None = None
    memory: bool = False
    call: Call | None = None  # these two are checks of Python functions, and have no `lines`
    test: Test | None = None

    @property
    def typed(self) -> list[str]:
        return [p.text for line in self.lines for p in line.pieces if p.kind == "typed"]

    @property
    def prints(self) -> bool:
        """Whether it expects anything on the screen, so that a silent program has done nothing."""
        pieces = (piece for line in self.lines for piece in line.pieces)
        may_go_astray = any(line.kind == "text" for line in self.stderr or ())
        elsewhere = self.driver is not None or may_go_astray
        return not elsewhere and any(piece.kind not in ("typed", "any") for piece in pieces)


def parse_lines(text: str, markers: Markers = "guillemets", version: int = FORMAT) -> Lines:
    lines: list[Line] = []
    opening, closing = BRACKETS[markers]
    for number, written in enumerate(text.rstrip().split("\n")):
        if lines and lines[-1].kind == "waiting":
            raise NotationError(number - 1, f"{opening}waiting{closing} must be the last line")
        try:
            lines.append(_parse_line(written.rstrip(), opening, closing, version))
        except ValueError as error:
            raise NotationError(number, str(error)) from error
    return tuple(lines)


def plain_lines(text: str) -> Lines:
    """Text in which nothing is a marker."""
    lines = (line.rstrip().expandtabs() for line in text.rstrip().split("\n"))
    return tuple(Line("text", (Piece("text", line),) if line else ()) for line in lines)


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


@lru_cache(4096)  # a menu or a table comes again and again
def _parse_line(written: str, opening: str, closing: str, version: int) -> Line:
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
    if word == "waiting" and version > 1:
        return Line("waiting")
    found: list[tuple[Piece, str]] = []  # each with its look
    position = 0
    for marker in _scanner(opening, closing).finditer(written):
        found.append((Piece("text", written[position : marker.start()]), ""))
        if version > 1 and (coloured := _COLOURED.fullmatch(marker[1] or "")):
            found.append((Piece("text", coloured[2]), coloured[1]))
        else:
            found.append((_parse_marker(marker, opening, closing, version), ""))
        position = marker.end()
    found.append((Piece("text", written[position:]), ""))
    pieces: list[Piece] = []
    for piece, _ in found:
        _add(pieces, piece)
    if any(piece.kind == "typed" for piece in pieces[:-1]):
        raise ValueError(
            "typed input ends its line, because Enter does; "
            f"if the program prints {opening} here, write {opening * 2}"
        )
    _check_patterns(pieces)
    looks = tuple((piece.text, look) for piece, look in found if piece.kind == "text")
    return Line("text", tuple(pieces), looks=looks if any(look for _, look in looks) else ())


def _add(pieces: list[Piece], piece: Piece) -> None:
    """Neighbouring texts become one, so that tabs stop where they do on the screen."""
    if piece.kind != "text":
        pieces.append(piece)
    elif piece.text:
        before = pieces.pop().text if pieces and pieces[-1].kind == "text" else ""
        pieces.append(Piece("text", (before + piece.text).expandtabs()))


def _parse_marker(marker: re.Match[str], opening: str, closing: str, version: int) -> Piece:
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
    if version > 1 and inside == "waiting":
        raise ValueError(
            f"{marker[0]} stands alone on the last line, and covers the prompt too; "
            f"to type that word, write {opening}type waiting{closing}"
        )
    if version > 1 and inside == "eof":
        return Piece("typed", EOF)
    if inside == "*":
        return Piece("any", marker[0])
    if len(inside) > 2 and inside[0] == inside[-1] == "/":
        return Piece("pattern", marker[0], inside[1:-1])
    if near := _NEAR.fullmatch(_COMMAS.sub("", inside) if version > 1 else inside):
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
