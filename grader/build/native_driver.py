"""An instructor's C or C++ `main`, built with the student's code in place of theirs.

The driver reaches the compiler through a pipe, so no `#include` or `.incbin` can read it again.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from grader.build import native_sources as read
from grader.build import native_support as support
from grader.build.drivers import DRIVER, MOST_GAPS, misfit, new_token, with_gap
from grader.build.messages import Message, messages
from grader.build.native_errors import NO_HEADER, UNDEFINED, explain_build, explain_undefined
from grader.build.native_errors import progress as progress_of
from grader.build.native_job import Job, dialects
from grader.build.native_layout import lay_out
from grader.build.toolchain import NOTE, Build, BuildFailure, Driven, Executable, Fault, find_tool
from grader.build.work import Work
from grader.sandbox.sandbox import Completed, Sandbox
from grader.text import decode

_EXIT = re.compile(r"(?<![\w.>])(?:std\s*)?(?:::\s*)?exit(?=\s*\()")
_BEFORE = f"""#ifdef __cplusplus
extern "C" {{
#endif
void grader_exit(int) __attribute__((noreturn));
void grader_gap(int) __attribute__((noreturn));
#ifdef __cplusplus
}}
#endif
#line 1 "{DRIVER}"
""".encode()
_AFTER = b"""
#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
#include <typeinfo>
extern "C" int grader_cout_works() {
    return !std::cout.flush().fail() && __builtin_strstr(typeid(*std::cout.rdbuf()).name(), "std");
}
#endif
"""
_CONFLICT = re.compile(
    r"(?:conflicting types for|ambiguating new declaration of|declaration of C function)"
    r" [‘'](?:[^(’']* )?[*&]*(\w+)"
)
# The error may lie in a template of the student's, which only one statement needs.
_USE = re.compile(
    rf"^{re.escape(DRIVER)}:(\d+):(\d+): +(?:error:|required from here|note: in instantiation)",
    re.MULTILINE,
)


def build_driven(
    main: str, work: Work, sandbox: Sandbox, finish: Callable[[Job, tuple[str, ...]], Executable]
) -> Build:
    assert work.driver
    language = "c" if work.driver.name.endswith(".c") else "c++"
    included = read.with_includes(work, [], work.driver.source)
    others = read.supporters(work, main, included)
    files = work.students([main, *read.with_includes(work, [*included, *others])])
    laid_out = lay_out(work)
    for name in included:
        if name in work.own and read.has_main(work.files[name]):
            laid_out[name] = _without_main(laid_out[name])
    attempts = []
    for dialect in dialects(language, work):
        attempt = _Attempt(Job(work, sandbox, sandbox.folder(laid_out), dialect), others)
        attempts.append(attempt)
        if not attempt.done.status or attempt.done.timed_out or "-Werror" in attempt.done.output:
            break
    best = max(attempts, key=lambda each: (not each.done.status, each.progress))
    best.bridge_gaps()
    if best.done.status:
        return _explain(best.done, language, files, best.job)
    suspect = cache(partial(_suspect, best.job, best.source, others))
    built = finish(best.job, files)
    driven = Driven(best.token, tuple(best.gaps), suspect)
    return replace(built, language=language, leaves=(*built.leaves, NOTE), driven=driven)


class _Attempt:
    def __init__(self, job: Job, others: list[str]) -> None:
        assert job.work.driver
        self.job, self.token = job, new_token()
        self.source = _with_own_exit(job.work.driver.source)
        self.gaps: list[Fault] = []
        self._symbols: list[str] = []  # definitions of the functions that are gaps
        self._namesakes = _namesakes(self.source, job.work, others)
        self._archive, _, self._broken = job.archive(others)
        self.done = self._build()

    @property
    def progress(self) -> tuple[float, float]:
        return progress_of(self._broken) if self._broken else float("inf"), progress_of(self.done)

    def bridge_gaps(self) -> None:
        while self.done.status and len(self.gaps) < MOST_GAPS and self._bridge_statement():
            self.done = self._build()
        if UNDEFINED.search(self.done.output) and not next(messages(self.done.output, "error"), 0):
            self._bridge_functions()

    def _bridge_statement(self) -> bool:
        error = next(messages(self.done.output, "error"), None)
        used = _USE.search(self.done.output)
        if not error or not used or NO_HEADER.fullmatch(error.text) or "-Werror" in error.text:
            return False
        if error.file != DRIVER and not re.search("required from|in instantiation", used.string):
            return False
        gap = b"grader_gap(%d);" % len(self.gaps)
        if not (source := with_gap(self.source, "cpp", int(used[1]), int(used[2]), gap)):
            return False
        self.source = source
        self.gaps.append(_misfit(error, self.job.work))
        return True

    def _bridge_functions(self) -> None:
        names = dict.fromkeys(UNDEFINED.findall(self.done.output))
        symbols = dict.fromkeys(UNDEFINED.findall(self._link("-Wl,--no-demangle").output))
        if self._broken:  # the functions may well be there, in a file that does not compile
            self.done = self._broken
            return
        if len(names) != len(symbols) or not all(re.fullmatch(r"[\w.$]+", s) for s in symbols):
            return
        for name, symbol in zip(names, symbols, strict=True):
            number = len(self.gaps)
            self.gaps.append(_undefined(name, self.job.work))
            declared = f'void grader_gap_{number}(void) __asm__("{symbol}");'
            self._symbols.append(
                f"{declared} void grader_gap_{number}(void) {{ grader_gap({number}); }}"
            )
        self.done = self._build()

    def _build(self) -> Completed:
        assert self.job.work.driver
        token = 'extern const char grader_token[] __asm__("grader_token");\n'
        token += f'const char grader_token[] = "{self.token.decode()}";\n'
        own = "\n".join(['#line 1 "(grader)"', token, *self._symbols, ""]).encode()
        text = _BEFORE + self.source + _AFTER + own
        done = self.job.compile(DRIVER, "-c", "-o", "driver.o", "-Wno-error", source=text)
        if not done.status and self._namesakes:  # each side keeps its own helper of that name
            names = [form for n in self._namesakes for form in (n, f"_Z{len(n)}{n}*")]
            command = [find_tool("objcopy", "binutils"), "-w", *(f"-L{n}" for n in names)]
            done = self.job.sandbox.run_tool([*command, "driver.o"], self.job.folder)
        return done if done.status else self._link()

    def _link(self, *flags: str) -> Completed:
        # The first `main` wins, so the student's own does no harm.
        guard = [self.job.shared(support.runtime("driver")), "-Wl,--wrap=main,-z,muldefs"]
        return self.job.link("driver.o", *guard, *self._archive, *flags)


def _namesakes(driver: bytes, work: Work, others: list[str]) -> list[str]:
    """The functions that both the driver and the student's own files define."""
    own = {name for file in others if file in work.own for name in _defined(work.files[file])}
    return sorted(own.intersection(_defined(driver)) - {"main"})


