"""Workbooks, and CSV files as spreadsheets save them: any delimiter, titles above the header."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import UsageError
from grader.text import decode

_HEADER_WITHIN = 30  # rows
_WORKBOOK, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d\d?)?")
_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def text(self, column: int | None) -> str:
        return "" if column is None else self.cells[column].strip(" \t\n\xa0\u200b\ufeff")


@dataclass(frozen=True)
class Table:
    name: str
    title: str  # whatever stands above the header
    header: tuple[str, ...]
    rows: tuple[Row, ...]  # each as wide as the header
    delimiter: str

    def columns(self, headings: Collection[str]) -> list[int]:
        return [index for index, heading in enumerate(self.header) if plain(heading) in headings]

    def column(self, headings: Collection[str]) -> int | None:
        found = self.columns(headings)
        if len(found) > 1:
            first, second = (self.header[index] for index in found[:2])
            raise UsageError(f"{self.name}: `{first}` and `{second}` mean the same; keep one")
        return found[0] if found else None

    def place(self, row: Row) -> str:
        return f"{self.name}:{row.line}"


def plain(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def read_table(path: Path, likeness: Callable[[Sequence[str]], int]) -> Table:
    """The header is the row with the greatest `likeness`, under whichever delimiter gives it."""
    readings = _readings(path, likeness)
    candidates = [
        (likeness(row.cells), len(row.cells), -row.line, reading, index)
        for reading, (_, rows, _) in enumerate(readings)
        for index, row in enumerate(rows[:_HEADER_WITHIN])
    ]
    # A lone column ties under every delimiter. The tab then wins, so `Lee, Ann` stays whole.
    best = max(candidates, key=lambda candidate: candidate[:3], default=None)
    if best is None or not best[0]:
        raise UsageError(f"{path} needs a header row, with a column such as `student` or `id`")
    *_, reading, index = best
    delimiter, rows, broken_at = readings[reading]
    if broken_at:
        raise UsageError(f"{path}:{broken_at}: a quotation mark is out of place, or never closed")
    header = rows[index].cells
    return Table(
        name=str(path),
        title=" ".join(cell for row in rows[:index] for cell in row.cells),
        header=header,
        rows=tuple(_fitted(r, len(header), path) for r in rows[index + 1 :] if r.cells != header),
        delimiter=delimiter,
    )


def read_number(text: str) -> float | None:
    """With a decimal point or a decimal comma, and a loss written as accountants do."""
    clean = re.sub("[−–]", "-", "".join(unicodedata.normalize("NFKC", text).split())).lstrip("'")
    clean = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", clean)
    return float(clean.replace(",", ".")) if _NUMBER.fullmatch(clean) else None


def as_text(cell: str) -> str:
    """So that no spreadsheet runs it as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def to_csv(rows: Sequence[Sequence[object]], delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(errors="replace")


def _readings(
    path: Path, likeness: Callable[[Sequence[str]], int]
) -> list[tuple[str, list[Row], int | None]]:
    """Each way to read the file: a delimiter, the rows, and the line where the quoting breaks."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    if data.startswith(_OLD_WORKBOOK):
        raise UsageError(f"{path} is an old or a locked workbook; save it as CSV or .xlsx")
    if data.startswith(_WORKBOOK):
        from grader.classroom.workbooks import read_workbook

        sheets = ([Row(*row) for row in rows] for rows in read_workbook(path, data))
        tables = (s for s in sheets if any(likeness(row.cells) for row in s[:_HEADER_WITHIN]))
        return [(",", next(tables, []), None)]
    if b"\0" in data[:2]:  # UTF-16 without its mark
        data = (b"\xff\xfe" if data[0] else b"\xfe\xff") + data
    text = decode(data).rstrip("\x1a").replace("\0", "")
    return [(delimiter, *_rows(text, delimiter)) for delimiter in "\t,;|"]


def _rows(text: str, delimiter: str) -> tuple[list[Row], int | None]:
    """The rows that hold something, and the line at which the quoting goes wrong, if it does."""
    text = re.sub(r'(?<=") +$', "", text, flags=re.MULTILINE)
    roomy = f'{delimiter} "' in text  # otherwise spaces stay, for the export that is filled in
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=roomy, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            filled = [cell for cell in cells if cell.strip()]
            if filled and not (len(filled) == 1 and filled[0].startswith(("# ", "```"))):
                rows.append(Row(line, tuple(cells)))
            line = reader.line_num + 1
    except csv.Error:
        return rows, line
    return rows, None


def _fitted(row: Row, width: int, path: Path) -> Row:
    if any(cell.strip() for cell in row.cells[width:]):
        raise UsageError(
            f"{path}:{row.line}: this row has more cells than the header; "
            "put quotation marks round a cell that holds a comma"
        )
    return Row(row.line, (*row.cells, *[""] * width)[:width])
