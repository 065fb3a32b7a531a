"""A program's source, coloured, with each finding and each marker's comment beside its line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from markupsafe import Markup

from grader.intake.names import SOURCES
from grader.report.feedback import LineComment
from grader.result import ProgramResult
from grader.source.tokens import STRINGS, Token, tokens
from grader.source.tree import COMMENTS
from grader.text import inert

_MOST_LINES, _WIDEST = 3000, 400
_CONTEXT = 2  # lines round a note that are printed
_STYLES = {
    **dict.fromkeys(COMMENTS, "c"),
    **dict.fromkeys((*STRINGS, "system_lib_string"), "s"),
    **dict.fromkeys(("primitive_type", "void_type", "boolean_type", "true", "false", "none"), "k"),
}


@dataclass(frozen=True)
class Note:
    kind: str  # a check's status, "remark" or "instructor"
    text: str
    line: int
    id: str = ""  # of a comment that can be edited


@dataclass(frozen=True)
class Listing:
    file: str
    lines: list[Markup]
    left_out: int
    notes: dict[int, list[Note]]  # by line

    @property
    def excerpt(self) -> set[int]:
        return {line + step for line in self.notes for step in range(-_CONTEXT, _CONTEXT + 1)}


def findings(program: ProgramResult) -> Iterator[tuple[str, Note]]:
    """Those that belong to a file, each with that file."""
    for check in program.checks:
        if check.file and check.status != "passed":
            yield check.file, Note(check.status, check.message, check.line or 1)
    for remark in program.remarks:
        if remark.file:
            yield remark.file, Note("remark", remark.message, remark.line or 1)


def listings(
    program: ProgramResult, files: Mapping[str, str], comments: Sequence[LineComment] = ()
) -> Iterator[Listing]:
    notes = list(findings(program))
    names = dict.fromkeys([*program.files, *(file for file, _ in notes)])
    notes += [(c.file, Note("instructor", c.text, c.line)) for c in comments if c.line]
    for name in filter(files.__contains__, names):
        yield listing(name, files[name], [note for file, note in notes if file == name])


def listing(name: str, text: str, notes: Sequence[Note] = ()) -> Listing:
    lines = text.removesuffix("\n").split("\n")
    kept = "\n".join(inert(line, _WIDEST) for line in lines[:_MOST_LINES])
    coloured = _coloured(name, kept + "\n" * text.endswith("\n"))[: min(len(lines), _MOST_LINES)]
    by_line: dict[int, list[Note]] = {}
    for note in dict.fromkeys(notes):
        by_line.setdefault(min(note.line, len(coloured)), []).append(note)
    return Listing(name, coloured, len(lines) - len(coloured), by_line)


def _coloured(name: str, text: str) -> list[Markup]:
    data, pieces, done = text.encode(), [], 0
    for token in tokens(name, text) if name.lower().endswith(SOURCES) else ():
        if style := _style(token):
            start, end = f'<i class="{style}">', "</i>"
            own = _escaped(token.text).replace("\n", f"{end}\n{start}")
            pieces += [_escaped(data[done : token.start]), start, own, end]
            done = token.start + len(token.text)
    return [Markup(line) for line in "".join([*pieces, _escaped(data[done:])]).split("\n")]


def _style(token: Token) -> str:
    if style := _STYLES.get(token.kind):
        return style
    if token.text[:1].isdigit():
        return "n"
    return "k" if token.text[-1:].isalpha() and token.kind.encode() == token.text else ""


def _escaped(data: bytes) -> str:
    return escape(data.decode(errors="replace"))
