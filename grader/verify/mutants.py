"""Mutants: copies of a source file with one small mistake each, of the kinds that people make."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from grader.source.tree import ancestors, field, parse, row, text, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_OPPOSITES = (
    ("<", "<="), (">", ">="), ("==", "!="), ("in", "not in"), ("is", "is not"),
    ("and", "or"), ("&&", "||"), ("+", "-"), ("+=", "-="), ("++", "--"),
    ("True", "False"), ("true", "false"), ("min", "max"), ("any", "all"),
)  # fmt: skip
_SWAPS = {
    **dict(_OPPOSITES),
    **{second: first for first, second in _OPPOSITES},
    **{"*": "+", "/": "*", "//": "%", "%": "*", "not": "", "!": ""},
}
_OPERATIONS = re.compile(r"\w*(operator|expression)|augmented_assignment|call|method_invocation")
_TRUTHS = ("true", "false")
_NUMBERS = re.compile(r"integer|float|number_literal|decimal_\w+_literal")
_TEXTS = ("string_content", "string_fragment", "character", "format_specifier")
# Group 1 is a character that stands for itself: not in an escape or in a printf field.
_LETTER = re.compile(r"\\(?:[uUx][0-9a-fA-F]+|\d+(?:\[[\d;]*\w)?|.)|%[-\d.]*\w|([^\s{}])")
_STATEMENTS = ("expression_statement", "break_statement", "continue_statement")
_BRANCHES = ("if_statement", "elif_clause")
# Changing these shows nothing about the specs: they do not run, or they only start the program.
_INERT = re.compile(r"type|decorator|preproc_include|assert_statement|template_argument_list")


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    before: str  # that line
    after: str
    data: bytes  # the whole file


def make_mutants(file: str, source: str) -> list[Mutant]:
    tree = parse(file, source)
    data = b"\n".join(tree.lines)
    mutants = {}
    for node in walk(tree.root):
        for target, new in _changes(node, python=tree.grammar == "python"):
            if _is_inert(target):
                continue
            changed = data[: target.start_byte] + new.encode() + data[target.end_byte :]
            before, after = tree.lines[row(target)], changed.split(b"\n")[row(target)]
            mutant = Mutant(file, row(target) + 1, _shown(before), _shown(after), changed)
            mutants[changed] = target.start_byte, mutant
    return [mutant for _, mutant in sorted(mutants.values(), key=lambda pair: pair[0])]


def _changes(node: Node, python: bool) -> Iterator[tuple[Node, str]]:
    if node.type in _STATEMENTS:
        if not _is_docstring(node) and not _defines_a_name(node):
            yield node, "pass" if python else ";"
    elif node.type in _BRANCHES:
        condition = field(node, "condition")
        if condition and "__name__" not in text(condition):
            yield condition, "False" if python else "(0 > 1)"
    elif _NUMBERS.fullmatch(node.type):
        if re.fullmatch(r"0|[1-9]\d*|\d*\.\d+", text(node)):
            value = float(text(node)) if "." in text(node) else int(text(node))
            yield from (
                (node, str(round(value + step, 9))) for step in (1, -1) if value + step >= 0
            )
    elif node.type in _TEXTS:
        if (misspelt := _misspelt(text(node), node.type)) != text(node):
            yield node, misspelt
    elif node.type in _TRUTHS or (node.parent and _OPERATIONS.fullmatch(node.parent.type)):
        is_token = node.type in (*_TRUTHS, "identifier") or not node.is_named
        if is_token and text(node) in _SWAPS:
            yield node, _SWAPS[text(node)]


def _misspelt(words: str, kind: str) -> str:
    if kind == "format_specifier":
        return re.sub(r"\d+", lambda width: str(int(width[0]) + 1), words, count=1)
    if not words.strip():
        return words + " "
    letter = next((found for found in _LETTER.finditer(words) if found[1]), None)
    if letter is None:
        return words
    return words[: letter.start()] + ("y" if letter[1] == "x" else "x") + words[letter.end() :]


def _is_docstring(node: Node) -> bool:
    return node.type == "expression_statement" and node.children[0].type == "string"


def _defines_a_name(node: Node) -> bool:
    """Without a Python constant there is only a NameError, which teaches nothing."""
    at_top = node.parent is not None and node.parent.type == "module"
    return at_top and node.children[0].type == "assignment"


def _is_inert(node: Node) -> bool:
    return any(
        _INERT.fullmatch(above.type)
        or _is_docstring(above)
        or (above.type == "comparison_operator" and "__name__" in text(above))
        for above in ancestors(node)
    )


def _shown(line: bytes) -> str:
    return line.decode(errors="replace").strip()
