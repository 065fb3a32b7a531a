"""Java programs, whatever their classes, files and packages are called."""

from __future__ import annotations

from pathlib import Path

from grader import cache
from grader.build import java_support as support
from grader.build.java_job import Job
from grader.build.java_sources import SUFFIXES as SUFFIXES
from grader.build.java_sources import find_mains as find_mains
from grader.build.java_sources import needed_by, read_sources
from grader.build.toolchain import Build
from grader.build.work import Work
from grader.sandbox.sandbox import Sandbox

_GOOD = """public class Good {
    public static void main(String[] arguments) {
        System.out.println(Math.random() < 1 ? "works" : "");
    }
}
"""
KNOWN_GOOD = {"java": ("Good.java", _GOOD)}


def language_of(main: str) -> str:
    return "java"


def version(language: str) -> str:
    return f"JDK {support.release()} ({support.java().parent.parent})"


def identity(language: str) -> str:
    return cache.identity(str(support.java()))


def prepare(work: Work) -> list[Path]:
    return support.jdk_folders()


def build(main: str, work: Work, sandbox: Sandbox) -> Build:
    if work.driver:
        from grader.build.java_driver import build_driven

        return build_driven(main, work, sandbox)
    if work.course.make:
        from grader.build.make import make_first

        env = {"PATH": f"{support.java().parent}:/usr/bin:/bin"}
        if failure := make_first("java", main, work, sandbox, env):
            return failure
    sources = read_sources(work)
    job = Job(needed_by(sources[main], sources), work, sandbox)
    done = job.compile()
    return job.failure(done) if done.status else job.executable(sources[main], done)
