"""One attempt to compile and link C or C++, in one dialect."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from grader.build import flags
from grader.build import native_sources as read
from grader.build import native_support as support
from grader.build.compiler import Compiler, compiler, installed
from grader.build.native_layout import PROGRAM, search_flags
from grader.build.toolchain import not_installed
from grader.build.work import Work
from grader.errors import MachineError
from grader.sandbox.sandbox import Completed, Sandbox

# A header, the library that goes with it, and Debian's package of both.
LIBRARIES = {
    "panel.h": ("-lpanel", "libncurses-dev"),
    "menu.h": ("-lmenu", "libncurses-dev"),
    "form.h": ("-lform", "libncurses-dev"),
    "ncurses.h": ("-lncursesw", "libncurses-dev"),
    "curses.h": ("-lncursesw", "libncurses-dev"),
    "ncursesw/curses.h": ("-lncursesw", "libncurses-dev"),
    "ncursesw/ncurses.h": ("-lncursesw", "libncurses-dev"),
    "readline/readline.h": ("-lreadline", "libreadline-dev"),
    "readline/history.h": ("-lreadline", "libreadline-dev"),
}
_SANITIZE = ("-fsanitize=address", "-fno-omit-frame-pointer", "-O0", "-U_FORTIFY_SOURCE")


@dataclass(frozen=True)
class Dialect:
    language: str
    standard: tuple[str, ...] = ()
    usual: bool = False  # worth a precompiled header


def dialects(language: str, work: Work) -> list[Dialect]:
    """The usual one first. Students' own compilers are older or newer, and some give C to g++."""
    given = flags.for_compiler((*work.course.flags, *work.flags), language)
    if any(flag.startswith(("-std=", "-ansi")) for flag in given):
        return [Dialect(language, usual=True)]
    newest = Dialect(language, (compiler(language).newest,))
    if language == "c++":
        return [Dialect("c++", ("-std=gnu++17",), True), newest, Dialect("c++", ("-std=gnu++11",))]
    as_cxx = (
        [Dialect("c++", ("-std=gnu++17",))] if installed("c++") and not work.course.flags else []
    )
    return [Dialect("c", ("-std=gnu17",), True), newest, *as_cxx]


