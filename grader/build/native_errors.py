"""A C or C++ compile error or crash, in a beginner's words."""

from __future__ import annotations

import re
import shutil
import signal
from collections.abc import Sequence
from pathlib import Path

from grader.build.toolchain import BuildFailure, Crash
from grader.errors import MachineError
from grader.limits import Limits
from grader.sandbox.sandbox import Completed, Sandbox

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
_ABORT_REPORT = re.compile(
    r"terminate called|\*\*\* .* \*\*\*|free\(\)|malloc\(\)|double free|munmap_chunk|program: "
)
_ERROR = re.compile(r"^(?:\./)?(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)", re.MULTILINE)
_MACHINE_TROUBLE = re.compile(
    r"^(?:\S*(?:g\+\+|gcc|collect2|cc1plus|cc1)): (?:fatal )?error: "
    r"(?:cannot execute|cannot find|vfork|posix_spawn).*|^.*: No space left on device$",
    re.MULTILINE,
)


def explain_build(
    done: Completed, language: str, files: tuple[str, ...], limits: Limits
) -> BuildFailure:
    # The compiler's temporary files and the sandbox's folders have random names.
    output = re.sub(r"\S*/cc\w{6}\.o|\S*/grader-[^/\s]+/[^/\s]+/", "", done.output)
    if done.timed_out or "CPU time limit exceeded" in output:
        message = f"Compiling took more than {limits.compile_seconds:g} seconds, and was stopped."
    elif re.search("out of memory|memory exhausted", output):
        message = f"Compiling needed more than {limits.compile_memory_mb} MB of memory."
    elif "File size limit exceeded" in output:
        message = "The compiled program is too large. Is there a huge array with initial values?"
    elif trouble := _MACHINE_TROUBLE.search(output):
        raise MachineError(f"the compiler does not work here: {trouble[0]}")
    elif missing := re.search(r"undefined reference to [`'](.+)'", output):
        message = (
            "No file has a `main` function."
            if missing[1] == "main"
            else f"`{missing[1]}` is used but never defined. "
            "A definition must match its prototype exactly, and its file must be handed in."
        )
    elif (error := _ERROR.search(output)) and error[1] in files:
        message = f"The compiler stopped at {error[1]}, line {error[2]}: {error[3]}"
        return BuildFailure(language, files, message, output, error[1], int(error[2]))
    else:
        message = "The program does not compile."
    return BuildFailure(language, files, message, output)


class CrashReader:
    def __init__(self, sandbox: Sandbox, folder: Path, files: tuple[str, ...]) -> None:
        self._sandbox, self._folder, self._files = sandbox, folder, files
        self._places: dict[tuple[int, ...], tuple[str | None, int | None]] = {}

    def __call__(self, status: int, output: str, addresses: Sequence[int]) -> Crash | None:
        if status >= 0:
            return None
        known = {number.value: number for number in signal.Signals}.get(-status)
        name = known.name if known else f"signal {-status}"
        cause, hint = _SIGNALS.get(known or signal.SIGKILL, ("it was killed", ""))
        if thrown := _THROWN.search(output):
            cause = f"nothing caught the exception {thrown[1]}"
            cause += f" ({thrown[2].strip()})" if thrown[2] else ""
            hint = _INDEX_HINT if "out_of_range" in thrown[1] else ""
        report = _ABORT_REPORT.search(output) if known == signal.SIGABRT else None
        file, line = self._place(tuple(a for a in addresses if a < 1 << 32))
        memory = "bad_alloc" in cause
        return Crash(f"{cause}, {name}", hint, file, line, memory, report[0] if report else None)

    def _place(self, addresses: tuple[int, ...]) -> tuple[str | None, int | None]:
        """The innermost line of the student's own."""
        tool = shutil.which("addr2line")
        if addresses not in self._places:
            self._places[addresses] = None, None
            if tool and addresses:
                argv = [tool, "-e", "program", *map(hex, addresses)]
                output = self._sandbox.run_tool(argv, self._folder).output
                for path, line in re.findall(r"^(.*):(\d+)", output, re.MULTILINE):
                    file = path.removeprefix(f"{self._folder}/").replace("./", "")
                    if file in self._files:
                        self._places[addresses] = file, int(line)
                        break
        return self._places[addresses]
