"""Compiles Python files inside the sandbox, leaving bytecode so that each game imports quickly."""

from __future__ import annotations

import os
import py_compile
import warnings


def main(files: list[str]) -> int:
    for file in files:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                py_compile.compile(file, dfile=f"{os.getcwd()}/{file}", doraise=True)  # noqa: PTH109
            except py_compile.PyCompileError as failure:
                error = failure.exc_value
                line, text = getattr(error, "lineno", 1) or 1, getattr(error, "text", "") or ""
                say(f"error {file}:{line}: {getattr(error, 'msg', error)}\n{text}")
                return 1
        for warning in caught:
            say(f"warning {file}:{warning.lineno}: {warning.message}\n")
    return 0


def say(text: str) -> None:
    os.write(1, text.encode(errors="replace"))
