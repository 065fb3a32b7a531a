"""Runs the lines in its arguments among a module's names, and reports what the last one gave.

It is never told the right result, so there is nothing here for a program to read or to forge.
"""

from __future__ import annotations

import importlib
import json
import numbers
import os
import sys
import traceback
from collections import ChainMap
from typing import Any

_MAY_FAIL = "try: "  # before an earlier call, whose own check reports its faults
_LONGEST = 1_000_000


def main(results: str, modules: list[str]) -> None:
    """The first module is the program. The others, which it imports, supply what it lacks."""
    module = modules[0]
    with open(results, "w", encoding="utf-8") as file:  # noqa: PTH123
        sys.modules.pop(module, None)  # a student's file may have a library's name
        *before, call = sys.argv[1:]
        line, outcome = f"import {module}", dict[str, Any]()
        try:
            own = vars(importlib.import_module(module))
            others = (vars(sys.modules[each]) for each in modules[1:] if each in sys.modules)
            names = dict(ChainMap(own, *others))
            for line in before:
                _prepare(line, names)
            line = call
            print(f">>> {call}")
            value = eval(compile(call, "<call>", "eval"), names)
            outcome = {"value": repr(_plain(value))[:_LONGEST], "shown": repr(value)[:_LONGEST]}
            print(outcome["shown"][:200])
        except BaseException as error:
            outcome = _described(error) | {"line": line}
            print(f"{type(error).__name__}: {outcome['message']}")
        file.write(json.dumps(outcome))


def _prepare(line: str, names: dict[str, Any]) -> None:
    code = line.removeprefix(_MAY_FAIL)
    print(f">>> {code}")
    try:
        exec(compile(code, "<call>", "exec"), names)
    except Exception:
        if code == line:
            raise


def _plain(value: Any) -> Any:
    """A Counter as a dict, a Fraction as a float, and so on: what a literal can be equal to."""
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    for kind in (list, tuple, set):
        if isinstance(value, kind):
            return kind(map(_plain, value))
    if value is None or isinstance(value, bool | bytes | complex):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, frozenset):
        return set(map(_plain, value))
    if isinstance(value, numbers.Number):
        return int(value) if isinstance(value, numbers.Integral) else float(value)  # type: ignore[arg-type]
    is_array = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_array else object()


def _described(error: BaseException) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    after_call = frames[
        max((i for i, f in enumerate(frames) if f.filename == "<call>"), default=0) :
    ]
    return {
        "raised": [kind.__name__ for kind in type(error).__mro__],
        "message": str(error)[:500],
        "missing": getattr(error, "name", None) if isinstance(error, NameError) else None,
        "places": [(os.path.normpath(f.filename), f.lineno) for f in after_call[1:]][-50:],
    }
