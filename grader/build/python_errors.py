"""Python's syntax errors and uncaught exceptions, in a beginner's words."""

from __future__ import annotations

import importlib.util
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.build.messages import WINDOW, WINDOW_HINT, pasted_text
from grader.build.toolchain import BuildFailure, Crash
from grader.build.work import Work
from grader.errors import MachineError
from grader.intake.reading import read_python

_UNCAUGHT = 213  # see start.py
_TRACEBACK = "Traceback (most recent call last):"
_GRAPHICAL = re.compile(r"_?tkinter|turtle|pygame|graphics|PyQt\d|PySide\d|wx|kivy|easygui")
_WINDOWS = re.compile(r"msvcrt|win(?:sound|reg)|win32\w+|_winapi|nt")
_RECURSION_HINT = "A function keeps calling itself, and never reaches a case that stops."


def explain_build(output: str, files: tuple[str, ...], work: Work) -> BuildFailure:
    error = re.search(r"^error ((.*?):(\d+): (.*))", output, re.MULTILINE)
    if not error or error[2] not in work.files:
        return BuildFailure("python", files, "Python cannot read it.", output)
    file, line, source = error[2], int(error[3]), work.files[error[2]]
    cause = pasted_text(source, line) or error[4]
    if "f-string" in cause and read_python(source).parses:  # later versions allow more there
        cause += " (programs are graded with Python {}.{})".format(*sys.version_info)
    message = f"Python stopped at {file}, line {line}: {cause}"
    place = (file, line) if file in work.own else (None, None)
    return BuildFailure("python", files, message, output[error.start(1) :], *place)


def read_crash(
    folder: Path, names: Mapping[str, str], status: int, output: str, addresses: Sequence[int]
) -> Crash | None:
    """`names` maps the paths in `folder` to the student's names for their files."""
    if status < 0:
        return Crash(f"it was killed by signal {-status}")
    if status != _UNCAUGHT:
        return None
    report = output.rpartition(_TRACEBACK)[2].replace(f"{folder}/", "")
    said = next((line for line in report.split("\n") if line[:1].strip()), "")
    kind = said.partition(":")[0]
    frames = re.findall(r'File "(.*)", line (\d+)', report)
    file, line = next(((names[f], int(n)) for f, n in frames[::-1] if f in names), (None, None))
    cause, hint = _reason(kind, said) or (f"nothing caught the exception {said}", "")
    return Crash(cause, hint, file, line, kind.endswith("MemoryError"), _TRACEBACK, kind)


def _reason(kind: str, said: str) -> tuple[str, str] | None:
    if kind == "RecursionError":
        return "its stack overflowed (RecursionError)", _RECURSION_HINT
    if kind.endswith("TclError") or (kind == "ImportError" and "libtk" in said):
        return WINDOW, WINDOW_HINT
    missing = re.match(r"ModuleNotFoundError: No module named '(\w+)'", said)
    if not missing:
        return None
    module = missing[1]
    if _GRAPHICAL.fullmatch(module):
        return f"{WINDOW} (it imports `{module}`)", WINDOW_HINT
    if _WINDOWS.fullmatch(module):
        return f"it imports `{module}`, which only Windows has", "Programs are graded on Linux."
    if module in sys.stdlib_module_names and not importlib.util.find_spec(module):
        raise MachineError(f"this machine's Python lacks its standard module `{module}`")
    return (
        f"it imports `{module}`, which is not part of Python, not one of the course's packages, "
        "and not among the files handed in",
        "If it is a file of yours, hand it in too. If you installed it with pip, do without it.",
    )
