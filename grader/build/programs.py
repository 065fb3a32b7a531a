"""Every program in a submission, built inside one sandbox."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from grader.build.toolchain import Build, Toolchain
from grader.errors import SubmissionError
from grader.intake.submission import Submission
from grader.limits import Limits
from grader.sandbox.sandbox import Sandbox

_MODULES = {"c": "native", "c++": "native", "java": "java", "python": "python"}

Plan = list[tuple[Toolchain, str]]


def find_programs(submission: Submission, languages: Sequence[str], limits: Limits) -> Plan:
    modules = dict.fromkeys(_MODULES[name] for name in languages if name in _MODULES)
    toolchains: list[Toolchain] = [import_module(f"grader.build.{name}") for name in modules]
    plan = [(tools, main) for tools in toolchains for main in tools.find_mains(submission)]
    if submission.main:
        plan = [(tools, main) for tools, main in plan if main == submission.main] or plan
    if not plan:
        suffixes = ", ".join(tools.SUFFIXES[0] for tools in toolchains)
        raise SubmissionError(
            f"{submission.name} holds no source file; give the folder with the {suffixes} files"
        )
    if len(plan) > limits.programs:
        raise SubmissionError(
            f"{submission.name} holds {len(plan)} programs, and the limit is {limits.programs}; "
            "for a whole class use `grader batch`"
        )
    return plan


def prepare(plan: Plan, submission: Submission) -> list[Path]:
    toolchains = dict.fromkeys(tools for tools, _ in plan)
    return [folder for tools in toolchains for folder in tools.prepare(submission)]


@contextmanager
def building(
    plan: Plan, submission: Submission, sandbox: Sandbox, debug: bool = False
) -> Iterator[Iterator[Build]]:
    """Build in the background, so that one program is judged while the next compiles."""
    pool = ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), 4))
    try:
        yield pool.map(lambda step: step[0].build(step[1], submission, sandbox, debug), plan)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # closing the sandbox ends what still runs
