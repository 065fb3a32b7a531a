"""One program's builds: as it is, under each driver, and with its memory checked."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.build.messages import STRICT
from grader.build.proof import prove, prove_once, require_room
from grader.build.toolchain import Build, BuildFailure, Crash, Executable, Toolchain, Variant
from grader.build.work import Driver, Work
from grader.intake.names import SOURCES
from grader.result import Remark
from grader.sandbox.sandbox import Sandbox


@dataclass(frozen=True)
class Drivers:
    """Those that an assignment's transcripts name."""

    locate: Callable[[str], Path] = Path
    names: tuple[str, ...] = ()  # those of open checks first
    all_hidden: bool = False
    alone: bool = False  # nothing runs the student's own `main`


class Builder:
    def __init__(
        self, tools: Toolchain, main: str, work: Work, drivers: Drivers, sandbox: Sandbox
    ) -> None:
        self._tools, self._main, self._work = tools, main, work
        self._drivers, self._sandbox = drivers, sandbox
        self._language = tools.language_of(main)
        self._built: dict[Variant, Build] = {}
        self._proved: set[tuple[str, bool]] = set()

    def program(self) -> Build:
        """Where only drivers can run the code, an executable that has a `failure`."""
        if missing := self._missing_file():
            return missing
        drivers, made = self._drivers, self._work.course.make
        own = self.variant(Variant()) if made or not drivers.alone else None
        if isinstance(own, Executable) or (own and (made or not drivers.names)):
            return own
        driven = [self.variant(Variant(name)) for name in drivers.names]
        working = [build for build in driven if isinstance(build, Executable)]
        if not working:
            return self._first_failure(own, driven[0])
        first = working[0]
        failure = own or BuildFailure(first.language, first.files, "Only drivers run this code.")
        warnings = tuple(dict.fromkeys(each for build in working for each in build.warnings))
        return replace(first, failure=failure, warnings=warnings)

    def variant(self, variant: Variant) -> Build:
        if isinstance(variant.driver, str | Path):
            variant = replace(variant, driver=self._drivers.locate(str(variant.driver)))
        if variant not in self._built:
            self._built[variant] = self._build(variant)
        return self._built[variant]

    def _build(self, variant: Variant) -> Build:
        driver = variant.driver
        if isinstance(driver, str | Path):
            from grader.build.drivers import read_driver

            driver = read_driver(Path(driver))
        if driver and (failure := self._wrong_language(driver)):
            return failure
        flags = (*self._work.flags, *variant.flags)
        work = replace(self._work, driver=driver, memory=variant.memory, flags=flags)
        language = self._tools.language_of(driver.name) if driver else self._language
        prove_once(self._tools, language, work, self._sandbox)
        build = self._tools.build(self._main, work, self._sandbox)
        require_room(self._sandbox)
        if isinstance(build, BuildFailure) or (build.driven and build.driven.gaps):
            self._prove(language, work)
        if isinstance(build, BuildFailure):
            return build
        if first := next((each for each in build.warnings if work.refuses(each.message)), None):
            place = f"{first.file}, line {first.line}"
            message = f"The compiler stopped at {place}: {first.message}. {STRICT}"
            return BuildFailure(build.language, build.files, message, "", first.file, first.line)

        def read_crash(status: int, output: str, addresses: Sequence[int]) -> Crash | None:
            crash = build.read_crash(status, output, addresses)
            if crash and crash.at_start:
                self._prove(language, work)
            return crash

        return replace(
            build,
            read_crash=read_crash,
            data=work.data,
            remarks=(*build.remarks, *self._replacements()),
            variants=self.variant,
        )

    def _first_failure(self, own: BuildFailure | None, driven: Build) -> Build:
        if own and own.line:
            return own
        if self._drivers.all_hidden and not (isinstance(driven, BuildFailure) and driven.line):
            return self._failure("The course's driver cannot be built with this code.")
        assert isinstance(driven, BuildFailure)
        return replace(driven, output="") if self._drivers.all_hidden else driven

    def _prove(self, language: str, work: Work) -> None:
        """Afresh, since a machine can break after it has once been seen to work."""
        if (language, work.memory) not in self._proved:
            prove(self._tools, language, work, self._sandbox)
            self._proved.add((language, work.memory))

    def _missing_file(self) -> BuildFailure | None:
        names = {posixpath.basename(name) for name in self._work.handed_in}
        for wanted in self._work.course.required:
            foreign = wanted.endswith(SOURCES) and not wanted.endswith(self._tools.SUFFIXES)
            if foreign or any(f"/{name}".endswith(f"/{wanted}") for name in self._work.handed_in):
                continue
            message = f"The assignment asks for a file named {wanted}, and there is none."
            if near := [name for name in sorted(names) if name.lower() == wanted.lower()]:
                message += f" {near[0]} differs in its capitals."
            return self._failure(message)
        return None

    def _wrong_language(self, driver: Driver) -> BuildFailure | None:
        if driver.name.lower().endswith(self._tools.SUFFIXES):
            return None
        suffix = posixpath.splitext(driver.name)[1]
        return self._failure(f"The course's driver is a {suffix} file, and cannot call this code.")

    def _failure(self, message: str) -> BuildFailure:
        return BuildFailure(self._language, self._work.students([self._main]), message)

    def _replacements(self) -> list[Remark]:
        work = self._work
        return [
            Remark(f"The course's own {other} was used in place of your {name}, which differs.")
            for name, other in work.replaced.items()
            if work.handed_in[name].split() != work.provided[other].split()
        ]
