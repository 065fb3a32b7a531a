"""From source files to their outline."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import TYPE_CHECKING

from grader.source.containers import find_containers
from grader.source.indentation import find_ragged
from grader.source.model import Definition, Function, Loop, LoopKind, Outline
from grader.source.tree import COMMENTS, NAMES, Tree, field, last_name, parse, row, text, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTIONS = ("function_definition", "method_declaration", "constructor_declaration")
_CLASSES = (
    *("class_specifier", "struct_specifier"),
    *("class_declaration", "record_declaration", "class_definition"),
)
_CALLS = ("call_expression", "call", "new_expression", "object_creation_expression")
_LOOPS: dict[str, LoopKind] = {
    "for_statement": "for",
    "for_range_loop": "for-each",
    "enhanced_for_statement": "for-each",
    "while_statement": "while",
    "do_statement": "do-while",
}
_PREAMBLE = (
    *("preproc_include", "preproc_def", "preproc_call", "using_declaration"),
    *("package_declaration", "import_declaration"),
    *("import_statement", "import_from_statement", "future_import_statement"),
)
_WRAPPERS = ("template_declaration", "decorated_definition")
_PROTOTYPE_PARTS = ("pointer_declarator", "reference_declarator")


def outline(sources: Mapping[str, str]) -> Outline:
    """Outline a program, given the text of each file. A file's suffix tells its language."""
    trees = [parse(file, source) for file, source in sources.items()]
    explained = {name for tree in trees for name in _commented_prototypes(tree)}
    return Outline(
        readable=bool(trees) and not any(tree.root.has_error for tree in trees),
        length=sum(len(tree.code_rows) for tree in trees),
        functions=tuple(found for tree in trees for found in _functions(tree, explained)),
        classes=tuple(found for tree in trees for found in _types(tree, enumerated=False)),
        enums=tuple(found for tree in trees for found in _types(tree, enumerated=True)),
        loops=tuple(
            Loop(tree.file, row(node) + 1, _LOOPS[node.type])
            for tree in trees
            for node in tree.find(*_LOOPS)
        ),
        containers=tuple(find_containers(trees)),
        calls=frozenset(name for tree in trees for name in _calls(tree)),
        names=frozenset(text(node) for tree in trees for node in tree.find(*NAMES)),
        headers={tree.file: _header(tree) for tree in trees},
        comments=sum(_is_comment(node) for tree in trees for node in _prose(tree)),
        ragged=tuple(place for tree in trees for place in find_ragged(tree)),
    )


def _functions(tree: Tree, explained: set[str]) -> Iterator[Function]:
    for node in tree.find(*_FUNCTIONS):
        body = field(node, "body")
        if body is None:
            continue
        name = last_name(node)
        length = len(tree.code_rows.intersection(range(row(node), node.end_point[0] + 1)))
        opening = [*node.children, *body.named_children[:1]]
        commented = name in explained or _has_comment(node) or any(map(_is_comment, opening))
        yield Function(tree.file, row(node) + 1, name, length, commented)


def _commented_prototypes(tree: Tree) -> Iterator[str]:
    for declarator in tree.find("function_declarator"):
        node = declarator.parent
        while node and node.type in _PROTOTYPE_PARTS:
            node = node.parent
        if node and node.type not in _FUNCTIONS and _has_comment(node):
            yield last_name(declarator)


def _has_comment(node: Node) -> bool:
    """Whether a comment stands above the node, or after it on its last line."""
    while node.parent and node.parent.type in _WRAPPERS:
        node = node.parent
    above, after = node.prev_named_sibling, node.next_named_sibling
    if above is None and node.parent:  # Python hangs a block's first comment on its owner
        above = node.parent.prev_named_sibling
    if after and after.type in COMMENTS and row(after) == node.end_point[0]:
        return True
    if above is None or above.type not in COMMENTS:
        return False
    earlier = above.prev_sibling  # `} // end of deal` is not about the next function
    return earlier is None or earlier.end_point[0] < row(above) or earlier.type in _PREAMBLE


def _prose(tree: Tree) -> list[Node]:
    return tree.find(*COMMENTS, "expression_statement")


def _is_comment(node: Node) -> bool:
    """A comment, or a Python docstring."""
    if node.type == "expression_statement":
        return node.children[0].type == "string"
    return node.type in COMMENTS


def _header(tree: Tree) -> str:
    nodes = tree.root.named_children
    opening = takewhile(lambda node: _is_comment(node) or node.type in _PREAMBLE, nodes)
    comments = (text(node) for node in opening if _is_comment(node))
    return "\n".join(comment for comment in comments if not comment.startswith("#!"))


def _types(tree: Tree, *, enumerated: bool) -> Iterator[Definition]:
    for node in tree.find(*_CLASSES, "enum_specifier", "enum_declaration"):
        bases = text(field(node, "superclasses"))
        is_enum = node.type.startswith("enum") or "Enum" in bases or "Flag" in bases
        if field(node, "body") and is_enum == enumerated:
            name = field(node, "name") or field(node.parent, "declarator")  # as in a typedef
            uses = frozenset(text(inner) for inner in walk(node) if inner.type in NAMES)
            yield Definition(tree.file, row(node) + 1, last_name(name), uses)
    for node in tree.find("assignment") if enumerated else ():
        if last_name(field(field(node, "right"), "function")).endswith("Enum"):
            yield Definition(tree.file, row(node) + 1, text(field(node, "left")), frozenset())


def _calls(tree: Tree) -> Iterator[str]:
    for node in tree.find(*_CALLS):
        callee = field(node, "function", "type")
        yield last_name(callee)
        if owner := field(callee, "object", "argument", "scope"):
            yield f"{last_name(owner)}.{last_name(callee)}"
    for node in tree.find("method_invocation"):
        yield last_name(node)
        if owner := field(node, "object"):
            yield f"{last_name(owner)}.{last_name(node)}"
