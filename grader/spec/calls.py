"""Checks of Python functions: a table of calls and results, and the tests in a pytest file.

add(1, 2) -> 3
area(1) -> 3.14 ± 0.01
convert("cat") raises ValueError
jar = Jar(10)                       a line with no result prepares those that use `jar`
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from grader.spec.transcript import NUMBER, NotationError

_OUTCOME = re.compile(r" *-> *| +raises +")
_TOLERANCE = re.compile(rf"(.*?) *(?:±|\+/?-) *({NUMBER}) *(?:#.*)?")


@dataclass(frozen=True)
class Call:
    code: str
    returns: str | None = None  # a literal, as it was written
    tolerance: float = 0
    raises: str | None = None
    before: tuple[tuple[str, bool], ...] = ()  # lines to run first, and whether each must succeed


@dataclass(frozen=True)
class Test:
    file: str  # its name, without folders
    source: str
    id: str  # `test_add` or `TestJar::test_size`
    title: str


def parse_calls(text: str) -> list[Call]:
    """Each call runs afresh, after those earlier lines alone with which it shares a variable."""
    calls, variables = [], set[str]()
    earlier: list[tuple[str, bool, set[str]]] = []
    for number, line in enumerate(map(str.strip, text.split("\n"))):
        try:
            call = _call(line)
            tree = ast.parse(call.code if call else line)
        except (SyntaxError, ValueError) as error:
            cause = f"`{line}` is not like `add(1, 2) -> 3` or `add(1, None) raises TypeError`"
            raise NotationError(number, cause) from error
        if call and call.returns is not None and not _is_literal(call.returns):
            cause = f"the result `{call.returns}` must be written out, with text in quotes"
            raise NotationError(number, cause)
        if not call and tree.body and _is_forgotten_result(tree.body[0], variables):
            raise NotationError(number, f"`{line}` has no `->`, so nothing would be checked")
        variables |= set(_assigned(tree))
        names = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)} | set(_assigned(tree))
        if call:
            before, needed = list[tuple[str, bool]](), names & variables
            for code, prepares, used in reversed(earlier):
                if used & needed or code.startswith("from ") or not used:
                    before.insert(0, (code, prepares))
                    needed |= used
            calls.append(Call(call.code, call.returns, call.tolerance, call.raises, tuple(before)))
        if tree.body and (names & variables or not call):
            earlier.append((call.code if call else line, not call, names & variables))
    return calls


def _call(line: str) -> Call | None:
    """An arrow may also stand inside a string, so the first that follows whole code counts."""
    for arrow in () if line.startswith("#") else _OUTCOME.finditer(line):
        code, outcome = line[: arrow.start()], line[arrow.end() :]
        with suppress(SyntaxError):
            ast.parse(code, mode="eval")
            if "raises" in arrow[0]:
                name = re.fullmatch(r"(?:\w+\.)*(\w+) *(?:#.*)?", outcome)
                return Call(code, raises=name[1]) if name else None
            if (near := _TOLERANCE.fullmatch(outcome)) and _is_literal(near[1]):
                return Call(code, near[1], abs(float(near[2])))
            return Call(code, outcome)
    return None


def _is_literal(text: str) -> bool:
    try:
        ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError):
        return False
    return True


def _is_forgotten_result(statement: ast.stmt, variables: set[str]) -> bool:
    """Such as `add(1, 2) == 3`. A call for its effect, as `jar.fill(2)` is, prepares later ones."""
    if not isinstance(statement, ast.Expr):
        return False
    names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return not (isinstance(statement.value, ast.Call) and names & variables)


def _assigned(tree: ast.AST) -> Iterator[str]:
    for statement in getattr(tree, "body", ()):
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            yield statement.name
        for node in () if isinstance(statement, ast.Expr) else ast.walk(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id
            elif isinstance(node, ast.alias):
                yield (node.asname or node.name).partition(".")[0]


def list_tests(file: str, source: str) -> list[Test]:
    """The file is read, not run. A parametrized test is one check. Raises ValueError."""
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise ValueError(f"{file}, line {error.lineno}, is not Python: {error.msg}") from error
    tests: dict[str, Test] = {}
    for name, node in _tests(tree.body, ""):
        if name in tests:
            raise ValueError(f"{file} has two tests called `{name}`, so the first would never run")
        words = re.sub(r"(^|::)[Tt]est_?|_", " ", name).split()
        title = (ast.get_docstring(node) or "").partition("\n")[0] or " ".join(words) or name
        tests[name] = Test(file, source, name, title)
    if not tests:
        raise ValueError(f"{file} has no function whose name starts with `test`")
    return list(tests.values())


def _tests(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in body:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            if not any("fixture" in ast.unparse(each) for each in node.decorator_list):
                yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            bases = [ast.unparse(base) for base in node.bases]
            if node.name.startswith("Test") or any(base.endswith("TestCase") for base in bases):
                yield from _tests(node.body, f"{prefix}{node.name}::")
