"""Runs an instructor's driver against a student's modules, inside the sandbox.

Students often leave their own program unguarded at the top level. So their modules are run a
statement at a time with the terminal shut off, and a statement that asks for input, exits or fails
is passed over. See grader/build/drivers.py for the note. This may import nothing from the grader.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import io
import marshal
import os
import re
import sys
import traceback
import types
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any, NoReturn

TERMINAL = (0, 1, 2, 199)
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
WRONG_CALL = re.compile(r"[\w.<>]+\(\) (?:takes|missing|got) ")

with open(sys.path.pop(0) + "/plan", "rb") as plan:  # noqa: PTH123
    CODE, TOKEN, NOTE, OWN = marshal.load(plan)
FOLDER = os.open(".", os.O_PATH)
real_import = builtins.__import__
kept: list[object] = []  # a stream that is collected closes the one beneath it


class WantsInput(BaseException):
    pass


def refuse_input(*_: object) -> NoReturn:
    """A bare `except:` would ask again for ever, so its first line raises too."""
    sys.settrace(lambda *_: None)
    for frame, _line in traceback.walk_stack(sys._getframe(1)):
        if frame.f_code.co_filename not in OWN:
            break
        frame.f_trace = raise_again
    raise WantsInput


def raise_again(frame: types.FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise WantsInput
    return raise_again


def is_real(stream: Any) -> bool:
    with suppress(ValueError, OSError):
        plain = type(stream) is io.TextIOWrapper and "write" not in vars(stream)
        return plain and stream.fileno() == 1
    return False


@contextmanager
def shut_off() -> Iterator[None]:
    ask, before = builtins.input, sys.stdout
    before.flush()
    saved = {fd: os.dup(fd) for fd in TERMINAL}
    with open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
        for fd in saved:
            os.dup2(nowhere.fileno(), fd)
    keyboard = vars(sys.stdin)
    builtins.input = keyboard["readline"] = refuse_input
    try:
        yield
    finally:
        builtins.input = ask
        keyboard.pop("readline", None)
        kept.extend((before, sys.stdout))
        for stream in (before, sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        if not (is_real(before) and is_real(sys.stdout)):
            sys.stdout = before
        for fd, copy in saved.items():
            os.dup2(copy, fd)
            os.close(copy)


class Loader(SourceFileLoader):
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if not spec or not spec.origin or spec.origin not in OWN:
            return None
        spec.loader = Loader(name, spec.origin)
        return spec

    def exec_module(self, module: types.ModuleType) -> None:
        tree, flags = ast.parse(self.get_data(self.path), self.path), 0
        with shut_off():
            for statement in tree.body:
                if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
                    continue
                code = compile(ast.Module([statement], []), self.path, "exec", flags, True)
                flags |= code.co_flags & __future__.annotations.compiler_flag
                try:
                    exec(code, vars(module))
                except BaseException:
                    sys.settrace(None)
                    if isinstance(statement, DEFINITIONS):
                        raise
        module.__doc__ = ast.get_docstring(tree, clean=False)
        for name, value in list(vars(module).items()):
            if value is refuse_input:  # `ask = input`
                setattr(module, name, builtins.input)


def missing(module: str, name: str) -> object:
    """Stands for a name that the student's module lacks, and fails only when it is used."""

    def fail(*_: object, **__: object) -> NoReturn:
        raise ImportError(f"{module}.py does not define `{name}`")

    def attribute(_: object, wanted: str) -> NoReturn:
        if wanted.startswith(("_", "pytest")):  # a test runner's questions are no use of it
            raise AttributeError(wanted)
        fail()

    uses = "call str eq lt gt le ge len iter getitem add radd mul rmul instancecheck mro_entries"
    methods: dict[str, Any] = {f"__{use}__": fail for use in uses.split()}
    return type(name, (), {**methods, "__getattr__": attribute, "__hash__": object.__hash__})()


def is_own(namespace: Any) -> bool:
    return bool(namespace) and namespace.get("__file__") in OWN


def lenient_import(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    module = real_import(name, globals, locals, fromlist, level)
    if fromlist and is_own(getattr(module, "__dict__", None)) and not is_own(globals):
        lacking = {n: missing(name, n) for n in fromlist if n != "*" and not hasattr(module, n)}
        if lacking:
            return types.SimpleNamespace(**vars(module), **lacking)
    return module


def note(text: bytes) -> None:
    os.write(os.open(NOTE, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644, dir_fd=FOLDER), text)


def from_student(error: BaseException) -> bool:
    return any(
        frame.f_code.co_filename in OWN for frame, _ in traceback.walk_tb(error.__traceback__)
    )


def lack(error: Exception) -> str:
    """What the driver asked for in vain, if that is why it stopped."""
    if isinstance(error, ModuleNotFoundError):
        return f"This check imports `{error.name}`, and no file {error.name}.py was handed in."
    wrong_call = isinstance(error, TypeError) and WRONG_CALL.match(str(error))
    absent = isinstance(error, AttributeError) and "NoneType" not in str(error)
    if wrong_call or absent or isinstance(error, ImportError):
        return f"The course's driver cannot use your code as the assignment describes it: {error}."
    return ""


def end(status: int, output: os.stat_result) -> None:
    heard = False
    with suppress(OSError):
        heard = is_real(sys.stdout) and os.path.samestat(os.fstat(1), output)
        sys.stdout.flush()
    note(b"%b %d" % (TOKEN, status) if heard else b"silenced")
    for fd in (1, 2):  # what is printed from now on is none of the driver's
        os.dup2(os.open(os.devnull, os.O_WRONLY), fd)


def drive() -> None:
    output = os.fstat(1)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Loader)
    builtins.__import__ = lenient_import
    kept.append(sys.modules["__main__"])
    driver = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(driver).update(__file__=CODE.co_filename, __builtins__=builtins, print=print)
    try:
        exec(CODE, vars(driver))
        status: object = 0
    except SystemExit as stop:
        if from_student(stop):
            raise
        status = stop.code or 0
    except Exception as error:
        if from_student(error) or not (reason := lack(error)):
            raise
        note(b"lacks " + reason.encode(errors="replace"))
        sys.exit(1)
    if not isinstance(status, int):
        print(status, file=sys.stderr)
        status = 1
    end(status % 256, output)
    sys.exit(status)


drive()
