"""A program's source, coloured, with each finding beside its line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pygments.lexers import get_lexer_by_name
from pygments.token import Token, is_token_subtype
from pygments.util import ClassNotFound

from grader.result import ProgramResult
from grader.text import decode, inert

_MOST_LINES, _WIDEST = 3000, 400
_COLOURED = 100_000  # characters; more would be slow
_STYLES = (
    (Token.Comment.Preproc, "k"),
    (Token.Comment.PreprocFile, "s"),
    (Token.Comment, "c"),
    (Token.Keyword, "k"),
    (Token.String, "s"),
    (Token.Number, "n"),
)

Spans = list[tuple[str, str]]  # a style and its text


@dataclass(frozen=True)
class Note:
    kind: str  # a check's status, or "remark"
    text: str
    line: int


@dataclass(frozen=True)
class Listing:
    file: str
    lines: list[Spans]
    left_out: int
    notes: list[Note]


def listings(program: ProgramResult, files: Mapping[str, bytes]) -> Iterator[Listing]:
    notes = [
        *((c.file, c.status, c.message, c.line) for c in program.checks if c.status != "passed"),
        *((remark.file, "remark", remark.message, remark.line) for remark in program.remarks),
    ]
    for name in dict.fromkeys([*program.files, *(file for file, *_ in notes if file)]):
        if name in files:
            lines = decode(files[name]).removesuffix("\n").split("\n")
            kept = [inert(line.expandtabs(4), _WIDEST) for line in lines[:_MOST_LINES]]
            own = [
                Note(kind, text, min(line or 1, len(kept)))
                for file, kind, text, line in notes
                if file == name
            ]
            yield Listing(name, _coloured(kept, program.language), len(lines) - len(kept), own)


def _coloured(lines: list[str], language: str) -> list[Spans]:
    text = "\n".join(lines) + "\n"
    try:
        lexer = get_lexer_by_name(language if len(text) < _COLOURED else "text", stripnl=False)
    except ClassNotFound:
        lexer = get_lexer_by_name("text", stripnl=False)
    rows: list[Spans] = [[]]
    for token, value in lexer.get_tokens(text):
        style = next((style for kind, style in _STYLES if is_token_subtype(token, kind)), "")
        for index, piece in enumerate(value.split("\n")):
            if index:
                rows.append([])
            if rows[-1] and rows[-1][-1][0] == style:
                piece = rows[-1].pop()[1] + piece
            if piece:
                rows[-1].append((style, piece))
    return rows[: len(lines)]
