"""Python programs. They run in a fork of the launcher, with no packages but the course's."""

from __future__ import annotations

import marshal
import posixpath
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.build import python_errors as errors
from grader.build.toolchain import NOTE, RUNTIME, Build, Driven, Executable
from grader.build.work import Driver, Work
from grader.errors import SpecError
from grader.intake.reading import module_paths, read_python
from grader.result import Remark
from grader.sandbox.sandbox import Sandbox
from grader.text import decode, is_utf16
from grader.world import STUBS

SUFFIXES: tuple[str, ...] = (".py",)
KNOWN_GOOD = {"python": ("good.py", "import random\nprint('works')\n")}

_START = STUBS / "python" / "start.py"
_CHECK = RUNTIME / "check_python.py"


def find_mains(work: Work) -> list[str]:
    """A file is a program if it has a main guard, or if no other file imports it.

    A provided file that imports the student's is the course's program, and stands alone.
    """
    own = _sources(work.own)
    if len(_sources(work.files)) == 1 or not own:
        return own
    uses = {name: _imports(work, name, name) for name in _sources(work.files)}
    imported = {other for others in uses.values() for other in others}
    course = [n for n in _sources(work.provided) if n not in imported and {*uses[n]} & {*own}]
    guarded = [name for name in own if read_python(work.files[name]).guarded]
    loose = [name for name in own if name not in imported and not name.endswith("__init__.py")]
    return course or [name for name in own if name in (*guarded, *loose)] or own[:1]


def language_of(main: str) -> str:
    return "python"


def version(language: str) -> str:
    return sys.version.split()[0]


def identity(language: str) -> str:
    return f"{sys.base_prefix} {sys.version}"


def prepare(work: Work) -> list[Path]:
    return [_START.parent, RUNTIME]


def build(main: str, work: Work, sandbox: Sandbox) -> Build:
    if work.course.make and not work.driver:
        from grader.build.make import make_first

        if failure := make_first("python", main, work, sandbox, {}):
            return failure
    files = _imported_by_driver(work) or [main]
    for name in files:
        files += [other for other in _imports(work, files[0], name) if other not in files]
    texts = {n: decode(d).encode() if is_utf16(d) else d for n, d in work.files.items()}
    # Only Windows imports `HELPER.PY`.
    aliases = {f"{name[:-3]}.py": name for name in _sources(work.own) if not name.endswith(".py")}
    folder = sandbox.folder({**{alias: texts[name] for alias, name in aliases.items()}, **texts})
    done = sandbox.run_tool([str(sandbox.share(_CHECK)), *files], folder, in_launcher=True)
    if done.status:
        return errors.explain_build(done.output, work.students(files), work)
    # A driver may import any file, and an error in one is then found as it runs.
    files = [*work.students([*files, *_sources(work.own)] if work.driver else files)]
    warned = re.findall(r"^warning (.*):(\d+): (.*)", done.output, re.MULTILINE)
    names = {**{name: name for name in _sources(work.own)}, **aliases}
    built = Executable(
        "python",
        tuple(files),
        (str(sandbox.share(_START)), str(folder / main)),
        partial(errors.read_crash, folder, names),
        _environment(main, work, folder, sandbox),
        in_launcher=True,
        slowness=2,
        warnings=tuple(
            Remark(text, file, int(line))
            for file, line, text in warned
            if file in files and work.shows_warnings
        ),
    )
    return _driven(built, work.driver, folder, [*names], sandbox) if work.driver else built


def _environment(main: str, work: Work, folder: Path, sandbox: Sandbox) -> dict[str, str]:
    beyond = _sources(work.own) if work.driver or main in work.provided else []
    paths = [folder / root for root in _roots([main, *_sources(work.provided), *beyond], work)]
    if packages := (*work.course.packages, *(work.driver.packages if work.driver else ())):
        from grader.build.python_packages import installed

        paths.append(sandbox.share(installed(packages)))
    if not work.provided and len(paths) == 1 and not work.driver:
        return {}
    # Numerical libraries reserve memory for a thread on each core.
    return {"PYTHONPATH": ":".join(map(str, paths)), "OPENBLAS_NUM_THREADS": "1"}


def _driven(
    built: Executable, driver: Driver, folder: Path, own: list[str], sandbox: Sandbox
) -> Executable:
    """Only the driver's compiled form is written where the student's code could reach it."""
    from grader.build.drivers import DRIVER, new_token

    try:
        code = compile(decode(driver.source), DRIVER, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise SpecError(f"the driver {driver.name} is not valid Python: {error}") from error
    token = new_token()
    plan = marshal.dumps((code, token, NOTE, [str(folder / name) for name in own]))
    runner = sandbox.folder({"drive.py": (RUNTIME / "drive.py").read_bytes(), "plan": plan})
    argv = (built.argv[0], str(runner / "drive.py"))
    return replace(built, argv=argv, leaves=(NOTE,), driven=Driven(token))


def _sources(files: Iterable[str]) -> list[str]:
    return [name for name in files if name.lower().endswith(SUFFIXES)]


def _roots(names: list[str], work: Work) -> tuple[str, ...]:
    """The folders from which these files are imported: their own, or those above their packages."""
    roots = []
    for name in names:
        folder = posixpath.dirname(name)
        while folder and f"{folder}/__init__.py" in work.files:
            folder = posixpath.dirname(folder)
        roots.append(folder)
    return tuple(dict.fromkeys([*roots, ""] if work.provided or work.driver else roots))


def _imported_by_driver(work: Work) -> list[str]:
    if not work.driver:
        return []
    paths = module_paths("", work.driver.source, _roots(_sources(work.own), work))
    return [path for path in dict.fromkeys(paths) if path in work.own]


def _imports(work: Work, main: str, name: str) -> list[str]:
    """The files that `name` imports when `main` is run."""
    sources = {f"{other[:-3]}.py": other for other in _sources(work.files) if other != name}
    if not sources:
        return []
    everywhere = [*sources.values()] if main in work.provided else _sources(work.provided)
    roots = (posixpath.dirname(main), *_roots(everywhere, work))
    paths = dict.fromkeys(module_paths(name, work.files[name], roots))
    return [sources[path] for path in paths if path in sources]
