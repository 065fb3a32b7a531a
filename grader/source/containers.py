"""Finding what a program could keep its data in, and the most that each could hold.

A missing container can cost points, so every doubt goes the student's way: a capacity is given
only where the source proves it, and whatever is indexed counts even if its type is a mystery.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from grader.source.model import Container
from grader.source.tree import NAMES, Tree, ancestors, field, last_name, parts, row, text, walk

if TYPE_CHECKING:
    from tree_sitter import Node

# The names of types that are containers, and of functions that make one.
_MAKERS = re.compile(
    r"(unordered_|forward_|priority_|frozen|default|multi|val|byte|bit|nd)*"
    r"(vector|array|deque|list|dict|map|set|queue|stack|tuple)"
    r"|\w*(List|Map|Set|Deque|Queue|Dict)|Vector|Stack|Hashtable|Arrays|StringB(uilder|uffer)"
    r"|(m|c|re|aligned_)alloc|alloca|make_unique|make_shared|split|splitlines|sorted|sample"
)
_COMPREHENSIONS = ("list_comprehension", "set_comprehension", "dictionary_comprehension")
_DISPLAYS = ("initializer_list", "array_initializer", "list", "tuple", "set", "dictionary")
_STRINGS = ("string_literal", "string", "raw_string_literal", "concatenated_string")
_SUBSCRIPTS = ("subscript_expression", "subscript", "array_access")
_MEMBERS = ("field_expression", "attribute", "method_invocation")
_BINDINGS = ("init_declarator", "variable_declarator", "assignment")
_ASSIGNMENTS = ("assignment_expression", "assignment", "augmented_assignment")
_FOR_EACH = ("for_range_loop", "enhanced_for_statement", "for_statement", "for_in_clause")
_LOOPS = (*_FOR_EACH, "while_statement", "do_statement")
_INDEXING = ("at", "substr", "substring", "charAt")
_READING = (*_INDEXING, "size", "length", "get", "index", "items", "keys", "values")
_POINTER = "pointer_declarator"
_GROWING = ("append", "push_back", "insert")

Found = tuple["Node", int | None]


def find_containers(trees: Sequence[Tree]) -> Iterator[Container]:
    numbers = _constants(trees)
    changing = {text(name) for tree in trees for name in tree.find(*NAMES) if not _only_read(name)}
    declared = [
        (tree, found)
        for tree in trees
        for found in (*_arrays(tree, numbers), *_literals(tree, changing))
    ]
    known = {_variable(node) for _, (node, _) in declared} | {"argv"}
    for tree in trees:
        found = [found for owner, found in declared if owner is tree]
        found += [(node, None) for node in _others(tree, [node for node, _ in found])]
        found += _indexed(tree, trees, known, changing)
        for node, capacity in found:
            yield Container(tree.file, row(node) + 1, capacity)


def _constants(trees: Sequence[Tree]) -> dict[str, int]:
    """Names that stand for one plain number throughout."""
    values: dict[str, set[str]] = {}
    for tree in trees:
        for node in tree.find("preproc_def", "init_declarator", "parameter_declaration"):
            constant = node.type == "preproc_def" or "const" in text(node.parent)
            value = text(field(node, "value")).strip() if constant else ""
            values.setdefault(last_name(node), set()).add(value)
    only = {name: min(texts) for name, texts in values.items() if len(texts) == 1}
    return {name: int(value) for name, value in only.items() if _is_number(value)}


def _is_number(word: str) -> bool:
    return re.fullmatch(r"[1-9][0-9]{0,9}", word) is not None


def _arrays(tree: Tree, numbers: Mapping[str, int]) -> Iterator[Found]:
    """The arrays of C and C++, which never grow."""
    for node in tree.find("array_declarator"):
        above = [ancestor.type for ancestor in ancestors(node) if ancestor.type != _POINTER]
        if above[0] == "array_declarator" or (above[0] == "init_declarator" and _is_open(node)):
            continue  # counted with the outer dimension, or as a literal
        if "parameter_list" in above:
            yield node, 0  # its room is counted where it is made
            continue
        words = [text(field(n, "size")) for n in walk(node) if n.type == "array_declarator"]
        sizes = [int(word) if _is_number(word) else numbers.get(word, 0) for word in words]
        is_member = "field_declaration" in above or "type_definition" in above  # may be many
        yield node, None if is_member else math.prod(sizes) or None


def _is_open(declarator: Node) -> bool:
    """`names[]`, whose initialiser gives its size."""
    return not field(declarator, "size")


def _literals(tree: Tree, changing: set[str]) -> Iterator[Found]:
    """Containers that are written out in full, like a table of names."""
    for node in tree.find(*_DISPLAYS):
        owner = node.parent
        assert owner
        declarator = field(owner, "declarator")
        while declarator and declarator.type == _POINTER:
            declarator = field(declarator, "declarator")
        if owner.type in _DISPLAYS:
            continue
        if node.type == "array_initializer":
            yield node, _room(node)
        elif declarator and declarator.type == "array_declarator":
            if _is_open(declarator):
                yield node, _room(node)
        elif tree.grammar == "python" or _is_made(field(owner.parent, "type")):
            fixed = _variable(node) not in changing if owner.type in _BINDINGS else _only_read(node)
            yield node, _room(node) if fixed else None


def _room(literal: Node) -> int | None:
    """How many things a literal holds, if they are all in plain sight."""
    room = 0
    for node in walk(literal):
        if node.type in _STRINGS:
            room += len(text(node)) // 8  # a long string may be a list in itself
        if node.type in _DISPLAYS:
            room += len(parts(node))
        elif node.type.endswith(("splat", "call", "call_expression", "method_invocation")):
            return None
    return room or None


def _is_made(kind: Node | None) -> bool:
    return kind is not None and _MAKERS.fullmatch(last_name(kind)) is not None


def _variable(node: Node) -> str:
    """The name of the variable that this declares or initialises."""
    if node.type == "array_declarator":
        return last_name(node)
    return last_name(field(node.parent, "declarator", "name", "left"))


def _others(tree: Tree, counted: Sequence[Node]) -> Iterator[Node]:
    """Whatever else makes a container, of any size."""
    yield from tree.find("new_declarator", "dimensions_expr", *_COMPREHENSIONS)
    tables = {node.parent.parent for node in counted if node.parent and node.type in _DISPLAYS}
    for name in tree.find(*NAMES):
        if _MAKERS.fullmatch(text(name)):
            above = list(ancestors(name))
            statement = next((node for node in above if node.type.endswith("declaration")), None)
            if statement is None or statement not in tables or len(parts(statement)) > 3:
                yield name
    for node in tree.find(*_ASSIGNMENTS, *_MEMBERS):
        if _gathers(node):
            yield node


def _gathers(node: Node) -> bool:
    """Whether this adds, turn after turn of a loop, to something that outlives the loop."""
    if node.type in _MEMBERS:
        target = field(node, "argument", "object") if last_name(node) in _GROWING else None
    else:
        adds = text(field(node, "operator")) == "+=" and not text(field(node, "right")).isdigit()
        target = field(node, "left") if adds else None
    loop = target and next((above for above in ancestors(node) if above.type in _LOOPS), None)
    if not loop:
        return False
    inside = (n for n in walk(loop) if n.type in (*_BINDINGS, "declaration"))
    return last_name(target) not in {last_name(field(n, "left") or n) for n in inside}


def _indexed(
    tree: Tree, trees: Sequence[Tree], known: set[str], changing: set[str]
) -> Iterator[Found]:
    """Strings, pointers and unknown types that are used as containers."""
    used = [field(node, "argument", "value", "array") for node in tree.find(*_SUBSCRIPTS)]
    used += [field(node, "right", "value") for node in tree.find(*_FOR_EACH)]
    used += [
        field(node, "argument", "object")
        for node in tree.find(*_MEMBERS)
        if last_name(node) in _INDEXING
    ]
    for name, node in {last_name(node): node for node in used if node}.items():
        if name in known or node.type in _DISPLAYS or last_name(field(node, "function")) == "range":
            continue
        values = [node] if node.type in _STRINGS else _values(name, trees)
        fixed = values and name not in changing and all(v.type in _STRINGS for v in values)
        yield node, sum(len(text(value)) - 2 for value in values) if fixed else None


def _values(name: str, trees: Sequence[Tree]) -> list[Node]:
    values = (field(node, "value", "right") for tree in trees for node in tree.find(*_BINDINGS))
    return [value for value in values if value and _variable(value) == name]


def _only_read(node: Node) -> bool:
    """Whether this mention certainly leaves a container as large as it was written."""
    owner = node.parent
    assert owner
    if owner.type in _SUBSCRIPTS:  # storing under a new key makes a map grow
        return not (owner.parent and field(owner.parent, "left") == owner)
    if owner.type in _MEMBERS:
        return last_name(owner) in _READING
    if owner.type == "argument_list":
        return last_name(field(owner.parent, "function")) in ("len", "enumerate")
    if owner.type in _BINDINGS:
        is_target = field(owner, "declarator", "name", "left") == node
        value = field(owner, "value", "right")
        return is_target and value is not None and value.type in (*_DISPLAYS, *_STRINGS)
    return owner.type in (*_FOR_EACH, _POINTER)
