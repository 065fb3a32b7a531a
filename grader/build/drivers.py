"""What drivers in all languages have in common.

A driver's run leaves a note in its folder. At the driver's own end that is a token which is new for
each build, and the exit status. So printing the expected lines and leaving earns nothing.

A driver may serve several checks, and what the student's code lacks should fail only those that
need it. So each place where the driver cannot be built becomes a gap: getting there ends the run,
and leaves the gap's number in the note.
"""

from __future__ import annotations

import os
from pathlib import Path

from grader.build.toolchain import Fault
from grader.build.work import Driver
from grader.errors import SpecError
from grader.intake.parsing import parse

DRIVER = "(driver)"  # its name in a compiler's messages, which no file of the student's shares
MOST_GAPS = 12

_BLOCKS = (
    *("compound_statement", "case_statement"),
    *("block", "constructor_body", "switch_block_statement_group"),
)
_BRANCHES = ("consequence", "alternative")


def read_driver(path: Path) -> Driver:
    try:
        return Driver(path.name, path.read_bytes())
    except OSError as error:
        raise SpecError(f"cannot read the driver {path}: {error.strerror}") from error


def new_token() -> bytes:
    return os.urandom(12).hex().encode()


def misfit(cause: str) -> Fault:
    return Fault(
        f"The course's driver cannot use your code as the assignment describes it: {cause}.",
        "Hold the names, parameters and types of your functions against the handout.",
    )


def with_gap(source: bytes, grammar: str, line: int, column: int, gap: bytes) -> bytes | None:
    """With `gap` for the statement there and the rest of its block, which may depend on it.

    None if that place lies in no function. The lines keep their numbers.
    """
    text = source.split(b"\n")[line - 1 : line] or [b""]
    column = min(column - 1, len(text[0]) - 1) if column else len(text[0]) - len(text[0].lstrip())
    point = (line - 1, max(column, 0))
    node = parse(grammar, source).descendant_for_point_range(point, point)
    while node and (parent := node.parent):
        branch = node in map(parent.child_by_field_name, _BRANCHES) or parent.type == "else_clause"
        statement = node.type.endswith(("statement", "declaration", "_loop"))
        if statement and node.type not in _BLOCKS and (branch or parent.type in _BLOCKS):
            last = node if branch else parent.named_children[-1]
            old = source[node.start_byte : last.end_byte]
            if node.type != "case_statement" and old.strip() != gap:
                lines = b"\n" * old.count(b"\n")
                return source[: node.start_byte] + gap + lines + source[last.end_byte :]
        node = parent
    return None
