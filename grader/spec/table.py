"""A table under one transcript: an entry for each row, with its values in place of {column}."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from grader.spec.transcript import BRACKETS
from grader.spec.transcript_model import Kept, Markers, TranscriptEntry

_PLAIN = ("name", "hint", "args", "files", "stdin", "draws", "given", "raises", "calls", "driver")
_MARKED = ("transcript", "stderr", "writes")


def rows_of(entry: TranscriptEntry, markers: Markers = "guillemets") -> list[TranscriptEntry]:
    """Raises ValueError for a table that cannot mean what its writer meant."""
    if not entry.table:
        return [entry]
    columns = list(entry.table[0])
    for number, row in enumerate(entry.table, 1):
        if odd := sorted(set(row) ^ set(columns)):
            raise ValueError(
                f"rows 1 and {number} differ in the column `{odd[0]}`; "
                "put quotes round a value that holds a comma"
            )
    written = repr(replace(entry, table=()))
    if unused := [column for column in columns if f"{{{column}}}" not in written]:
        raise ValueError(f"nothing uses the column `{unused[0]}`; write {{{unused[0]}}} for it")
    rows = [_filled(entry, row, markers) for row in entry.table]
    if any(f"{{{column}}}" in entry.name for column in columns):
        return rows
    return [replace(row, name=f"{entry.name} {number}") for number, row in enumerate(rows, 1)]


def _filled(entry: TranscriptEntry, row: Mapping[str, str], markers: Markers) -> TranscriptEntry:
    opening, closing = BRACKETS[markers]
    column = r"\{(" + "|".join(map(re.escape, row)) + r")\}"
    # The last choice keeps {{a}}, which types an a, from being read as a column in braces.
    marked = rf"{re.escape(opening)}{column}{re.escape(closing)}|{column}|\{{\{{[^{{}}]*\}}\}}"

    def in_marked(found: re.Match[str]) -> str:
        if found[1] is not None:  # what is typed is never a marker
            return f"{opening}type {row[found[1]]}{closing}"
        return found[0] if found[2] is None else row[found[2]].removesuffix("\n")

    def fill(value: Any, has_markers: bool) -> Any:
        if isinstance(value, str) and has_markers:
            return re.sub(marked, in_marked, value)
        if isinstance(value, str):
            return re.sub(column, lambda found: row[found[1]], value)
        if isinstance(value, Kept):
            return replace(value, file=fill(value.file, False))
        if isinstance(value, dict):
            return {fill(key, False): fill(item, has_markers) for key, item in value.items()}
        return tuple(fill(item, False) for item in value) if isinstance(value, tuple) else value

    filled = {key: fill(getattr(entry, key), key in _MARKED) for key in (*_PLAIN, *_MARKED)}
    return replace(entry, table=(), **filled)
