"""What the YAML parser and the validator say, put in words that an instructor can act on."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, get_args, get_origin

import yaml

_PLAIN_WORDS = {
    r"`str(?: \| null)?` of length >= 1": "some text",
    r"`array` of length >= 1": "at least one entry",
    r"`array` of length <= (\d+)": r"at most \1 entries",
    r"`str(?: \| null)?`": "text",
    r"`int(?: \| null)?`": "a whole number",
    r"`float(?: \| null)?`": "a number",
    r"`bool`": "true or false",
    r"`array`": "a list",
    r"`object`": "keys with values",
    r"(?<=[=>] )(\d+)\.0$": r"\1",
    r"^Object missing required field": "this entry lacks the key",
    r"^Invalid enum value": "this key does not take",
    r"^Expected": "expected",
}


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a complaint about an unknown name."""
    import difflib  # not needed by a grade with a sound spec

    by_lower = {choice.lower(): choice for choice in choices}
    if close := difflib.get_close_matches(word.lower(), by_lower, 1):
        return f"did you mean `{by_lower[close[0]]}`?"
    return f"use one of: {', '.join(by_lower.values())}" if by_lower else "none is defined"


def explain_value(message: str, value: Any, kind: Any) -> str:
    """Why `value` is no `kind`, from msgspec's message."""
    message = message.removesuffix(", got `str`")
    for jargon, words in _PLAIN_WORDS.items():
        message = re.sub(jargon, words, message)
    if kind is str and not isinstance(value, str):
        return f"{message}; put quotes round text that holds a colon or starts with a bracket"
    if not isinstance(value, str):
        return message
    if choices := [choice for choice in get_args(kind) if isinstance(choice, str)]:
        return f"`{value}` is not allowed; {suggest(value, choices)}"
    if get_origin(kind) is tuple and get_args(kind)[0] is str and value:
        return f"{message}, such as [{value}]"
    return f"{message}, got " + (f"`{value[:60]}`" if value else "nothing")


def explain_syntax(error: yaml.YAMLError, text: str) -> tuple[int, str]:
    """The line at which a file stops being YAML, and the likely cause."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        odd = yaml.reader.Reader.NON_PRINTABLE.search(text)
        if odd is None:
            return 1, f"not valid YAML: {error}"
        cause = f"the control character U+{ord(odd[0]):04X} cannot be in a spec"
        return text.count("\n", 0, odd.start()) + 1, cause
    lines = text.split("\n")
    row = error.problem_mark.line
    # An open quote or bracket, or a key with no colon, shows only further down.
    unclosed = re.search("quoted scalar|flow|simple key", error.context or "")
    if unclosed and error.context_mark:
        row = error.context_mark.line
    row = min(row, len(lines) - 1)
    return row + 1, f"not valid YAML: {error.problem}; {_advice(lines, row)}"


def _advice(lines: list[str], row: int) -> str:
    if re.match(r" *[\t\xa0]", lines[row]):
        return "indent with ordinary spaces, not tabs or no-break spaces"
    if lines[row].startswith("```"):
        return "remove the ``` lines that came with the pasted text"
    if pasted := [n for n in (row - 1, row) if n >= 0 and ":\xa0" in lines[n]]:
        return f"line {pasted[0] + 1} has a no-break space after its colon; type an ordinary one"
    above = [line for line in lines[:row] if line.strip() and _depth(line) < _depth(lines[row])]
    if above and above[-1].rstrip().endswith("|"):
        return "if the first line after `|` is indented further than this one, write `|2`"
    return "check the indentation, and put quotes round text that holds a colon"


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
