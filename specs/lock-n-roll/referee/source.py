"""The handout's technical requirements, read from the source."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from grader.api import Finding, Program, failed, not_tested, passed
from grader.source import Outline, outline, style_remarks

_METHODS_ASKED = 5  # sort, pair, triple, straight, history


def judge_source(program: Program, file_name: str) -> Iterator[Finding]:
    found = outline(program.sources)
    rules = [
        name
        for own in program.assignment.rules.values()
        for name in own
        if own[name].topic == "source"
    ]
    if not found.readable:
        yield from (not_tested(rule, "The source could not be parsed.") for rule in rules)
        return
    classes = {definition.name for definition in found.classes}
    methods = [f for f in found.functions if f.name != "main" and f.name not in classes]
    checks = [
        ("has-methods", methods, "Everything happens in `main`."),
        (
            "five-methods",
            not 0 < len(methods) < _METHODS_ASKED,
            f"Besides `main`, the methods number only {len(methods)}.",
        ),
    ]
    if program.language == "java":
        text, stem = "\n".join(program.sources.values()), file_name.removesuffix(".java")
        checks += [
            (
                "uses-random",
                _uses_random(found, text),
                "The dice do not come from the class `Random`.",
            ),
            (
                "dice-in-arrays",
                re.search(r"\bint\s*(?:\w+\s*)?\[", text),
                "There is no `int` array.",
            ),
            (
                "history-in-strings",
                re.search(r"\bString\s*\[\s*\]\s*\w+\s*[;=,]|new\s+String\s*\[", text),
                "There is no `String` array for the turns.",
            ),
            (
                "uses-printf",
                found.calls & {"printf", "format"},
                "Nothing is printed with `printf`.",
            ),
            (
                "uses-do-while",
                any(loop.kind == "do-while" for loop in found.loops),
                "There is no `do`-`while` loop.",
            ),
            (
                "class-name",
                any(fnmatchcase(name, stem.replace("{name}", "?*")) for name in classes),
                f"No class has a name of the form `{stem.replace('{name}', 'YourName')}`.",
            ),
        ]
    else:
        imported = any(re.search(r"\b(?:random|secrets)\b", s) for s in program.sources.values())
        checks.append(("uses-random", imported, "The dice do not come from the module `random`."))
        java = set(rules) - {rule for rule, _, _ in checks}
        yield from (not_tested(rule, "It applies to Java only.") for rule in sorted(java))
    for rule, holds, message in checks:
        yield passed(rule) if holds else failed(rule, message, file=program.files[0])
    yield from style_remarks(found)


def _uses_random(found: Outline, text: str) -> bool:
    """An import alone is no use; nor is a generator that lies idle beside `Math.random`."""
    if not any(name.endswith(("Random", "RandomGenerator")) for name in found.names):
        return False
    if "Math.random" not in found.calls:
        return True
    holders = [*re.findall(r"Random\s+(\w+)", text), r"Random\s*\([^;]*\)", r"current\s*\(\s*\)"]
    return bool(re.search(rf"\b(?:{'|'.join(holders)})\s*\.\s*(?:next|ints|doubles)", text))
