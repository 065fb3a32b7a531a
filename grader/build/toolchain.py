"""What each language provides: finding its programs, building them, and reading their crashes."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from grader.errors import MachineError
from grader.intake.submission import Submission
from grader.result import Remark
from grader.sandbox.sandbox import Sandbox


@dataclass(frozen=True)
class Crash:
    cause: str  # completes "The program crashed: …"
    hint: str = ""
    file: str | None = None
    line: int | None = None
    out_of_memory: bool = False
    report_start: str | None = None  # how the runtime's own report begins, on the screen


# From the exit status, the end of the output and the crash's addresses; None if it did not crash.
CrashReader = Callable[[int, str, Sequence[int]], Crash | None]


@dataclass(frozen=True)
class Driver:
    """The instructor's `main`. Its source is never put where a program could read it."""

    name: str  # its suffix gives the language
    source: bytes
    packages: tuple[str, ...] = ()  # what a Python driver imports, beside the course's packages


@dataclass(frozen=True)
class Variant:
    """Another way to build the same files."""

    driver: Driver | Path | str | None = None  # a relative path starts in the assignment's folder
    memory: bool = False
    flags: tuple[str, ...] = ()  # more for the compiler, such as `--coverage`


@dataclass(frozen=True)
class BuildFailure:
    language: str
    files: tuple[str, ...]
    message: str
    output: str = ""
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Executable:
    language: str
    files: tuple[str, ...]  # the student's own, and the one with `main` first
    argv: tuple[str, ...]
    read_crash: CrashReader
    env: Mapping[str, str] = field(default_factory=dict)
    in_launcher: bool = False
    bound_memory: bool = True
    slowness: float = 1  # multiplies the limits on time
    data: Mapping[str, bytes] = field(default_factory=dict)  # provided, for each game's folder
    leaves: tuple[str, ...] = ()  # files that the grader's own code writes in a game's folder
    remarks: tuple[Remark, ...] = ()
    warnings: tuple[Remark, ...] = ()  # the compiler's, where the course asks for them
    # Set where only drivers can run this code: it has no `main`, or its own does not build.
    failure: BuildFailure | None = None
    variants: Callable[[Variant], Build] | None = None

    def rebuild(
        self,
        driver: Driver | Path | str | None = None,
        memory: bool = False,
        flags: Sequence[str] = (),
    ) -> Build:
        """The same files under a driver, with memory checked, or with more flags. Built once."""
        assert self.variants, "only `building` makes an executable that can be rebuilt"
        return self.variants(Variant(driver, memory, tuple(flags)))


Build = Executable | BuildFailure


class Toolchain(Protocol):
    """A module with these names."""

    @property
    def SUFFIXES(self) -> tuple[str, ...]: ...

    def find_mains(self, submission: Submission) -> list[str]:
        """The files in which a program starts."""

    def prepare(self, submission: Submission) -> list[Path]:
        """Do the one-time set-up, and name the folders that the sandbox must let it read."""

    def build(
        self, main: str, submission: Submission, sandbox: Sandbox, debug: bool
    ) -> Executable | BuildFailure: ...


def find_tool(name: str, package: str) -> str:
    if path := shutil.which(name):
        return path
    raise MachineError(f"`{name}` is not installed; on Debian or Ubuntu: apt install {package}")
