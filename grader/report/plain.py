"""A check as plain text, for the formats that other programs show."""

from __future__ import annotations

import shlex
from collections.abc import Iterator

from grader.report.difference import first_difference, spaces_matter, with_visible_spaces
from grader.result import Check, Evidence, Lines
from grader.text import inert


def describe(check: Check) -> str:
    place = f"At {inert(check.file)}, line {check.line}." if check.file and check.line else ""
    screens = []
    if evidence := check.evidence:
        screens = [_screen(label[0].upper() + label[1:], lines) for label, lines in given(evidence)]
        screens += _screens(evidence)
    paragraphs = (check.message, place, *screens, check.hint and f"Hint: {check.hint}")
    lines = "\n\n".join(filter(None, paragraphs)).split("\n")
    return "\n".join(inert(line, 2000) for line in lines)


def given(evidence: Evidence) -> Iterator[tuple[str, Lines]]:
    """What the run was given besides typing, each thing under its label."""
    if evidence.driver:
        yield "run by the course's", (evidence.driver,)
    if evidence.args:
        yield "arguments", (shlex.join(evidence.args),)
    for name, lines in evidence.files.items():
        yield f"input file {name}", lines or ("(empty)",)
    if evidence.piped is not None:
        yield "piped input", evidence.piped or ("(empty)",)


def _screens(evidence: Evidence) -> list[str]:
    expected, actual = evidence.expected, evidence.actual
    place = None if expected is None else first_difference(expected, actual)
    if expected is None or place is None:
        return [_screen("Your program" if evidence.replayable else "Output", actual)] * bool(actual)
    row = place[0]
    dots = spaces_matter("".join(expected[row : row + 1]), "".join(actual[row : row + 1]))
    return [_screen("Expected", expected, row, dots), _screen("Your program", actual, row, dots)]


def _screen(label: str, lines: Lines, marked: int | None = None, dots: bool = False) -> str:
    """Every line has a margin, because platforms strip leading spaces."""
    shown = [f"| {line}" for line in lines]
    if marked is not None:
        line = lines[marked] if marked < len(lines) else "(nothing)"
        shown[marked : marked + 1] = [f"> {with_visible_spaces(line) if dots else line}"]
    return "\n".join([f"{label}:", *shown])
