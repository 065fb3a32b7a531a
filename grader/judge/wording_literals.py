"""The text that a student wrote into their program, as opposed to what it works out."""

from __future__ import annotations

import re
from collections.abc import Mapping
from importlib import import_module

_GRAMMARS = {"c": "cpp", "c++": "cpp", "java": "java", "python": "python"}
_QUOTED = ("string", "string_literal", "raw_string_literal", "char_literal", "character_literal")
_LINE_END = re.compile(r"\\n|\n")
# Escapes, and the places that printf and format fill in.
_GAP = re.compile(r"""\\[^"']|%[-+#0-9.*,]*(?:ll|[lhz])?[a-zA-Z]|\{[^{}]*\}""")


def literals(sources: Mapping[str, str], language: str) -> frozenset[str]:
    """Each line of each string in the sources, with a space for whatever is filled in."""
    from tree_sitter import Language, Parser

    parser = Parser(Language(import_module(f"tree_sitter_{_GRAMMARS[language]}").language()))
    pending = [parser.parse(text.encode(errors="replace")).root_node for text in sources.values()]
    found = []
    while pending:
        node = pending.pop()
        text = (node.text or b"").decode(errors="replace") if node.is_named else ""
        if node.type in _QUOTED and text:
            found.append(text.lstrip("fFrRbBuUL8").strip("\"'"))
        elif node.type == "preproc_arg":  # the parser leaves the body of a #define unread
            found += re.findall(r'"((?:\\.|[^"\\])*)"', text)
        is_docstring = node.type == "expression_statement" and text.startswith(('"""', "'''"))
        pending += () if is_docstring else node.children
    lines = (_GAP.sub(" ", line).strip() for text in found for line in _LINE_END.split(text))
    return frozenset(filter(None, lines))