@dataclass(frozen=True)
class Job:
    work: Work
    sandbox: Sandbox
    folder: Path
    dialect: Dialect
    said: list[str] = field(default_factory=list)  # by each run of the compiler that went well

    @cached_property
    def compiler(self) -> Compiler:
        return compiler(self.dialect.language)

    @property
    def sanitized(self) -> bool:
        return any(
            "-fsanitize=" in f and "address" in f for f in self._flags(self.dialect.language)
        )

    def compile(self, name: str, *rest: str, source: bytes | None = None) -> Completed:
        """`source` is the text of a file that is not on the disk."""
        language = self.dialect.language if source or name.lower().endswith(".c") else "c++"
        return self._compile(name, language, rest, source)

    def link(self, *objects: str) -> Completed:
        return self._run(*self._flags(self.dialect.language), *objects, *self.link_flags())

    def archive(self, names: Sequence[str]) -> tuple[list[str], list[str], Completed | None]:
        """What to link for these files, the ones that compiled, and the first that did not.

        From an archive the linker takes only what is needed, so a stray file does no harm.
        """
        ready = [n for n in names if n in self.work.provided and read.stands_alone(self.work, n)]
        objects, used, failure = self._course_objects(ready), [], None
        for index, name in enumerate(name for name in names if name not in ready):
            done = self.compile(name, "-c", "-o", f"{index}.o")
            made = [] if done.status else [f"{index}.o"]
            if self.dialect.language == "c++" and name.endswith(".c"):  # for `extern "C"`
                as_c = self._compile(name, "c", ("-c", "-o", f"{index}c.o"), None)
                made += [] if as_c.status else [f"{index}c.o"]
            objects += made
            used += [name] if made else []
            failure = failure or (None if made else done)
        objects += [f"./{name}" for name in self.work.provided if name.endswith(".o")]
        if not objects:
            return [], used, failure
        (self.folder / "rest.a").unlink(missing_ok=True)
        if not (ar := self.compiler.tool("ar")):
            raise not_installed("ar", "binutils")
        if (done := self.sandbox.run_tool([ar, "rcs", "rest.a", *objects], self.folder)).status:
            raise MachineError(f"`ar` failed: {done.output.strip()}")
        return ["rest.a"], used, failure

    def link_flags(self) -> list[str]:
        work = self.work
        words = ["-o", PROGRAM, *self.compiler.link_flags]
        if self.dialect.language == "c++" and read.uses_engines(work):
            words.append(self.shared(support.engines(self.compiler)))
        if self.sanitized:  # at random addresses, an older sanitizer fails now and then
            words += [self.shared(support.runtime("memory")), "-Wl,--wrap=main", "-no-pie"]
        words += [f"{self.folder}/{name}" for name in work.provided if name.endswith((".a", ".so"))]
        if any(name.endswith(".so") for name in work.provided):
            folders = {(self.folder / name).parent for name in work.provided}
            words += [f"-Wl,-rpath,{folder}" for folder in sorted(folders)]
        provided = {f"-l{Path(name).stem.removeprefix('lib')}" for name in work.provided}
        words += [
            f for f in flags.for_linker((*work.course.flags, *work.flags)) if f not in provided
        ]
        included = {
            name
            for data in read.all_code(work)
            for name, quoted in read.includes(data)
            if name in LIBRARIES and not read.resolve(work, "", name, quoted)
        }
        libraries = [flag for name, (flag, _) in LIBRARIES.items() if name in included]
        libraries += ["-ltinfo"] if "-lncursesw" in libraries else []
        return [*words, *libraries, "-lm", "-lpthread"]

    def shared(self, path: Path) -> str:
        return str(self.sandbox.share(path))

    def _compile(
        self, name: str, language: str, rest: Sequence[str], source: bytes | None
    ) -> Completed:
        words, forced = self._flags(language), []
        if language == "c++" and self.dialect.usual and not self.work.flags and not self.work.debug:
            leading = read.leading_includes(source or self.work.files[name])
            plain = [word for word in words if not word.startswith(("-W", "-w"))]
            if header := support.precompiled_header(self.compiler, leading, plain):
                forced = [header[0], self.shared(header[1])]
        if self.compiler.clang:
            words += ["-ferror-limit=5", *(["-fno-caret-diagnostics"] if source else [])]
        else:
            words += ["-fmax-errors=5", *(["-fno-diagnostics-show-caret"] if source else [])]
        file = ["-x", language, "-" if source else f"./{name}", "-x", "none"]
        return self._run(*words, *forced, *search_flags(self.work), *file, *rest, stdin=source)

    def _flags(self, language: str) -> list[str]:
        work, own = self.work, language == self.dialect.language
        given = flags.for_compiler((*work.course.flags, *work.flags), language)
        if work.memory:  # warnings are judged in the plain build
            given = [flag for flag in given if not flag.startswith(("-Werror", "-fsanitize"))]
            given += _SANITIZE
        if any(flag.startswith("-O") for flag in given) and read.uses_engines(work):
            given.append("-fno-inline")  # see engines.cpp
        strict = any(flag.startswith(("-Werror", "-pedantic-errors")) for flag in given)
        return [
            *(() if work.shows_warnings else ("-w",)),
            "-pipe",
            *support.LINE_TABLES,
            *(self.dialect.standard if own else ()),
            *(self.compiler.lenient if own and not strict else ()),
            *(flag for flag in given if not flag.startswith("-g")),
            *(("-g",) if work.debug else ()),
        ]

    def _course_objects(self, names: Sequence[str]) -> list[str]:
        if not names:
            return []
        given = {
            language: [
                "-fPIC",
                *compiler(language).lenient,
                *(f for f in flags.for_compiler(self.work.course.flags, language) if "-W" not in f),
            ]
            for language in dict.fromkeys([self.dialect.language, "c"])
        }
        files = {name: self.work.files[name] for name in read.with_includes(self.work, [*names])}
        folder = support.course_library(files, names, self.dialect.language, given)
        return [self.shared(path) for path in sorted(folder.glob("*.o"), key=lambda p: p.stem)]

    def _run(self, *arguments: str, stdin: bytes | None = None) -> Completed:
        quiet = ["-Qunused-arguments"] if self.compiler.clang else []
        argv = [*self.compiler.argv, *quiet, *arguments]
        done = self.sandbox.run_tool(argv, self.folder, self.compiler.env, stdin=stdin or b"")
        if not done.status:
            self.said.append(done.output)
        return done
