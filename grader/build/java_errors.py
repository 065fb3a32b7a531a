"""javac's complaints and uncaught exceptions, in a beginner's words."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from grader.build.java_support import release
from grader.build.messages import WINDOW, WINDOW_HINT, messages, pasted_text
from grader.build.toolchain import BuildFailure, Crash
from grader.build.work import Work
from grader.errors import MachineError
from grader.intake.reading import read_java
from grader.sandbox.sandbox import Completed

_UNCAUGHT = 'Exception in thread "main" '
_NO_JVM = "Error occurred during initialization of"
_NO_START = re.compile(
    r"Error: (?:Could not|Unable to|LinkageError).*|.* while loading shared lib.*"
)
_SYMBOL = re.compile(r"symbol: +(\w+) +([^;\n]*)")
_GRAPHICS = re.compile(
    r"\tat java\.desktop/(?:java\.awt\.(?:Window|Graphics|Toolkit)|javax\.swing|sun\.)"
)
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


def explain_build(done: Completed, files: tuple[str, ...], work: Work) -> BuildFailure:
    output = done.output
    if done.timed_out:
        return BuildFailure("java", files, "javac did not finish in time.", output)
    error = next(messages(output, "error"), None)
    if not error or error.file not in work.files:
        if done.status == -9:
            raise MachineError("the system killed javac; is the machine short of memory?")
        return BuildFailure("java", files, "javac cannot compile it.", output)
    cause = pasted_text(work.files[error.file], error.line) or error.text
    if cause.startswith("cannot find symbol") and (symbol := _SYMBOL.search(output)):
        advice = "imported" if symbol[1] == "class" else "declared"
        cause = f"it knows no {symbol[1]} `{symbol[2]}`. Is it spelt rightly, and {advice}?"
    elif package := re.fullmatch(r"package ([a-z]\S*) does not exist", cause):
        cause = (
            f"{WINDOW} ({package[1]})."
            if package[1].startswith("javafx")
            else f"the package {package[1]} is not part of Java {release()}, not provided by the "
            "course, and not among the files handed in."
        )
    elif read_java(work.files[error.file]).classless and int(release()) < 21:
        cause += f". In Java {release()}, which grades it, every method must be inside a class."
    message = f"javac stopped at {error.file}, line {error.line}: {cause}"
    place = (error.file, error.line) if error.file in work.own else (None, None)
    return BuildFailure("java", files, message, output, *place)


def cause_of(said: str) -> str:
    """One of javac's messages about a driver, which come on one line."""
    if not (symbol := _SYMBOL.search(said)):
        return said
    owner = re.search(r"location: +(?:variable \w+ of type|class) ([\w.]+)", said)
    inside = f" in {owner[1]}" if owner and symbol[1] == "method" else ""
    return f"there is no {symbol[1]} `{symbol[2]}`{inside}"


def read_crash(
    names: Mapping[str, str], status: int, output: str, addresses: Sequence[int]
) -> Crash | None:
    """`names` maps the file names in a stack trace to the student's."""
    if status < 0:
        return Crash(f"it was killed by signal {-status}")
    if output.startswith(_NO_JVM):
        raise MachineError(f"Java cannot start here: {output.strip()}")
    if status in (1, 127) and (unstarted := _NO_START.match(output)):
        return Crash(f"it could not be started ({unstarted[0].strip()})", at_start=True)
    if status != 1 or _UNCAUGHT not in output:
        return None
    report = output.rpartition(_UNCAUGHT)[2]
    root = report.rpartition("\nCaused by: ")[2]
    if "\tat world.World.<clinit>" in root:
        raise MachineError(f"the grader's Java stubs cannot start: {root.splitlines()[0]}")
    kind, colon, detail = root.partition("\n")[0].partition(": ")
    kind = kind.strip(" :").rpartition(".")[2]
    frames = re.findall(r"\tat (?!world\.)[^/(\n]+\((.+):(\d+)\)", root + report)
    file, line = next(((names[f], int(n)) for f, n in frames if f in names), (None, None))
    cause, hint = f"nothing caught the exception {kind}{colon}{detail}", _HINTS.get(kind, "")
    if _GRAPHICS.search(report):
        cause, hint = WINDOW, WINDOW_HINT
    elif kind == "StackOverflowError":
        cause = f"its stack overflowed ({kind})"
    thrown = report.partition("\n")[0].partition(":")[0].strip()
    return Crash(cause, hint, file, line, kind == "OutOfMemoryError", _UNCAUGHT, thrown)
