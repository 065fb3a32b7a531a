"""What the messages of all compilers have in common."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from grader.result import Remark
from grader.text import decode

STRICT = "In this course a warning counts as an error."
WINDOW = "it opens a window, and this assignment is run in a console"
WINDOW_HINT = "Print your output and read from the keyboard, as the handout shows."

_MESSAGE = re.compile(r"^(.+?):(\d+):(?:(\d+):)? (?:fatal )?(error|warning): (.*)", re.MULTILINE)
_OF_THE_LINKER = ("undefined reference", "multiple definition")  # gold writes as a compiler does
_TEXT_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|/\*.*?\*/|(?://|/\*| #).*""")


class Message(NamedTuple):
    file: str
    line: int
    column: int
    text: str


def messages(output: str, kind: str) -> Iterator[Message]:
    """Each `error`, or each `warning`."""
    for file, line, column, found, text in _MESSAGE.findall(output):
        if found == kind and not text.startswith(_OF_THE_LINKER):
            yield Message(posixpath.normpath(file), int(line), int(column or 0), text.strip())


def warnings_in(output: str, files: Collection[str]) -> tuple[Remark, ...]:
    """Only those about the student's own files."""
    own = (found for found in messages(output, "warning") if found.file in files)
    return tuple(dict.fromkeys(Remark(found.text, found.file, found.line) for found in own))


def pasted_text(source: bytes, line: int) -> str:
    """The reason why this line does not compile, if that is what it is."""
    text = "".join(decode(source).split("\n")[line - 1 : line])
    code = _TEXT_OR_COMMENT.sub("", text)
    if found := re.search("[“”„‘’]", code):
        straight = "'" if found[0] in "‘’" else '"'
        return (
            f"it has a curly quote ({found[0]}), as a word processor or a web page makes. "
            f"Type a straight one ({straight}) in place of each."
        )
    if re.search("[\u00a0\u200b]", code):
        return "it has a special space, as copying from a web page leaves. Type the line again."
    return ""
