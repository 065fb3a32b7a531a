"""Trying a language's tools before any submission needs them. That also warms the cache."""

from __future__ import annotations

from grader import cache
from grader.build.programs import toolchain
from grader.build.proof import prove
from grader.build.toolchain import SUPPORT
from grader.build.work import Work
from grader.limits import Limits
from grader.sandbox.sandbox import Sandbox
from grader.spec.assignment import Assignment
from grader.spec.course_files import read_provided


def try_language(
    language: str, limits: Limits, assignment: Assignment | None = None, memory: bool = False
) -> None:
    """Raises unless a good program builds and runs, with the assignment's flags and packages."""
    tools, work = toolchain(language), Work({}, memory=memory)
    if assignment:
        provided = read_provided(assignment.spec, assignment.locate)
        work = Work({}, provided, assignment.spec.build, memory=memory)
    with Sandbox(limits, [cache.shared(SUPPORT), *tools.prepare(work)]) as sandbox:
        prove(tools, language, work, sandbox)
