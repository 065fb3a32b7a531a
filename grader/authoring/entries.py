"""Adding an entry to a transcript file, and leaving its comments and layout as they are."""

from __future__ import annotations

import os
import shutil
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from grader.errors import UsageError
from grader.spec.assignment import Assignment
from grader.spec.document import Document
from grader.spec.model import Part
from grader.spec.section import FORMAT
from grader.spec.transcript import NotationError, parse_lines
from grader.spec.transcript_model import Kept
from grader.text import decode

_NO_FOLDING = 2**30
_TEXT = "tag:yaml.org,2002:str"


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.Node:
        """Lines go in a block. PyYAML quotes them instead where an editor might strip a space."""
        # A block that keeps blank lines at its end would also take those that follow it.
        if f"\n{text}".endswith("\n\n") or not text.replace("\n", "").isprintable():
            return self.represent_scalar(_TEXT, text, '"')
        return self.represent_scalar(_TEXT, text, "|" if "\n" in text else None)

    def represent_words(self, words: tuple[str, ...]) -> yaml.Node:
        return self.represent_sequence("tag:yaml.org,2002:seq", words, flow_style=True)

    def represent_kept(self, kept: Kept) -> yaml.Node:
        keys = {"file": kept.file} | ({"binary": True} if kept.binary else {})
        return self.represent_mapping("tag:yaml.org,2002:map", keys, flow_style=True)

    def ignore_aliases(self, data: object) -> bool:
        return True


_Dumper.add_representer(Kept, _Dumper.represent_kept)
_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(tuple, _Dumper.represent_words)


def entry_text(entry: Mapping[str, object]) -> str:
    return yaml.dump(
        [dict(entry)], Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=_NO_FOLDING
    )


def target_of(assignment: Assignment, part: Part) -> Path:
    """The file that a part's new transcripts go into."""
    file = assignment.folder / part.transcripts[-1] if part.transcripts else None
    if file is None or not file.is_file():  # an inherited one is another assignment's
        raise UsageError(
            f"`{part.id}` has no file to record into; list one under its `transcripts` in "
            f"{assignment.folder / 'assignment.yaml'}, and write `transcripts: []` in that file"
        )
    return file


def with_entry(path: Path, *entries: Mapping[str, object]) -> bytes:
    """What the file would hold with more transcripts, as UTF-8 with its own line ends."""
    data = path.read_bytes()
    text = decode(data).removesuffix("\n") + "\n"
    text = _in_needed_format(Document.parse(str(path), data), text, entries)
    document = Document.parse(str(path), text.encode())
    key, listed = document.entry(["transcripts"])
    if _is_flow(document.root) or (listed.value and _is_flow(listed)):
        cause = "to record into this list, write each entry after a `-` on a line of its own"
        raise document.error(["transcripts"], cause)
    lines = text.split("\n")[:-1]
    if listed.value:
        indent, end = listed.start_mark.column, listed.end_mark
        row = len(lines) if end.index >= len(text) - 1 else end.line
    else:
        indent, row = key.start_mark.column + 2, listed.end_mark.line + 1
        before, after = listed.start_mark, listed.end_mark
        empty = lines[before.line][: before.column].rstrip() + lines[after.line][after.column :]
        lines[before.line : row] = [empty]
        row = before.line + 1
    added = "\n".join(map(entry_text, entries))
    gap = "\n" * bool(listed.value and lines[row - 1].strip())
    lines.insert(row, gap + textwrap.indent(added, " " * indent).rstrip("\n"))
    ending = "\r\n" if b"\r" in data else "\n"
    return "".join(f"{line}\n" for line in lines).replace("\n", ending).encode()


def _in_needed_format(
    document: Document, text: str, entries: Sequence[Mapping[str, object]]
) -> str:
    """A file becomes format 2 only for a marker that needs it, and only if nothing else changes."""
    head = document.convert(dict[str, Any])
    if str(head.get("format", 1)) != "1" or _is_flow(document.root):
        return text

    def changes(entry: Mapping[str, object]) -> bool:
        written, markers = entry.get("transcript"), head.get("markers", "guillemets")
        try:
            readings = [parse_lines(str(written), markers, version) for version in (1, FORMAT)]
        except NotationError:
            return True
        return readings[0] != readings[1]

    if not any(map(changes, entries)):
        return text
    if old := next(filter(changes, head.get("transcripts") or ()), None):
        raise UsageError(
            f"this run needs `format: {FORMAT}` in {document.name}, where `{old['name']}` would "
            "mean something else; put `type` in front of its answers, and change the format"
        )
    key, value = document.entry(["format" if "format" in head else "transcripts"])
    if "format" in head:
        return f"{text[: value.start_mark.index]}{FORMAT}{text[value.end_mark.index :]}"
    at, indent = key.start_mark.index, " " * key.start_mark.column
    return f"{text[:at]}format: {FORMAT}\n{indent}{text[at:]}"


def _is_flow(node: yaml.Node) -> bool:
    return bool(getattr(node, "flow_style", False))


def save(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    real = path.resolve()
    draft = real.with_name(f".{real.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise UsageError(f"cannot write {path}: {error.strerror}") from error
