"""The report of a memory run (see runtime/memory.c), in a beginner's words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping

from grader.build.native_crashes import RECURSION_HINT, Lines, Place
from grader.build.toolchain import Fault
from grader.text import count

REPORT = ".memory-report"

_MOST_PLACES = 8  # each costs a run of addr2line
_BOUNDS = (
    "An array of n elements has the indexes 0 to n - 1, and a string needs room for its '\\0'."
)
_DANGLING = "A local variable ends with its block, and a pointer to it is then of no use."
_FREE_ONCE = (
    "Free each block once, through the pointer that you were given. "
    "In C++, a class that owns memory needs its own copy constructor and `=`."
)
_PAIRS = "`malloc` goes with `free`, `new` with `delete`, and `new[]` with `delete[]`."
# The sanitizer's name for a mistake, what the program does, and advice. {} is `reads` or `writes`.
_KINDS = {
    "heap-buffer-overflow": ("{} outside a block that it allocated", _BOUNDS),
    "stack-buffer-": ("{} outside a local array", _BOUNDS),
    "global-buffer-overflow": ("{} outside a global array or a string", _BOUNDS),
    "heap-use-after-free": (
        "{} memory that it has already freed",
        "Take what you need from a block, such as its `next` pointer, before you free it.",
    ),
    "stack-use-after-": ("{} a local variable that no longer exists", _DANGLING),
    "double-free": ("frees the same memory twice", _FREE_ONCE),
    "attempting free": ("frees memory that it did not allocate", _FREE_ONCE),
    "alloc-dealloc-mismatch": ("frees memory in a way that does not match its allocation", _PAIRS),
    "new-delete-type-mismatch": (
        "deletes an object as another type than it has",
        "A class that is deleted through a pointer to its base needs a `virtual` destructor there.",
    ),
    "param-overlap": ("copies between two areas that overlap", "`memmove` allows that."),
    "negative-size": ("gives a negative size to a function that copies or fills memory", ""),
    "stack-overflow": ("overflows its stack", RECURSION_HINT),
    "SEGV": (
        "{} through a pointer that points nowhere",
        "Is the pointer null, or was it never given a value? New memory does not start as zeros.",
    ),
}


def read_memory(lines: Lines, left: Mapping[str, bytes]) -> Fault | None:
    report = left.get(REPORT, b"").decode(errors="replace")
    if error := re.search(r"ERROR: AddressSanitizer:? (.*)", report):
        return _invalid_access(lines, error[1], report[error.end() :])
    lost = re.findall(r"^lost (\d{1,20})((?: 0x[0-9a-f]{1,16})*)$", report, re.MULTILINE)
    return _leak(lines, lost) if lost else None


def _invalid_access(lines: Lines, kind: str, report: str) -> Fault:
    what, hint = next(
        (words for name, words in _KINDS.items() if name in kind),
        ("{} memory that is not its own", ""),
    )
    access = re.search(r"\b(READ|WRITE)\b", report)
    what = what.format(f"{access[1].lower()}s" if access else "uses")
    first, *rest = re.split(
        r"^(?=(?:freed|(?:previously )?allocated) by )", report, flags=re.MULTILINE
    )
    file, line = lines(_frames(first))
    message = f"At {file}, line {line}, the program {what}." if file else f"The program {what}."
    for section in rest:
        event = "freed" if section.startswith("freed") else "allocated"
        if at := _at(lines(_frames(section))):
            message += f" It was {event}{at}."
    return Fault(message, hint, file, line)


def _leak(lines: Lines, lost: list[tuple[str, str]]) -> Fault:
    stacks = Counter(stack for _, stack in lost if stack).most_common(_MOST_PLACES)
    places = (lines([int(word, 16) - 1 for word in stack.split()]) for stack, _ in stacks)
    own = [place for place in dict.fromkeys(places) if place[0]]
    size = count(sum(int(size) for size, _ in lost), "byte")
    message = f"The program leaks memory: it never freed {count(len(lost), 'block')} ({size})"
    if own:
        message += f", allocated{' and'.join(map(_at, own[:3]))}"
    hint = (
        "Each `malloc` needs a `free`, and each `new` a `delete`, "
        "before the last pointer to the block is lost."
    )
    return Fault(f"{message}.", hint, *(own[0] if own else (None, None)))


def _frames(section: str) -> list[int]:
    """The first call stack in it."""
    stack = re.search(r"(?:^ +#\d+ 0x.*\n)+", section, re.MULTILINE)
    return [int(word, 16) for word in re.findall(r"#\d+ (0x[0-9a-f]+)", stack[0] if stack else "")]


def _at(place: Place) -> str:
    return f" at {place[0]}, line {place[1]}" if place[0] else ""
