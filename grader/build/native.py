"""C and C++, built as the student would: plain `g++`, no optimisation, no sanitizers."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.build import native_support as support
from grader.build.compiler import compiler, installed
from grader.build.messages import warnings_in
from grader.build.native_crashes import CrashReader, Lines
from grader.build.native_job import Job, dialects
from grader.build.native_layout import PROGRAM, lay_out
from grader.build.native_sources import find_mains as find_mains
from grader.build.native_sources import has_main, sources, supporters, with_includes
from grader.build.toolchain import Build, BuildFailure, Executable
from grader.build.work import Work
from grader.intake.names import C_HEADERS, C_SOURCES
from grader.sandbox.sandbox import Completed, Sandbox

SUFFIXES: tuple[str, ...] = (*C_SOURCES, *C_HEADERS)
KNOWN_GOOD = {
    "c": ("good.c", '#include <stdio.h>\nint main(void) { puts("works"); return 0; }\n'),
    "c++": (
        "good.cpp",
        '#include <cstdio>\nint main() { try { throw 1; } catch (int) { std::puts("works"); } }\n',
    ),
}


def language_of(main: str) -> str:
    return "c" if main.endswith(".c") else "c++"


def version(language: str) -> str:
    return f"{compiler(language).version} ({compiler(language).argv[0]})"


def identity(language: str) -> str:
    return compiler(language).identity


def prepare(work: Work) -> list[Path]:
    tools = [compiler("c"), *([compiler("c++")] if installed("c++") else [])]
    return [Path(path) for tool in tools for path in (tool.argv[0], *tool.homes)]


def build(main: str, work: Work, sandbox: Sandbox) -> Build:
    if work.driver:
        from grader.build.native_driver import build_driven

        return build_driven(main, work, sandbox, _executable)
    language = language_of(main)
    if work.course.make and not (work.memory or work.flags):
        return _with_make(main, work, sandbox)
    if main not in sources(work.files):
        return BuildFailure(language, (main,), "No file has a `main` function.")
    folder = sandbox.folder(lay_out(work))
    failures = []
    as_c = dialects("c", work)[:1] if main.endswith(".C") else []  # C++ to gcc, but C on Windows
    for dialect in (*dialects(language, work), *as_c):
        job = Job(work, sandbox, folder, dialect)
        done, used = _make(job, main)
        files = work.students(with_includes(work, used))
        if not done.status:
            return replace(_executable(job, files), language=language)
        failures.append((done, files))
        if done.timed_out or "-Werror" in done.output:
            break
    from grader.build.native_errors import explain_build, progress

    done, files = max(failures, key=lambda failure: progress(failure[0]))
    return explain_build(done, language, files, work, sandbox.limits)


def _make(job: Job, main: str) -> tuple[Completed, list[str]]:
    """Build the program; return the last tool's result and the files that went in."""
    work = job.work
    others = supporters(work, main, with_includes(work, [main]))
    if not others and not any(name.endswith(".o") for name in work.provided):
        return job.compile(main, *job.link_flags()), [main]
    done = job.compile(main, "-c", "-o", "main.o")
    if done.status or (not work.provided and not (done := job.link("main.o")).status):
        return done, [main]
    archive, used, failure = job.archive(others)
    if any(has_main(work.files[name]) for name in used):
        archive.append("-Wl,-z,muldefs")  # the first `main` wins
    done = job.link("main.o", *archive)
    return (failure or done, [main, *others]) if done.status else (done, [main, *used])


def _with_make(main: str, work: Work, sandbox: Sandbox) -> Build:
    from grader.build.make import run_make
    from grader.build.native_errors import explain_build

    language, tool = language_of(main), compiler(language_of(main))
    files = work.students(with_includes(work, [main, *supporters(work, main, [main])]))
    program, done = run_make(work, lay_out(work), sandbox, tool.env)
    if isinstance(done, str):
        return BuildFailure(language, files, done)
    if done.status:
        return explain_build(done, language, files, work, sandbox.limits)
    job = Job(work, sandbox, program.parent, dialects(language, work)[0], [done.output])
    built = _executable(job, files, program.name)
    built = replace(built, env={**built.env, "LD_LIBRARY_PATH": str(program.parent)})
    if not any(b"-fsanitize" in data for data in work.files.values()):
        return built
    env = {**built.env, "ASAN_OPTIONS": "verify_asan_link_order=0:detect_leaks=0:abort_on_error=1"}
    return replace(built, env=env, bound_memory=False, slowness=4)


def _executable(job: Job, files: tuple[str, ...], name: str = PROGRAM) -> Executable:
    program = job.folder / name
    lines = Lines(job.sandbox, job.compiler, program, files)
    built = Executable(
        job.dialect.language,
        files,
        (str(program),),
        CrashReader(lines),
        {"LD_PRELOAD": job.shared(support.stubs())},
        warnings=warnings_in("".join(job.said), files) if job.work.shows_warnings else (),
    )
    if not job.sanitized:
        return built
    from grader.build.native_memory import REPORT, read_memory

    # The sanitizer reserves terabytes of addresses; the memory in use is still watched.
    built = replace(built, bound_memory=False, slowness=4, leaves=(REPORT,))
    return replace(built, read_memory=partial(read_memory, lines)) if job.work.memory else built