def _with_own_exit(source: bytes) -> bytes:
    """A driver that calls `exit` has come to its end; the student's code that does so has not."""
    text = decode(source)
    for call in reversed(list(_EXIT.finditer(read.code(source, literals=False)))):
        text = f"{text[: call.start()]}grader_exit{text[call.end() :]}"
    return text.encode()


def _without_main(source: bytes) -> bytes:
    ignored = b"".join(
        b'#pragma GCC diagnostic ignored "-W%b"\n' % name
        for name in (b"return-type", b"missing-declarations")
    )
    return ignored + b"#define main own_main\n#line 1\n" + source + b"\n#undef main\n"


def _misfit(error: Message, work: Work) -> Fault:
    if error.file in work.own:
        message = f"The compiler stopped at {error.file}, line {error.line}: {error.text}"
        return Fault(message, "", error.file, error.line)
    return misfit(error.text)


def _undefined(name: str, work: Work) -> Fault:
    bare = name.partition("(")[0].rpartition("::")[2].partition("[")[0]
    for file in (*read.sources(work.own), *read.headers(work.own)):
        code = read.code(work.files[file], literals=False)
        if found := re.search(rf"(?<!\w){re.escape(bare)}\s*\([^;{{}}]*\)[\w\s]*{{", code):
            line = code.count("\n", 0, found.start()) + 1
            message = (
                f"This check needs `{name}`. {file} defines a `{bare}` at line {line}, but not "
                "that one: its parameters or its class differ, or it is `static` or `inline`."
            )
            return Fault(message, "", file, line)
    if "Windows" in (why := explain_undefined(name)):
        return Fault(why)
    return Fault(f"This check needs `{name}`, which your code does not define.")


def _explain(done: Completed, language: str, files: tuple[str, ...], job: Job) -> BuildFailure:
    error = next(messages(done.output, "error"), None)
    if not error or error.file != DRIVER:
        return explain_build(done, language, files, job.work, job.sandbox.limits)
    if header := NO_HEADER.fullmatch(error.text):
        message = f"The course's driver includes {header[1]}, which was not handed in."
        return BuildFailure(language, files, message)
    return BuildFailure(language, files, _misfit(error, job.work).message)


def _suspect(job: Job, source: bytes, others: list[str]) -> Fault | None:
    """A linker joins functions by name, whatever the driver takes their types to be."""
    for name in (name for name in others if name in job.work.own and '"' not in name):
        both = _BEFORE + source + f'\n#define main own_main\n#include "./{name}"\n'.encode()
        done = job.compile(DRIVER, "-fsyntax-only", "-w", source=both)
        for error in messages(done.output, "error"):
            found = _CONFLICT.search(error.text) if error.file == name else None
            if found and found[1] != "own_main" and found[1] not in _defined(source):
                message = (
                    f"`{found[1]}` at {name}, line {error.line}, has other parameters or "
                    "another return type than the assignment gives it."
                )
                return Fault(message, "", name, error.line)
    return None


def _defined(source: bytes) -> set[str]:
    found = re.findall(r"\b(\w+)\s*\([^;{}()]*\)\s*{", read.code(source, literals=False))
    return set(found) - {"if", "for", "while", "switch", "catch"}
