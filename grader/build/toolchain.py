"""What each language provides: finding its programs, building them, and reading their crashes."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from grader.errors import MachineError
from grader.intake.submission import Submission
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
class Executable:
    language: str
    files: tuple[str, ...]  # the file with `main` first
    argv: tuple[str, ...]
    read_crash: CrashReader
    env: Mapping[str, str] = field(default_factory=dict)
    in_launcher: bool = False
    bound_memory: bool = True
    slowness: float = 1  # multiplies the limits on time


@dataclass(frozen=True)
class BuildFailure:
    language: str
    files: tuple[str, ...]
    message: str
    output: str = ""
    file: str | None = None
    line: int | None = None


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
