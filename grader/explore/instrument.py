"""A copy of the reference that reports each test it makes, and can be any of its own mutants.

`a < b` becomes `t(7, v(14, a) < v(15, b))`. Each thing that a run sees for the first time goes to a
log, as the number (2 × site + outcome) × 2048 + tag. A tag below 64 says how far apart the two
sides were (32: equal; 0: no numbers), and a higher one names the test before. A mutant is chosen
by a file, so that one build serves them all, in any of the languages.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from grader.intake.submission import Submission
from grader.source.tree import Tree, field, parse, parts, row, text

if TYPE_CHECKING:
    from tree_sitter import Node

LOG, MUTANT_FILE = "grader-probes", "grader-mutant"
TAGS, EQUAL, FIRST_EDGE = 2048, 32, 64
NEVER, ALWAYS, FLIPS_AT_EQUAL = 0, 1, 3  # a mutant's mode; 2 and 4 flip one below and one above

_PROBES = Path(__file__).parent / "probes"
_MOST_SITES = 980
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_LOGIC = ("&&", "||", "!", "and", "or", "not")
_WRAPPERS = ("parenthesized_expression", "condition_clause")
_BLOCKS = ("compound_statement", "block", "constructor_body")
_NO_TESTS = re.compile(r"true|false|\w*(literal|integer|declaration|statement)|instanceof\w*")
_NO_SIDES = re.compile(r"0|NULL|nullptr|null|None")  # a null pointer must stay a literal
_FIXED = re.compile(
    r"array_declarator|template_argument_list|enumerator|switch_label|static_assert"
)
_FIXED_DECLARATION = re.compile(r"(static|constexpr|if\s+constexpr)\b")


@dataclass(frozen=True)
class Site:
    sort: Literal["block", "test", "division"]
    file: str
    line: int
    text: str
    operator: str = ""


def mutant_file(site: int = -1, mode: int = 0) -> dict[str, bytes]:
    return {MUTANT_FILE: struct.pack("2i", site, mode)}


def instrument(submission: Submission, sources: Mapping[str, str]) -> tuple[Submission, list[Site]]:
    """`sources` are the program's files, the one with `main` first."""
    files, main = dict(submission.files), next(iter(sources))
    sites: list[Site] = []
    for name, source in sources.items():
        tree = parse(name, source)
        code = _Rewriter(tree, sites).render(tree.root, tree.grammar == "python")
        if tree.grammar == "cpp":
            code = (_PROBES / "probes.h").read_text("utf-8") + code
        elif tree.grammar == "java" and name == main:
            code += (_PROBES / "Probes.java").read_text("utf-8")
        elif tree.grammar == "python":
            head = re.match(r"(?s)(?:.*\n)?from __future__ [^\n]*\n|", code)
            at = head.end() if head else 0
            code = f"{code[:at]}from grader_probes import *\n{code[at:]}"
            module = str(Path(main).with_name("grader_probes.py"))
            files[module] = (_PROBES / "grader_probes.py").read_bytes()
        files[name] = code.encode()
    return replace(submission, files=files, main=main), sites


