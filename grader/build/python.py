"""Python programs. They run in a fork of the launcher, with the standard library alone."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from grader.build.toolchain import BuildFailure, Crash, Executable
from grader.intake.submission import Submission
from grader.sandbox.sandbox import Sandbox
from grader.text import decode, is_utf16
from grader.world import STUBS

SUFFIXES: tuple[str, ...] = (".py",)

_START = STUBS / "python" / "start.py"
_CHECK = STUBS / "python" / "check_syntax.py"
_UNCAUGHT = 213  # see start.py
_TRACEBACK = "Traceback (most recent call last):"
_IMPORT = re.compile(r"^\s*(?:from\s+([\w.]+)\s+)?import\s+([\w., \t]*)", re.MULTILINE)
_GUARD = re.compile(r"""^if\s+__name__\s*==\s*["']__main__["']""", re.MULTILINE)


def find_mains(submission: Submission) -> list[str]:
    """A file is a program if it has a main guard, or if no other file imports it."""
    names = [name for name in submission.files if name.endswith(SUFFIXES)]
    imported = {other for name in names for other in _imports(submission, name, name)}
    return [
        name
        for name in names
        if _GUARD.search(decode(submission.files[name]))
        or (name not in imported and not name.endswith("__init__.py"))
    ] or names[:1]


def prepare(submission: Submission) -> list[Path]:
    return [_START.parent]


def build(
    main: str, submission: Submission, sandbox: Sandbox, debug: bool
) -> Executable | BuildFailure:
    files = [main]
    for name in files:
        files += [other for other in _imports(submission, main, name) if other not in files]
    texts = {n: decode(d).encode() if is_utf16(d) else d for n, d in submission.files.items()}
    folder = sandbox.folder(texts)
    done = sandbox.run_tool([str(sandbox.share(_CHECK)), *files], folder, in_launcher=True)
    if done.status:
        error = re.match(r"(.*):(\d+): (.*)", done.output)
        if not error:
            return BuildFailure("python", tuple(files), "Python cannot read it.", done.output)
        message = f"Python stopped at {error[1]}, line {error[2]}: {error[3]}"
        return BuildFailure("python", tuple(files), message, done.output, error[1], int(error[2]))
    argv = (str(sandbox.share(_START)), str(folder / main))
    return Executable(
        "python", tuple(files), argv, partial(_read_crash, folder), in_launcher=True, slowness=2
    )


def _imports(submission: Submission, main: str, name: str) -> list[str]:
    """The submission's files that `name` imports when `main` is run."""
    modules = []
    for package, listed in _IMPORT.findall(decode(submission.files[name])):
        words = [word.split()[0] for word in listed.split(",") if word.strip()]
        modules += [package, *(f"{package}.{word}" for word in words)]
    paths = (
        posixpath.join(posixpath.dirname(base), module.strip(".").replace(".", "/") + ending)
        for module in modules
        for base in (main, name)
        for ending in (".py", "/__init__.py")
    )
    return [path for path in dict.fromkeys(paths) if path in submission.files and path != name]


def _read_crash(folder: Path, status: int, output: str, addresses: Sequence[int]) -> Crash | None:
    if status < 0:
        return Crash(f"it was killed by signal {-status}")
    if status != _UNCAUGHT:
        return None
    exception = output.strip().rpartition("\n")[2].replace(f"{folder}/", "")
    places = re.findall(rf'File "{re.escape(str(folder))}/(.*)", line (\d+)', output)
    file, line = (places[-1][0], int(places[-1][1])) if places else (None, None)
    memory = exception.startswith("MemoryError")
    return Crash(f"nothing caught the exception {exception}", "", file, line, memory, _TRACEBACK)
