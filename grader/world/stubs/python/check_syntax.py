"""Compiles Python files inside the sandbox, leaving bytecode so that each game imports quickly."""

from __future__ import annotations

import os
import py_compile


def main(files: list[str]) -> int:
    for file in files:
        try:
            py_compile.compile(file, dfile=f"{os.getcwd()}/{file}", doraise=True)  # noqa: PTH109
        except py_compile.PyCompileError as failure:
            error = failure.exc_value
            line, text = getattr(error, "lineno", 1) or 1, getattr(error, "text", "") or ""
            report = f"{file}:{line}: {getattr(error, 'msg', error)}\n{text}"
            os.write(1, report.encode(errors="replace"))
            return 1
    return 0
