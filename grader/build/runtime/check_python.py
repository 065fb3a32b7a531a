"""Compiles Python files inside the sandbox, leaving bytecode so that each game imports quickly."""

from __future__ import annotations

import os
import sys
import warnings
from importlib.machinery import SourceFileLoader  # `py_compile` takes 15 ms to import


def main(files: list[str]) -> int:
    sys.dont_write_bytecode = False
    for file in files:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                SourceFileLoader("", f"{os.getcwd()}/{file}").get_code("")  # noqa: PTH109
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                line, text = getattr(error, "lineno", 1) or 1, getattr(error, "text", "") or ""
                say(f"error {file}:{line}: {getattr(error, 'msg', error)}\n{text}")
                return 1
        for warning in caught:
            say(f"warning {file}:{warning.lineno}: {warning.message}\n")
    return 0


def say(text: str) -> None:
    os.write(1, text.encode(errors="replace"))
