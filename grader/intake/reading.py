"""What a Java or Python file declares and uses, which tells what other files it needs."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from grader.intake.parsing import parse, text, walk
from grader.text import decode

if TYPE_CHECKING:
    from tree_sitter import Node

_JAVA_TYPES = tuple(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
JAVA_NAMES = ("identifier", "type_identifier")


@dataclass(frozen=True)
class PythonFile:
    modules: tuple[str, ...]  # dotted, as imported; `from a import b` gives `a.b`
    guarded: bool  # by `if __name__ == "__main__"`
    parses: bool


@dataclass(frozen=True)
class JavaFile:
    package: str
    imported: tuple[str, ...]  # packages
    types: tuple[str, ...]  # those at the top level, a public one first
    words: frozenset[str]
    has_main: bool
    classless: bool  # its `main` is outside any class, as Java 21 allows


@lru_cache(maxsize=64)
def read_python(data: bytes) -> PythonFile:
    root = parse("python", decode(data).encode())
    modules, guarded = [], False
    for node in walk(root):
        if node.type in ("import_statement", "import_from_statement"):
            package = "".join(text(node.child_by_field_name("module_name")).split())
            prefix = package if package.endswith(".") or not package else f"{package}."
            for name in node.children_by_field_name("name"):
                modules.append(prefix + text(name.child_by_field_name("name") or name))
            modules += [package] if package else []
        elif node.type == "if_statement" and node.parent == root:
            condition = text(node.child_by_field_name("condition"))
            guarded |= "__name__" in condition and "__main__" in condition
    return PythonFile(tuple(sorted(set(modules))), guarded, not root.has_error)


def module_paths(user: str, data: bytes, roots: tuple[str, ...]) -> Iterator[str]:
    """Every file that this one's imports could mean, where `roots` are on Python's path."""
    for module in read_python(data).modules:
        steps = [step for step in module.split(".") if step]
        above = [".."] * (len(module) - len(module.lstrip(".")) - 1)
        for base in (*roots, posixpath.join(posixpath.dirname(user), *above)):
            for end in range(len(steps)):
                path = posixpath.normpath(posixpath.join(base, *steps[: end + 1]))
                yield from (f"{path}.py", f"{path}/__init__.py")


@lru_cache(maxsize=64)
def read_java(data: bytes) -> JavaFile:
    root = parse("java", decode(data).encode())
    nodes = list(walk(root))
    leaves = sorted((n for n in nodes if not n.child_count), key=lambda n: n.start_byte)
    top = {kind: [n for n in root.children if n.type == kind] for kind in _TOP}
    # The words are read too, since a mistake, which javac should name, can hide a declaration.
    words = [text(leaf) for leaf in leaves if not leaf.type.endswith(("comment", "fragment"))]
    has_main = any(words[at : at + 3] == ["void", "main", "("] for at in range(len(words)))
    types = sorted(_types(root, words), key=lambda found: not found[1])
    loose = [text(node.child_by_field_name("name")) for node in top["method_declaration"]]
    classless = "main" in loose and not root.has_error
    return JavaFile(
        package=next((_dotted(node) for node in top["package_declaration"]), ""),
        imported=tuple(_dotted(node).rpartition(".")[0] for node in top["import_declaration"]),
        types=() if classless else tuple(name for name, _ in types),
        words=frozenset(text(leaf) for leaf in leaves if leaf.type in JAVA_NAMES),
        has_main=has_main,
        classless=classless,
    )


_TOP = ("package_declaration", "import_declaration", "method_declaration")


def _types(root: Node, words: list[str]) -> list[tuple[str, bool]]:
    """Each name, and whether it is public."""
    found = [
        (text(node.child_by_field_name("name")), _is_public(node))
        for node in root.children
        if node.type in _JAVA_TYPES
    ]
    if root.has_error and "class" in words[:-1]:
        at = words.index("class")
        if words[at + 1].isidentifier() and words[at + 1] not in dict(found):
            found.insert(0, (words[at + 1], "public" in words[max(at - 3, 0) : at]))
    return found


def _is_public(node: Node) -> bool:
    return any(word.type == "public" for word in node.children[0].children)


def _dotted(declaration: Node) -> str:
    parts = (n for n in declaration.named_children if n.type.endswith(("identifier", "asterisk")))
    return "".join(".".join(map(text, parts)).split())