def literals(sources: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """The texts and the numbers that the sources spell out."""
    trees = [parse(name, source) for name, source in sources.items()]
    texts = [n for t in trees for n in t.find("string_content", "string_fragment", "raw_string")]
    kinds = ("integer", "float", "number_literal", "decimal_integer_literal")
    numbers = [n for t in trees for n in t.find(*kinds, "decimal_floating_point_literal")]
    spelt = [re.sub(r"\\.|%[-\d.]*l*[a-z]", " ", text(node)) for node in texts]
    return spelt, sorted(
        {m[0] for n in numbers if (m := re.match(r"\d+(\.\d+)?", text(n).lstrip("-")))}
    )


class _Rewriter:
    def __init__(self, tree: Tree, sites: list[Site]) -> None:
        self.tree, self.sites = tree, sites
        self.data = b"\n".join(tree.lines)
        self.prefix = "GraderProbes." if tree.grammar == "java" else "grader_"

    def render(self, node: Node, live: bool, tested: bool = False) -> str:
        """`live`: it is worked out as the program runs. `tested`: it is used as a truth value."""
        if not node.child_count and not tested:
            return text(node)
        if _FIXED.match(node.type) or (live and _FIXED_DECLARATION.match(text(node)[:20])):
            return text(node)
        live = (live or node.type in _BLOCKS) and len(self.sites) < _MOST_SITES
        operators = [child.type for child in node.children if not child.is_named]
        sides = parts(node)
        if live and node.type in ("binary_expression", "binary_operator", "comparison_operator"):
            if len(sides) == 2 and operators[0] in _COMPARISONS:
                return self._comparison(node, sides[0], operators[0], sides[1])
            if (
                len(sides) == 3
                and sides[1].type == "identifier"
                and {*operators} <= {*_COMPARISONS}
            ):
                both = zip(sides, operators, sides[1:], strict=False)
                return f"({' and '.join(self._comparison(node, *each) for each in both)})"
            if operators[0] in ("/", "//") and not tested:
                site = self._site("division", node)
                quotient = self._sides(site, sides[0], operators[0], sides[1])
                return f"{self.prefix}v({~site}, {quotient})"
        is_logic = "expression" in node.type or "operator" in node.type
        is_logic = is_logic and bool(operators) and operators[0] in _LOGIC
        passes_on = is_logic or (tested and node.type in _WRAPPERS)
        inner = sides if passes_on else _conditions(node)
        if node.type == "boolean_operator" and not tested:  # `name or "none"` is a value
            inner = sides[:1]
        code = "".join(self._pieces(node, live, inner))
        if live and tested and not passes_on and not _NO_TESTS.fullmatch(node.type):
            return self._test(self._site("test", node), code)
        return code

    def _pieces(self, node: Node, live: bool, tested: list[Node]) -> Iterator[str]:
        at, first = node.start_byte, _first_statement(node) if live else None
        for child in node.children:
            yield self.data[at : child.start_byte].decode()
            if child == first:
                yield self._reached(child)
            is_label = node.type == "case_statement" and child == field(node, "value")
            yield self.render(child, live and not is_label, child in tested)
            at = child.end_byte
        yield self.data[at : node.end_byte].decode()

    def _reached(self, statement: Node) -> str:
        note = f"{self.prefix}note({self._site('block', statement)}, 1, 0)"
        indent = self.tree.lines[row(statement)][: statement.start_point[1]].decode()
        starts_line = self.tree.grammar == "python" and not indent.strip()
        return f"{note}\n{indent}" if starts_line else f"{note}; "

    def _comparison(self, node: Node, left: Node, operator: str, right: Node) -> str:
        site = self._site("test", node, operator)
        self.sites[site] = replace(self.sites[site], text=f"{text(left)} {operator} {text(right)}")
        return self._test(site, self._sides(site, left, operator, right))

    def _sides(self, site: int, left: Node, operator: str, right: Node) -> str:
        one, other = (
            text(side)
            if _NO_SIDES.fullmatch(text(side))
            else f"{self.prefix}v({slot}, {self.render(side, True)})"
            for slot, side in enumerate((left, right), 2 * site)
        )
        return f"{one} {operator} {other}"

    def _test(self, site: int, code: str) -> str:
        if self.tree.grammar == "cpp":
            return f"(grader_t({site}, ({code}) ? 1 : 0) != 0)"
        return f"{self.prefix}t({site}, ({code}))"

    def _site(
        self, sort: Literal["block", "test", "division"], node: Node, operator: str = ""
    ) -> int:
        first_line = text(node).partition("\n")[0]
        self.sites.append(Site(sort, self.tree.file, row(node) + 1, first_line, operator))
        return len(self.sites) - 1


def _conditions(node: Node) -> list[Node]:
    if node.type == "conditional_expression" and not field(node, "condition"):  # Python's
        return parts(node)[1:2]
    condition = field(node, "condition")
    if condition is None or node.type.startswith(("switch", "preproc")):
        return []
    return [] if "__name__" in text(condition) else [condition]


def _first_statement(node: Node) -> Node | None:
    """Of a block that can be reached or not. A `switch` has cases, and a class only defines."""
    if node.type in ("case_statement", "switch_block_statement_group"):
        return next((n for n in parts(node) if n.type.endswith("statement")), None)
    owner = node.parent.type if node.parent else ""
    if node.type not in _BLOCKS[:2] or owner.startswith(("switch_statement", "match", "class")):
        return None
    return next(iter(parts(node)), None)
