"""A C or C++ crash, in a beginner's words and with the student's line."""

from __future__ import annotations

import posixpath
import re
import signal
from collections.abc import Sequence
from pathlib import Path

from grader.build.compiler import Compiler
from grader.build.toolchain import Crash
from grader.sandbox.sandbox import Sandbox
from grader.world.world import STACK_OVERFLOW

Place = tuple[str | None, int | None]

RECURSION_HINT = (
    "Look for a function that keeps calling itself and never reaches a case that stops, "
    "or for a huge array inside a function."
)
_INDEX_HINT = "Look for an array index out of range, a bad pointer, or `scanf` without its `&`."
_SIGNALS = {
    signal.SIGSEGV: ("it used memory that is not its own (segmentation fault)", _INDEX_HINT),
    signal.SIGBUS: ("it used memory that is not its own (bus error)", _INDEX_HINT),
    signal.SIGFPE: ("it divided by zero", "Look at the right-hand side of each `/` and `%`."),
    signal.SIGILL: ("it ran an illegal instruction", "Does every function `return` its value?"),
    signal.SIGABRT: ("it aborted", "Look for a write past an array's end, or a failed `assert`."),
}
_THROWN = re.compile(
    r"terminate called after throwing an instance of '(.+)'(?:\s+what\(\): +(.*))?"
)
_LOADER = re.compile(r"error while loading shared libraries.*|version `GLIBC.*' not found")
_ASSERTION = re.compile(r"Assertion [`'](.*)' failed")
_ABORT_REPORT = re.compile(
    r"terminate called|\*\*\* .* \*\*\*|free\(\)|malloc\(\)|double free|munmap_chunk|program: "
)


class Lines:
    """Turns the addresses of a call stack into the innermost line of the student's own."""

    def __init__(
        self, sandbox: Sandbox, compiler: Compiler, program: Path, files: tuple[str, ...]
    ) -> None:
        self._sandbox, self._compiler = sandbox, compiler
        self._program, self._files = program, files
        self._places: dict[tuple[int, ...], Place] = {}

    def __call__(self, addresses: Sequence[int]) -> Place:
        own = tuple(address for address in addresses if address < 1 << 32)
        if own not in self._places:
            self._places[own] = self._look_up(own)
        return self._places[own]

    def _look_up(self, addresses: tuple[int, ...]) -> Place:
        if not addresses or not (tool := self._compiler.tool("addr2line")):
            return None, None
        argv = [tool, "-e", str(self._program), *map(hex, addresses)]
        output = self._sandbox.run_tool(argv, self._sandbox.folder({})).output
        for path, line in re.findall(r"^(.*):([1-9]\d*)", output, re.MULTILINE):
            inside = posixpath.normpath(path).removeprefix(f"{self._sandbox.scratch}/")
            if (file := inside.partition("/")[2]) in self._files:
                return file, int(line)
        return None, None


class CrashReader:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines

    def __call__(self, status: int, output: str, addresses: Sequence[int]) -> Crash | None:
        if status in (1, 127) and (unloaded := _LOADER.search(output)):
            return Crash(f"it could not be started ({unloaded[0].strip()})", at_start=True)
        if status >= 0:
            return None
        known = {number.value: number for number in signal.Signals}.get(-status)
        name = known.name if known else f"signal {-status}"
        cause, hint = _SIGNALS.get(known or signal.SIGKILL, ("it was killed", ""))
        exception = ""
        if STACK_OVERFLOW in addresses:
            cause, hint = "its stack overflowed", RECURSION_HINT
        elif thrown := _THROWN.search(output):
            exception = thrown[1]
            cause = f"nothing caught the exception {exception}"
            cause += f" ({thrown[2].strip()})" if thrown[2] else ""
            hint = _INDEX_HINT if "out_of_range" in exception else ""
        elif known == signal.SIGABRT and (asserted := _ASSERTION.search(output)):
            cause, hint = f"the assertion `{asserted[1]}` failed", ""
        report = _ABORT_REPORT.search(output) if known == signal.SIGABRT else None
        start, memory = report[0] if report else None, "bad_alloc" in cause
        return Crash(f"{cause}, {name}", hint, *self._lines(addresses), memory, start, exception)
