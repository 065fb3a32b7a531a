"""An instructor's Java `main`, compiled with the student's classes. It reaches javac by a pipe."""

from __future__ import annotations

from dataclasses import replace

from grader.build.drivers import DRIVER, MOST_GAPS, misfit, new_token, with_gap
from grader.build.java_errors import cause_of
from grader.build.java_job import Job
from grader.build.java_sources import Source, needed_by, read_sources
from grader.build.messages import messages
from grader.build.toolchain import NOTE, Build, BuildFailure, Driven, Fault
from grader.build.work import Work
from grader.errors import SpecError
from grader.intake.parsing import parse, text, walk
from grader.intake.reading import JAVA_NAMES, read_java
from grader.sandbox.sandbox import Sandbox
from grader.text import decode


def build_driven(main: str, work: Work, sandbox: Sandbox) -> Build:
    assert work.driver
    sources = read_sources(work)
    source = decode(work.driver.source).encode()
    if not read_java(source).has_main:
        raise SpecError(f"the driver {work.driver.name} has no `main`")
    source = _renamed(source, {name for each in sources.values() for name in each.java.types})
    driver = Source(main, "", read_java(source))  # it counts as standing beside `main`
    job = Job(needed_by(driver, sources)[1:], work, sandbox)
    gaps: list[Fault] = []
    while (done := job.compile(source)).status:
        errors = list(messages(done.output, "error"))
        if not errors or any(error.file != DRIVER for error in errors):
            return job.failure(done)
        before = source
        # From the last, so that a gap moves no place that is still to come.
        for error in sorted(errors, key=lambda error: (error.line, error.column), reverse=True):
            gap = b"throw world.Launch.gap(%d);" % len(gaps)
            if bridged := with_gap(source, "java", error.line, error.column, gap):
                source = bridged
                follows = "unreachable" in error.text or "never thrown" in error.text
                gaps.append(gaps[-1] if follows and gaps else misfit(cause_of(error.text)))
        if source == before or len(gaps) > 5 * MOST_GAPS:
            return BuildFailure("java", job.files, misfit(cause_of(errors[0].text)).message)
    token = new_token()
    built = job.executable(driver, done, token)
    if isinstance(built, BuildFailure):
        return built
    return replace(built, leaves=(NOTE,), driven=Driven(token, tuple(gaps)))


def _renamed(source: bytes, taken: set[str]) -> bytes:
    """The student may have a `Main` or a `Test` too."""
    clashes = taken.intersection(read_java(source).types)
    names = (node for node in walk(parse("java", source)) if node.type in JAVA_NAMES)
    for end in sorted((node.end_byte for node in names if text(node) in clashes), reverse=True):
        source = source[:end] + b"_" + source[end:]
    return source
