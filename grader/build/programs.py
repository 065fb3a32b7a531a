"""Every program in a submission, built inside one sandbox."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from grader import cache
from grader.build.builder import Builder, Drivers
from grader.build.toolchain import SUPPORT, Build, Toolchain
from grader.build.work import Work
from grader.errors import SubmissionError
from grader.intake.names import C_HEADERS, C_SOURCES, MAKEFILES, SOURCES
from grader.intake.submission import Submission
from grader.limits import Limits
from grader.sandbox.sandbox import Sandbox
from grader.spec.assignment import Assignment
from grader.spec.course import CourseBuild
from grader.spec.course_files import read_provided
from grader.spec.referee_code import referee_file

_MODULES = {"c": "native", "c++": "native", "java": "java", "python": "python"}
_FILES = {  # messages name the first
    "c": (".c", *C_SOURCES, *C_HEADERS),
    "c++": (*C_SOURCES, *C_HEADERS),
    "java": (".java",),
    "python": (".py",),
}


@dataclass(frozen=True)
class Step:
    tools: Toolchain
    main: str
    work: Work
    drivers: Drivers


def toolchain(language: str) -> Toolchain:
    tools: Toolchain = import_module(f"grader.build.{_MODULES[language]}")
    return tools


def plan_builds(
    submission: Submission, assignment: Assignment, debug: bool = False, flags: Sequence[str] = ()
) -> list[Step]:
    """One step for each program. `flags` are for the compiler, beyond the course's."""
    spec = assignment.spec
    _require_whole(submission, spec.build)
    provided = read_provided(spec, assignment.locate)
    work = Work(submission.files, provided, spec.build, flags=tuple(flags), debug=debug)
    return _plan(submission, spec.languages, spec.limits, work, _drivers(assignment))


def find_programs(submission: Submission, languages: Sequence[str], limits: Limits) -> list[Step]:
    """The plan for a submission that belongs to no course."""
    return _plan(submission, languages, limits, Work(submission.files), Drivers())


def other_languages(submission: Submission, languages: Sequence[str]) -> list[str]:
    """A note on the source files in languages that the assignment does not take."""
    taken = tuple(suffix for language in languages for suffix in _FILES[language])
    names = [
        n for n in submission.files if n.lower().endswith(SOURCES) and not n.lower().endswith(taken)
    ]
    listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if names[5:] else "")
    return [f"Not graded: {listed}. The assignment takes only {', '.join(languages)}."] * bool(
        names
    )


def prepare(plan: Sequence[Step]) -> list[Path]:
    """Find the tools, and name the folders that the sandbox must let them read."""
    first = {step.tools: step for step in plan}.values()
    needed = [path for step in first for path in step.tools.prepare(step.work)]
    return list(dict.fromkeys([cache.shared(SUPPORT), *needed]))


@contextmanager
def building(plan: Sequence[Step], sandbox: Sandbox) -> Iterator[Iterator[Build]]:
    """Build in the background, so that one program is judged while the next compiles."""
    builders = [Builder(step.tools, step.main, step.work, step.drivers, sandbox) for step in plan]
    pool = ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), 4))
    try:
        yield pool.map(Builder.program, builders)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # closing the sandbox ends what still runs


def _require_whole(submission: Submission, course: CourseBuild) -> None:
    """One named file brings only what its code asks for, which a Makefile or a README is not."""
    needed = (*course.required, *(MAKEFILES if course.make else ()))
    folder, suffix = submission.folder, posixpath.splitext(submission.main or "")[1].lower()
    kinds = next((kind for kind in _FILES.values() if suffix in kind), ())
    for name in needed:
        counts = name.endswith(kinds) or not name.endswith(SOURCES)
        if folder and counts and name not in submission.files and (folder / name).is_file():
            raise SubmissionError(f"this assignment needs {name} too; give the folder {folder}")


def _drivers(assignment: Assignment) -> Drivers:
    checks = [
        (assignment.rules[part][transcript.rule].hidden, transcript.driver or "")
        for part, transcripts in assignment.transcripts.items()
        for transcript in transcripts
    ]
    named = sorted((check for check in checks if check[1]), key=lambda check: check[0])
    if not named:
        return Drivers(assignment.locate)
    explored = getattr(assignment.spec, "explore", None)
    alone = len(named) == len(checks) and not explored and not referee_file(assignment.folders)
    names = tuple(dict.fromkeys(name for _, name in named))
    return Drivers(assignment.locate, names, all_hidden=named[0][0], alone=alone)


def _plan(
    submission: Submission, languages: Sequence[str], limits: Limits, work: Work, drivers: Drivers
) -> list[Step]:
    # A language's modules are imported only for a submission that has its files.
    names = [name.lower() for name in submission.files]
    present = [each for each in languages if any(name.endswith(_FILES[each]) for name in names)]
    plan = []
    for tools in dict.fromkeys(map(toolchain, present)):
        mains = tools.find_mains(work)
        required = [main for main in mains if posixpath.basename(main) in work.course.required]
        named = [main for main in mains if main == submission.main]
        mains = named or required or mains
        one = work.course.make or drivers.alone
        plan += [Step(tools, main, work, drivers) for main in (mains[:1] if one else mains)]
    plan = [step for step in plan if step.main == submission.main] or plan
    if not plan:
        raise SubmissionError(_nothing_to_grade(submission, languages, work))
    if len(plan) > limits.programs:
        raise SubmissionError(
            f"{submission.name} holds {len(plan)} programs, and the limit is {limits.programs}; "
            "for a whole class use `grader batch`"
        )
    return plan


def _nothing_to_grade(submission: Submission, languages: Sequence[str], work: Work) -> str:
    suffixes = ", ".join(_FILES[name][0] for name in languages)
    if work.replaced:
        names = ", ".join(work.replaced)
        return f"{submission.name} holds no source file but those that the course provides: {names}"
    message = f"{submission.name} holds no source file; give the folder with the {suffixes} files"
    return "\n".join([message, *other_languages(submission, languages), *submission.notes])
