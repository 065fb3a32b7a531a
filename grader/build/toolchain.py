"""What each language provides: finding its programs, building them, and reading their crashes."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from grader import cache
from grader.build.work import Driver as Driver
from grader.build.work import Work
from grader.errors import MachineError
from grader.result import Remark
from grader.sandbox.sandbox import Sandbox

RUNTIME = Path(__file__).with_name("runtime")  # the grader's code that runs in the sandbox
NOTE = ".driver-note"  # what a driver leaves in its game's folder; see drivers.py
SUPPORT = "support"  # the part of the cache that compilers and programs can read


class NotInstalled(MachineError):
    """A tool is absent, rather than broken."""


@dataclass(frozen=True)
class Crash:
    cause: str  # completes "The program crashed: …"
    hint: str = ""
    file: str | None = None
    line: int | None = None
    out_of_memory: bool = False
    report_start: str | None = None  # how the runtime's own report begins, on the screen
    exception: str = ""  # the class of an uncaught one, as its language prints it
    at_start: bool = False  # before any of the student's code ran, so the machine is suspect


# From the exit status, the end of the output and the crash's addresses; None if it did not crash.
CrashReader = Callable[[int, str, Sequence[int]], Crash | None]


@dataclass(frozen=True)
class Fault:
    """A mistake in the student's code that a driver or a memory run has brought out."""

    message: str
    hint: str = ""
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True)
class Driven:
    """How to read the note that a driver leaves: `token` at its end, or the number of a gap."""

    token: bytes
    gaps: tuple[Fault, ...] = ()  # what the driver needs, and the student's code lacks
    # A mismatch that the compiler let through, which may explain why a check fails.
    suspect: Callable[[], Fault | None] = lambda: None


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
    driven: Driven | None = None
    read_memory: Callable[[Mapping[str, bytes]], Fault | None] | None = None  # from what it left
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

    @property
    def KNOWN_GOOD(self) -> Mapping[str, tuple[str, str]]:
        """By language, the name and the text of a program that prints `works`."""

    def find_mains(self, work: Work) -> list[str]:
        """The files in which a program starts. Without any, one file stands for the code."""

    def language_of(self, main: str) -> str: ...

    def version(self, language: str) -> str:
        """For a person."""

    def identity(self, language: str) -> str:
        """Changes whenever the installed tools do."""

    def prepare(self, work: Work) -> list[Path]:
        """Find the tools, and name what the sandbox must let them read besides `SUPPORT`."""

    def build(self, main: str, work: Work, sandbox: Sandbox) -> Build: ...


def support(name: str, inputs: list[str], make: Callable[[Path], None]) -> Path:
    """An entry of the cache that can be read in the sandbox."""
    cache.shared(SUPPORT)
    return cache.entry(f"{SUPPORT}/{name}", inputs, make)


def not_installed(name: str, package: str) -> NotInstalled:
    return NotInstalled(f"`{name}` is not installed; on Debian or Ubuntu: apt install {package}")


def find_tool(name: str, package: str) -> str:
    if path := shutil.which(name):
        return path
    raise not_installed(name, package)
