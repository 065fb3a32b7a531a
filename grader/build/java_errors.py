"""javac's complaints and uncaught exceptions, in a beginner's words."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from grader.build.toolchain import BuildFailure, Crash
from grader.errors import MachineError
from grader.sandbox.sandbox import Completed

_UNCAUGHT = 'Exception in thread "main" '
_NO_JVM = "Error occurred during initialization of"
_HINTS = {
    "ArrayIndexOutOfBoundsException": "An array of length n has the indexes 0 to n - 1.",
    "IndexOutOfBoundsException": "A list of size n has the indexes 0 to n - 1.",
    "StringIndexOutOfBoundsException": (
        "Is the string empty? After `nextInt()` or `next()`, the next `nextLine()` returns the "
        "rest of that same line."
    ),
    "NullPointerException": "A variable or an array element is used before it is given an object.",
    "NoSuchElementException": "Closing one Scanner closes System.in for all of them.",
    "InputMismatchException": "The program reads a number where something else is typed.",
    "NumberFormatException": "The text that is turned into a number is empty, or is no number.",
    "ArithmeticException": "A whole number is divided by zero.",
    "IllegalFormatConversionException": "In `printf`, %d takes an int, %f a double, %s anything.",
    "MissingFormatArgumentException": "`printf` needs one value for each % in its format.",
    "StackOverflowError": "A method keeps calling itself, and never reaches a case that stops.",
}


def explain_build(done: Completed, names: Mapping[str, str]) -> BuildFailure:
    """`names` maps each path that javac was given to the student's name for that file."""
    files, output = tuple(names.values()), done.output
    if done.timed_out:
        return BuildFailure("java", files, "javac did not finish in time.", output)
    for given, name in names.items():
        output = re.sub(
            rf"^{re.escape(given)}:", name.replace("\\", r"\\") + ":", output, flags=re.M
        )
    error = re.search(r"^(.+):(\d+): error: (.*)", output, re.MULTILINE)
    if not error:
        if not re.search(r"^error: |^The system is out of resources", output, re.MULTILINE):
            raise MachineError(f"javac failed with status {done.status}: {output.strip()[:400]}")
        return BuildFailure("java", files, "javac cannot compile it.", output)
    cause = error[3]
    if cause == "cannot find symbol" and (symbol := re.search(r"symbol: +(\w+) +(.*)", output)):
        advice = "imported" if symbol[1] == "class" else "declared"
        cause = f"it knows no {symbol[1]} `{symbol[2]}`. Is it spelt rightly, and {advice}?"
    message = f"javac stopped at {error[1]}, line {error[2]}: {cause}"
    return BuildFailure("java", files, message, output, error[1], int(error[2]))


def read_crash(
    names: Mapping[str, str], status: int, output: str, addresses: Sequence[int]
) -> Crash | None:
    """`names` maps the file names in a stack trace to the student's."""
    if status < 0:
        return Crash(f"it was killed by signal {-status}")
    if output.startswith(_NO_JVM):
        raise MachineError(f"Java cannot start here: {output.strip()}")
    if status != 1 or _UNCAUGHT not in output:
        return None
    report = output.rpartition(_UNCAUGHT)[2]
    root = report.rpartition("\nCaused by: ")[2]
    if "\tat world.World.<clinit>" in root:
        raise MachineError(f"the grader's Java stubs cannot start: {root.splitlines()[0]}")
    kind, colon, detail = root.partition("\n")[0].partition(": ")
    kind = kind.rpartition(".")[2]
    frames = re.findall(r"\tat (?!world\.)[^/(\n]+\((.+):(\d+)\)", root + report)
    file, line = next(((names[f], int(n)) for f, n in frames if f in names), (None, None))
    cause = f"nothing caught the exception {kind}{colon}{detail}"
    return Crash(cause, _HINTS.get(kind, ""), file, line, kind == "OutOfMemoryError", _UNCAUGHT)
