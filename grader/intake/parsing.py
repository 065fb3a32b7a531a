"""The tree-sitter parsers, each loaded when it is first needed."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node


def grammar_of(file: str) -> str:
    return {"java": "java", "py": "python"}.get(file.rpartition(".")[2].lower(), "cpp")


def parse(grammar: str, source: bytes) -> Node:
    """`grammar` is `cpp`, which also reads C, `java` or `python`."""
    from tree_sitter import Parser

    return Parser(_language(grammar)).parse(source).root_node


def walk(node: Node) -> Iterator[Node]:
    """A node and all below it. Not recursive: a long `else if` chain is a deep tree."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += node.children


def text(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


@cache
def _language(grammar: str) -> Language:
    from tree_sitter import Language

    return Language(importlib.import_module(f"tree_sitter_{grammar}").language())
