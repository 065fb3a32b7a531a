"""A file as the parser's tokens, to colour it and to compare it with others."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from grader.intake.parsing import grammar_of, parse
from grader.source.tree import COMMENTS

MOST_CHARACTERS = 200_000  # more is no student's own typing, and would be slow

STRINGS = frozenset(
    ("string", "string_literal", "raw_string_literal", "char_literal", "character_literal")
)
_WHOLE = STRINGS.union(COMMENTS)
_IMPORTS = frozenset(
    [
        "preproc_include",
        "using_declaration",
        "import_declaration",
        "package_declaration",
        "import_statement",
        "import_from_statement",
    ]
)


class Token(NamedTuple):
    kind: str  # the parser's: `identifier`, `number_literal`, or a keyword or a sign itself
    text: bytes
    start: int  # in the file's UTF-8
    row: int
    imports: bool  # it is part of an `#include` or the like


@lru_cache(maxsize=8)  # a class's file is coloured and then compared
def tokens(file: str, source: str) -> tuple[Token, ...]:
    data = source[:MOST_CHARACTERS].encode(errors="replace")
    cursor, found, imported_to = parse(grammar_of(file), data + b"\n").walk(), [], 0
    while node := cursor.node:
        kind = node.type
        if kind in _IMPORTS:
            imported_to = node.end_byte
        if kind not in _WHOLE and cursor.goto_first_child():
            continue
        start, end = node.byte_range
        if text := data[start:end]:
            found.append(Token(kind, text, start, node.start_point[0], start < imported_to))
        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                return tuple(found)
    return tuple(found)
