"""Finding statements that are out of line, whatever the style of braces and the width of a tab."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from grader.source.model import Place
from grader.source.tree import Tree, parts, row

if TYPE_CHECKING:
    from tree_sitter import Node

_BLOCKS = ("compound_statement", "block", "constructor_body")
_PLACED_FREELY = ("preproc", "labeled_statement", "case_statement")
_TAB_WIDTHS = (8, 4, 2, 3)


def find_ragged(tree: Tree) -> list[Place]:
    if tree.grammar == "python" or tree.root.has_error:
        return []
    # Where tabs and spaces are mixed, the author saw them at the width that fits best.
    widths = _TAB_WIDTHS if any(b"\t" in line for line in tree.lines) else _TAB_WIDTHS[:1]
    rows = min((sorted(_ragged_rows(tree, width)) for width in widths), key=len)
    return [Place(tree.file, number + 1) for number in rows]


def _ragged_rows(tree: Tree, tab: int) -> Iterator[int]:
    """A block's statements should start in one column, to the right of whatever owns the block."""
    for block in tree.find(*_BLOCKS):
        indents = {
            row(statement): _indent(tree, statement, tab)
            for statement in parts(block)
            if _starts_line(tree, statement) and not statement.type.startswith(_PLACED_FREELY)
        }
        margin = _margin(tree, block, tab)
        deeper = Counter(indent for indent in indents.values() if indent > margin)
        usual = max(deeper, key=deeper.__getitem__, default=None)
        yield from (number for number, indent in indents.items() if indent != usual)


def _margin(tree: Tree, block: Node, tab: int) -> int:
    owner = block.parent
    if owner is None or owner.type in (*_BLOCKS, "lambda_expression", "case_statement"):
        return -1
    return _indent(tree, owner, tab)


def _starts_line(tree: Tree, node: Node) -> bool:
    return not tree.lines[row(node)][: node.start_point[1]].strip()


def _indent(tree: Tree, node: Node, tab: int) -> int:
    line = tree.lines[row(node)].expandtabs(tab)
    return len(line) - len(line.lstrip())
