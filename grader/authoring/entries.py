"""Adding an entry to a transcript file, and leaving its comments and layout as they are."""

from __future__ import annotations

import os
import shutil
import textwrap
from collections.abc import Mapping
from pathlib import Path

import yaml

from grader.errors import UsageError
from grader.spec.document import Document
from grader.text import decode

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


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(tuple, _Dumper.represent_words)


def entry_text(entry: Mapping[str, object]) -> str:
    return yaml.dump([dict(entry)], Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=90)


def with_entry(path: Path, entry: Mapping[str, object]) -> bytes:
    """What the file would hold with one more transcript, as UTF-8 with its own line ends."""
    data = path.read_bytes()
    document = Document.parse(str(path), data)
    key, listed = document.entry(["transcripts"])
    text = decode(data).removesuffix("\n") + "\n"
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
    gap = "\n" * bool(listed.value and lines[row - 1].strip())
    lines.insert(row, gap + textwrap.indent(entry_text(entry), " " * indent).rstrip("\n"))
    ending = "\r\n" if b"\r" in data else "\n"
    return "".join(f"{line}\n" for line in lines).replace("\n", ending).encode()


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
