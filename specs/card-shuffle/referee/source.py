"""What the handout asks of the source itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.api import Finding, Program, failed, passed
from grader.source import Outline, outline, style_remarks

_HEADER = {"the course": r"course|csc", "your name": r"name|author|\bby\b", "the lab": r"lab"}
_MOST_NAMED = 4


def judge_source(program: Program) -> Iterator[Finding]:
    found, main = outline(program.sources), program.files[0]
    faults = {"header-comment": _header(found.headers[main]), "file-name": _file_name(main)}
    if found.enums:
        yield passed("enumerated-types")
    elif found.readable and "enum" not in _macros(program):
        yield failed("enumerated-types", "The program declares no enumerated type.", file=main)
    if found.readable:
        faults |= {"card-class": _card_class(found), "functions-commented": _comments(found)}
    for rule, fault in faults.items():
        yield failed(rule, fault, file=main) if fault else passed(rule)
    yield from style_remarks(found, comments=False)


def _macros(program: Program) -> list[str]:
    """The words in macros, which the parser does not look into."""
    text = "\n".join(program.sources.values()).replace("\\\n", " ")
    return re.findall(r"\w+", " ".join(re.findall(r"#\s*define.*", text)))


def _header(header: str) -> str:
    if not header:
        return "The file does not start with a header comment."
    missing = [what for what, words in _HEADER.items() if not re.search(words, header, re.I)]
    return f"The header comment does not give {' or '.join(missing)}." if missing else ""


def _file_name(file: str) -> str:
    path = PurePosixPath(file)
    return "" if re.search(r"._306L0?8", path.stem, re.I) else f"The file is called {path.name}."


def _card_class(found: Outline) -> str:
    enums = {enum.name for enum in found.enums}
    if not found.classes:
        return "The program has no class."
    if enums - {""} and not any(each.uses & enums for each in found.classes):
        return "No class uses the enumerated types."
    return ""


def _comments(found: Outline) -> str:
    # A one-line getter says all that a comment could.
    bare = [
        f.name for f in found.functions if not f.commented and f.length > 1 and f.name != "main"
    ]
    names = list(dict.fromkeys(bare))
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    listed = ", ".join(f"`{name}`" for name in names[:_MOST_NAMED])
    return f"No comment explains {listed}{more}." if names else ""
