"""Runs a Python program in the world that grader/world/world.py describes.

The launcher loads this file once. A confined fork of it calls `warm`, and a fork of that calls
`main` for each game. So no game waits for the interpreter, the stubs or the standard library.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import site
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OUTPUTS = (".txt", ".dat", ".csv", ".out", ".json")
UNCAUGHT = 213  # the exit status that tells the grader of an exception
REPORT = "\033_report\033\\"  # shows nothing, and says where the traceback begins

_PACKAGE = "_stubs"
_STUBBED_ON_IMPORT = ("threading", "selectors", "subprocess", "multiprocessing")
_HARMLESS_TO_IMPORT = """
    abc argparse asyncio bisect collections contextlib copy csv dataclasses decimal enum fractions
    functools heapq itertools json math operator pathlib platform queue re secrets shutil
    statistics string subprocess textwrap threading typing
"""


def _code_of(path: str) -> CodeType:
    """From the bytecode beside it, where that is fresh."""
    code = SourceFileLoader("__main__", path).get_code("__main__")
    assert code
    return code


def _load(name: str, code: CodeType) -> Any:
    module = sys.modules[f"{_PACKAGE}.{name}"] = ModuleType(f"{_PACKAGE}.{name}")
    module.__package__ = _PACKAGE
    exec(code, vars(module))
    return module


# These are read now, since a confined process may not.
sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
world, luck, clock, console, library = (
    _load(name, _code_of(f"{__file__.rpartition('/')[0]}/{name}.py"))
    for name in ("world", "luck", "clock", "console", "library")
)
_compiled: dict[str, CodeType] = {}


_standard_library = tuple(filter(None, sys.path))


class _Importer(SourceFileLoader):
    """Imports the program's own modules from memory, and stubs some of the library's."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if sys.path and (file := f"{sys.path[0]}/{name}.py") in _compiled:
            spec = ModuleSpec(name, _Importer(name, file), origin=file)
            spec.has_location = True
            return spec
        found = PathFinder.find_spec(name, path) if name in _STUBBED_ON_IMPORT else None
        if not (found and found.origin and found.origin.startswith(_standard_library)):
            return None
        found.loader = _Importer(name, found.origin)
        return found

    def exec_module(self, module: ModuleType) -> None:
        exec(_compiled.get(self.path) or _code_of(self.path), vars(module))
        if self.path not in _compiled:
            getattr(library, self.name)(module)


def _install() -> None:
    if _Importer in sys.meta_path:
        return
    for stubs in (luck, clock, console):
        stubs.install()
    sys.meta_path.insert(0, _Importer)
    for name in _STUBBED_ON_IMPORT:
        if name in sys.modules:
            getattr(library, name)(sys.modules[name])
    site.setquit()


def warm(argv: list[str]) -> None:
    """Do what is the same for every game, and runs none of the program."""
    _install()
    folder, _, first = argv[0].rpartition("/")
    try:
        entries = os.listdir(folder)  # noqa: PTH208
        names = [first.removesuffix(".py")]
        for name in names:
            if f"{name}.py" in entries and name not in (*entries, *sys.builtin_module_names):
                path = f"{folder}/{name}.py"
                _compiled[path] = _code_of(path)
                names += [used for used in _compiled[path].co_names if used not in names]
    except (OSError, SyntaxError, ValueError):  # the game will say so
        return
    # Otherwise one of its own modules could lose its name to the library's.
    if sys.stdlib_module_names.isdisjoint(entry.removesuffix(".py") for entry in entries):
        for name in sorted(set(names).intersection(_HARMLESS_TO_IMPORT.split())):
            __import__(name)


def _beside_its_files(path: str) -> str:
    """A program that looks for its input files beside `__file__` must find them there."""
    folder, _, name = path.rpartition("/")
    own, here = set(os.listdir(folder)), set(os.listdir())  # noqa: PTH208
    if here <= own:
        return path
    with open(path, "rb") as source:  # noqa: PTH123
        if b"__file__" not in source.read():
            return path
    for entry in own - here:
        if not entry.endswith(_OUTPUTS):  # one that was handed in must not pass for one written
            os.symlink(f"{folder}/{entry}", entry)  # noqa: PTH211
    return f"{os.getcwd()}/{name}"  # noqa: PTH109


def run(path: str) -> int:
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__file__=_beside_its_files(path), __builtins__=builtins)
    try:
        exec(_compiled.get(path) or _code_of(path), vars(module))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) % 256
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        console.flush(sys.stdout)
        os.environ["PYTHON_COLORS"] = "0"  # the grader reads this report
        sys.stderr = sys.__stderr__  # wherever the program had pointed it
        print(REPORT, end="", file=sys.stderr)
        sys.__excepthook__(type(error), error, getattr(error.__traceback__, "tb_next", None))
        return UNCAUGHT
    return 0


def main(argv: list[str]) -> int:
    _install()
    world.enter()
    for stubs in (luck, clock, console):
        stubs.begin()
    folder, _, name = argv[0].rpartition("/")
    sys.argv = [name, *argv[1:]]
    sys.path[:0] = [folder, *filter(None, os.environ.get("PYTHONPATH", "").split(":"))]
    status = run(argv[0])
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    # The interpreter's own end is slow. This is what a program could notice of it.
    console.flush_files()
    sys.modules.pop("__main__", None)
    gc.collect()
    console.flush(sys.stdout)
    return status
