"""An .xlsx workbook's rows, as the text that a CSV file would hold."""

from __future__ import annotations

import io
import warnings
from datetime import datetime
from pathlib import Path

from openpyxl import load_workbook
from openpyxl.styles.numbers import is_datetime

from grader.errors import UsageError


def read_workbook(path: Path, data: bytes) -> list[list[tuple[int, tuple[str, ...]]]]:
    """The filled rows of each visible sheet, each with its number."""
    sheets = []
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # exports misstate them
                rows = (
                    tuple(_text(cell.value, cell.number_format) for cell in cells)
                    for cells in sheet.iter_rows()
                )
                sheets.append([row for row in enumerate(rows, 1) if "".join(row[1]).strip()])
    except Exception as error:  # a damaged workbook can raise anything
        raise UsageError(f"{path} is damaged, or is no .xlsx workbook; save it as CSV") from error
    return sheets


def _text(value: object, shown_as: str | None) -> str:
    if isinstance(value, datetime) and is_datetime(shown_as or "") == "date":
        return value.date().isoformat() if value.hour == value.minute == 0 else str(value)
    if isinstance(value, float):
        return f"{value:.15g}" + "%" * ("%" in (shown_as or ""))  # 0.9% is refused; 0.9 would pass
    return "" if value is None else str(value)
