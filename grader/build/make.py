"""Building with a Makefile, where the course asks for one. It is contained like any program."""

from __future__ import annotations

import posixpath
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from grader.build.toolchain import BuildFailure, find_tool, not_installed
from grader.build.work import Work
from grader.intake.names import MAKEFILES
from grader.sandbox.sandbox import Completed, Sandbox
from grader.text import decode


def run_make(
    work: Work,
    files: Mapping[str, bytes],
    sandbox: Sandbox,
    env: Mapping[str, str],
    compiled: bool = True,
) -> tuple[Path, Completed | str]:
    """The program's path, and what `make` said, or else why there is no program.

    Only a `compiled` language must leave a file of the target's name.
    """
    target = work.course.make or ""
    found = [name for name in work.files if posixpath.basename(name) in MAKEFILES]
    if not found:
        return (
            sandbox.scratch,
            "This assignment is built with `make`, and no Makefile was handed in.",
        )
    makefile = min(found, key=lambda name: (name not in work.provided, name.count("/")))
    inside = posixpath.dirname(makefile)
    # A provided file also stands wherever the student had theirs, as their Makefile expects.
    given = {**files, **{name: work.files[other] for name, other in work.replaced.items()}}
    for name in work.provided if makefile in work.own else ():
        given.setdefault(posixpath.join(inside, name), work.files[name])
    given[makefile] = decode(work.files[makefile]).encode()  # Windows line ends break commands
    if compiled:
        given.pop(posixpath.join(inside, target), None)
    top = sandbox.folder(given)
    folder = top / inside
    argv = [find_tool("make", "make"), "-f", posixpath.basename(makefile)]
    done = sandbox.run_tool([*argv, target], folder, env, compiled, trusted=False)
    if f"No rule to make target '{target}'." in done.output:  # it may be made under another name
        done = sandbox.run_tool(argv, folder, env, compiled, trusted=False)
    absent = re.search(
        r"^\S+(?: \d+:)? (clang|clang\+\+|gcc|g\+\+|cc): (?:No such|not found)", done.output, re.M
    )
    if done.status and absent and not shutil.which(absent[1], path=env.get("PATH")):
        raise not_installed(absent[1], "clang" if "clang" in absent[1] else "g++")
    made = sandbox.read(top, posixpath.join(inside, target)) or b""
    if compiled and not done.status and not made.startswith(b"\x7fELF"):
        return folder / target, f"`make` ran, but made no program named `{target}`."
    return folder / target, done


def make_first(
    language: str, main: str, work: Work, sandbox: Sandbox, env: Mapping[str, str]
) -> BuildFailure | None:
    """In Java and Python the Makefile must work. The program is then built as usual."""
    done = run_make(work, work.files, sandbox, env, compiled=False)[1]
    if isinstance(done, str):
        return BuildFailure(language, work.students([main]), done)
    if done.status:
        return BuildFailure(language, work.students([main]), explain_make(done.output), done.output)
    return None


def explain_make(output: str) -> str:
    if not (said := re.search(r"^.*\*\*\* (.*)", output, re.MULTILINE)):
        return "`make` did not finish."
    tabs = " Each command in a Makefile must start with a tab." * ("separator" in said[1])
    return f"`make` stopped: {said[1].removesuffix('  Stop.').rstrip('.')}.{tabs}"
