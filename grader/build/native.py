"""C and C++, built as the student would: plain `g++`, no optimisation, no sanitizers."""

from __future__ import annotations

import posixpath
import shutil
from dataclasses import dataclass
from pathlib import Path

from grader.build import native_support as support
from grader.build.native_errors import CrashReader, explain_build
from grader.build.native_sources import SUFFIXES as SUFFIXES
from grader.build.native_sources import find_mains as find_mains
from grader.build.native_sources import (
    leading_includes,
    sources,
    supporters,
    uses_engines,
    with_includes,
)
from grader.build.toolchain import BuildFailure, Executable, find_tool
from grader.intake.submission import Submission
from grader.sandbox.sandbox import Completed, Sandbox
from grader.text import decode, is_utf16


def prepare(submission: Submission) -> list[Path]:
    compiler = Path(find_tool("g++", "g++")).resolve()
    headers = [_header(submission, name) for name in sources(submission)]
    made = [support.stubs(), *filter(None, headers)]
    if uses_engines(submission):
        made.append(support.engines())
    return [compiler.parent.parent, *dict.fromkeys(path.parent for path in made)]


def build(
    main: str, submission: Submission, sandbox: Sandbox, debug: bool
) -> Executable | BuildFailure:
    texts = {n: decode(d).encode() if is_utf16(d) else d for n, d in submission.files.items()}
    folder = sandbox.folder({name: data for name, data in texts.items() if name != "program"})
    language = "c" if main.endswith(".c") else "c++"
    job = _Job(submission, sandbox, folder, language, ("-g",) if debug else ())
    done, used = job.make(main)
    if done.status and not done.timed_out:
        # Many students' own compilers are newer, and some give a .c file to g++.
        newer = ("-std=gnu++20",) if language == "c++" else ()
        second = _Job(submission, sandbox, folder, "c++", (*job.flags, *newer)).make(main)
        done, used = second if not second[0].status else (done, used)
    files = tuple(with_includes(submission, used))
    if done.status:
        return explain_build(done, language, files, sandbox.limits)
    env = {"LD_PRELOAD": str(sandbox.share(support.stubs()))}
    crashes = CrashReader(sandbox, folder, files)
    return Executable(language, files, (str(folder / "program"),), crashes, env)


def _header(submission: Submission, name: str) -> Path | None:
    if name.endswith(".c"):
        return None
    return support.precompiled_header(leading_includes(submission, name))


@dataclass(frozen=True)
class _Job:
    submission: Submission
    sandbox: Sandbox
    folder: Path
    language: str
    flags: tuple[str, ...]

    def make(self, main: str) -> tuple[Completed, list[str]]:
        """Build `program`; return the last tool's result and the files that went in."""
        others = supporters(self.submission, main)
        if not others:
            return self._compile(main, *self._link_flags()), [main]
        done = self._compile(main, "-c", "-o", "main.o")
        if done.status or not (done := self._link("main.o")).status:
            return done, [main]
        # From an archive the linker takes only what is needed, so a stray file does no harm.
        results = [self._compile(name, "-c", "-o", f"{i}.o") for i, name in enumerate(others)]
        objects = [f"{i}.o" for i, result in enumerate(results) if not result.status]
        self.sandbox.run_tool([find_tool("ar", "binutils"), "rcs", "rest.a", *objects], self.folder)
        done = self._link("main.o", "rest.a")
        if done.status:
            return next((r for r in results if r.status), done), [main, *others]
        return done, [main, *(others[int(name[:-2])] for name in objects)]

    def _compile(self, name: str, *rest: str) -> Completed:
        header = None if self.flags else _header(self.submission, name)
        forced = ["-include", str(self.sandbox.share(header))] if header else []
        folders = {posixpath.dirname(file) for file in self.submission.files if ".h" in file}
        search = [word for folder in sorted(folders) for word in ("-iquote", f"./{folder}")]
        language = self.language if name.endswith(".c") else "c++"
        flags = ["-w", "-pipe", "-fmax-errors=5", *support.LINE_TABLES, *self.flags]
        return self._run(*flags, *forced, *search, "-x", language, f"./{name}", "-x", "none", *rest)

    def _link(self, *objects: str) -> Completed:
        return self._run(*objects, *self._link_flags())

    def _link_flags(self) -> list[str]:
        flags = ["-o", "program", "-lm"]
        if shutil.which("ld.gold"):  # links in half the time
            flags.append("-fuse-ld=gold")
        if self.language == "c++" and uses_engines(self.submission) and support.engines().exists():
            flags.append(str(self.sandbox.share(support.engines())))
        return flags

    def _run(self, *arguments: str) -> Completed:
        compiler = find_tool("gcc" if self.language == "c" else "g++", "g++")
        return self.sandbox.run_tool([compiler, *arguments], self.folder)
