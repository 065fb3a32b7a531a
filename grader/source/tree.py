"""Parsing one file with tree-sitter, and finding its nodes by type."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.intake.parsing import grammar_of
from grader.intake.parsing import parse as parse_bytes
from grader.intake.parsing import text as text
from grader.intake.parsing import walk as walk

if TYPE_CHECKING:
    from tree_sitter import Node

COMMENTS = ("comment", "line_comment", "block_comment")
NAMES = ("identifier", "type_identifier", "field_identifier", "namespace_identifier")


@dataclass(frozen=True)
class Tree:
    file: str
    grammar: str  # `cpp`, which also reads C, `java` or `python`
    lines: list[bytes]
    root: Node
    nodes: Mapping[str, list[Node]]
    code_rows: frozenset[int]

    def find(self, *types: str) -> list[Node]:
        """The nodes of these types, in the order of the text."""
        found = [node for kind in types for node in self.nodes.get(kind, ())]
        return sorted(found, key=lambda node: node.start_byte)


def parse(file: str, source: str) -> Tree:
    grammar = grammar_of(file)
    data = source.encode(errors="replace") + b"\n"  # a last `#endif` needs its line end
    root = parse_bytes(grammar, data)
    nodes = defaultdict(list)
    code_rows = set()
    for node in walk(root):
        if node.is_named:
            nodes[node.type].append(node)
        if not node.child_count and node.type not in COMMENTS:
            code_rows.add(row(node))
    return Tree(file, grammar, data.split(b"\n"), root, nodes, frozenset(code_rows))


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node


def field(node: Node | None, *names: str) -> Node | None:
    """The first of these fields that the node has."""
    children = (node.child_by_field_name(name) for name in names) if node else ()
    return next(filter(None, children), None)


def parts(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in COMMENTS]


def row(node: Node) -> int:
    return node.start_point[0]


def last_name(node: Node | None) -> str:
    """The name that a declarator declares, or that `a.b.c`, `a::b<T>` or `a[i]` ends in."""
    while node and node.type not in NAMES:
        inner = field(node, "declarator", "name", "field", "attribute")
        if node.type in ("subscript_expression", "subscript", "array_access"):
            inner = field(node, "argument", "value", "array")
        elif node.type in ("reference_declarator", "parenthesized_declarator", "generic_type"):
            inner = node.named_children[0]
        elif node.type == "scoped_type_identifier":
            inner = node.named_children[-1]
        if inner is None:
            break
        node = inner
    return text(node)
