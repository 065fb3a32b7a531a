"""What the handout asks of the source itself."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated

from msgspec import Meta, structs

from grader.api import Assignment, Finding, Program, Section, failed, not_tested, passed
from grader.source import Outline, outline, style_remarks

_HEADER = {"the course": r"course|csc", "your name": r"name|author|\bby\b", "the lab": r"lab"}
_MOST_NAMED = 4
_UNPARSED = "The source could not be parsed."


class Settings(Section, frozen=True, kw_only=True):
    file_name: Annotated[
        str,
        Meta(description="What the file with `main` is called. `{name}` stands for any text."),
    ] = "{name}_306L8.cpp"

    def __post_init__(self) -> None:
        if not re.fullmatch(r"(?:\{name\}|[^{}/\\])+", self.file_name):
            raise ValueError(
                "`file_name` is a file's name, in which only `{name}` may stand for text"
            )


def adapt(assignment: Assignment) -> Assignment:
    """Name the course's own file in the rule about it."""
    usual, own = (
        each.file_name.format(name="YourLastName") for each in (Settings(), assignment.settings)
    )
    rules = {}
    for part, known in assignment.rules.items():
        rule = known["file-name"]
        title, hint = (text.replace(usual, own) for text in (rule.title, rule.hint))
        rules[part] = {**known, "file-name": structs.replace(rule, title=title, hint=hint)}
    return replace(assignment, rules=rules)


def judge_source(program: Program) -> Iterator[Finding]:
    found, main = outline(program.sources), program.files[0]
    faults = {
        "header-comment": _header(found.headers[main]),
        "file-name": _file_name(main, program.settings.file_name),
    }
    if found.enums:
        yield passed("enumerated-types")
    elif found.readable and "enum" not in _macros(program):
        yield failed("enumerated-types", "The program declares no enumerated type.", file=main)
    else:
        yield not_tested("enumerated-types", _UNPARSED)
    if found.readable:
        faults |= {"card-class": _card_class(found), "functions-commented": _comments(found)}
    else:
        yield from (not_tested(rule, _UNPARSED) for rule in ("card-class", "functions-commented"))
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


def _file_name(file: str, wanted: str) -> str:
    """Case, the language's suffix and a zero before a number, as in `L08`, are free."""
    own, due = (
        re.sub(r"(?<!\d)0+(?=\d)", "", PurePosixPath(n).stem.lower()) for n in (file, wanted)
    )
    pattern = ".+".join(map(re.escape, due.split("{name}")))
    return "" if re.fullmatch(pattern, own) else f"The file is called {PurePosixPath(file).name}."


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
