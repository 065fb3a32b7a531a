"""A C or C++ compile error, in a beginner's words."""

from __future__ import annotations

import re

from grader.build.make import explain_make
from grader.build.messages import STRICT, Message, messages, pasted_text
from grader.build.native_job import LIBRARIES
from grader.build.toolchain import BuildFailure
from grader.build.work import Work
from grader.errors import MachineError
from grader.limits import Limits
from grader.sandbox.sandbox import Completed

UNDEFINED = re.compile(r"undefined (?:reference to [`'‘]|symbol: )(.+?)['’]?$", re.MULTILINE)
NO_HEADER = re.compile(r"'?(.+?)(?:: No such file or directory|' file not found)")

_UNDECLARED = re.compile(
    r"[‘'](\w+)[’'] (?:was not declared|undeclared|does not name)"
    r"|(?:undeclared (?:identifier|function)|declaration of function|unknown type name) [‘'](\w+)"
)
_WINDOWS_HEADER = re.compile(
    r"(?:conio|win(?:dows|base|con|user|sock2?|def)|dos|direct|io|process|tchar|stdafx|pch|crtdbg"
    r"|synchapi|graphics|mmsystem)\.h",
    re.IGNORECASE,
)
_WINDOWS_NAME = re.compile(
    r"(?:f?w?s?scanf|s?n?printf|fprintf|gets|fopen|strn?(?:cpy|cat)|strtok|memcpy|localtime|ctime"
    r"|rand|_\w+)_s|_?(?:getche?|kbhit|itoa|strrev|strupr|strlwr|strn?icmp|strcmpi|flushall)"
    r"|Sleep|Beep|clrscr|gotoxy|SetConsole\w+|GetStdHandle|_tmain|__int64"
)
_STANDARD_INSTEAD = {"Sleep": "sleep", "getch": "getchar", "getche": "getchar", "itoa": "sprintf"}
_NEW_HEADERS = ("format", "print", "expected", "generator", "flat_map", "flat_set", "stdbit.h")
_KILLED = re.compile(r"^\S+: (?:fatal )?error: (?:Killed signal|.* Killed$).*", re.MULTILINE)


def progress(done: Completed) -> float:
    """How far an attempt came. The one that came furthest was in the student's dialect."""
    first = next(messages(done.output, "error"), None)
    return first.line if first else float("inf" if UNDEFINED.search(done.output) else 0)


def explain_build(
    done: Completed, language: str, files: tuple[str, ...], work: Work, limits: Limits
) -> BuildFailure:
    # The compiler's temporary files and the sandbox's folders have random names.
    output = re.sub(r"\S*(?:/cc\w{6}|-[0-9a-f]{6})\.o|\S*/grader-[^/\s]+/[^/\s]+/", "", done.output)
    error = next(messages(output, "error"), None)
    if done.timed_out or "CPU time limit exceeded" in output:
        message = f"Compiling took more than {limits.compile_seconds:g} seconds, and was stopped."
    elif error and error.file in work.files:
        cause = _cause(error, work)
        whose = "" if error.file in work.own else "the course's "
        message = f"The compiler stopped at {whose}{error.file}, line {error.line}: {cause}"
        place = (None, None) if whose else (error.file, error.line)
        return BuildFailure(language, files, message, output, *place)
    elif re.search("out of memory|memory exhausted", output):
        message = f"Compiling needed more than {limits.compile_memory_mb} MB of memory."
    elif "File size limit exceeded" in output:
        message = "The compiled program is too large. Is there a huge array with initial values?"
    elif not work.course.make and (done.status == -9 or _KILLED.search(output)):
        raise MachineError("the system killed the compiler; is the machine short of memory?")
    elif missing := UNDEFINED.search(output):
        message = explain_undefined(missing[1])
    elif twice := re.search(r"multiple definition of [`'‘](.+?)['’]", output):
        message = (
            f"`{twice[1]}` is defined more than once. "
            "A header should only declare it, and one source file define it."
        )
    elif "***" in output and work.course.make:
        message = explain_make(output)
    else:
        message = "The program does not compile."
    return BuildFailure(language, files, message, output)


def explain_undefined(name: str) -> str:
    if name == "main":
        return "No file has a `main` function."
    return _windows_name(name) or (
        f"`{name}` is used but never defined. "
        "A definition must match its prototype exactly, and its file must be handed in."
    )


def _cause(error: Message, work: Work) -> str:
    if header := NO_HEADER.fullmatch(error.text):
        line = "".join(work.files[error.file].decode("latin-1").splitlines()[error.line - 1 :][:1])
        if header[1] in LIBRARIES and '"' not in line:
            package = LIBRARIES[header[1]][1]
            raise MachineError(f"the program needs <{header[1]}>; on Debian: apt install {package}")
        if header[1] in _NEW_HEADERS and not any("-std=" in flag for flag in work.course.flags):
            raise MachineError(
                f"the program needs the standard header <{header[1]}>, which this machine's "
                "compiler is too old to have; install a newer one, or name the course's `-std`"
            )
        if _WINDOWS_HEADER.fullmatch(header[1]):
            return (
                f"{header[1]} comes only with Windows compilers, and programs are graded on Linux. "
                "Take it out, with whatever uses it."
            )
        if '"' in line:
            return f"it includes {header[1]}, which was not handed in."
        return (
            f"it includes <{header[1]}>, which is not a header of this compiler or of the course."
        )
    if (name := _UNDECLARED.search(error.text)) and (why := _windows_name(name[1] or name[2])):
        return why
    if "-Werror" in error.text:
        return f"{error.text}. {STRICT}"
    return pasted_text(work.files[error.file], error.line) or error.text


def _windows_name(name: str) -> str:
    if not _WINDOWS_NAME.fullmatch(name):
        return ""
    plain = name.lstrip("_")
    instead = _STANDARD_INSTEAD.get(plain)
    if name.endswith("_s") and name[0] != "_":
        instead = "fgets" if name == "gets_s" else name.removesuffix("_s")
    advice = f" Use `{instead}` instead." if instead else ""
    return f"`{name}` comes only with Windows compilers, and programs are graded on Linux.{advice}"
