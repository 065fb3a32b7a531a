"""Advice on style that suits any assignment, and costs nothing."""

from __future__ import annotations

from collections.abc import Iterator

from grader.judge.finding import Finding, remark
from grader.source.model import Outline
from grader.text import count

_LONGEST_MAIN = 60  # lines of code, where that is also most of the program
_SELF_EXPLANATORY = 5  # lines of code in a function that needs no comment
_LEAST_RAGGED = 3  # a slip or two is not a habit
_MOST_NAMED = 4


def style_remarks(outline: Outline, *, comments: bool = True) -> Iterator[Finding]:
    """Remarks on a monolithic `main`, on missing comments and on ragged indentation.

    An assignment with its own rule about comments turns those off.
    """
    if outline.readable:
        yield from _monolith(outline)
        yield from _missing_comments(outline) if comments else ()
        yield from _raggedness(outline)


def _monolith(outline: Outline) -> Iterator[Finding]:
    for main in (function for function in outline.functions if function.name == "main"):
        if main.length > max(_LONGEST_MAIN, outline.length / 2):
            message = (
                f"`main` holds {main.length} of the program's {outline.length} lines of code. "
                "Move each of its jobs into a function whose name says what it does."
            )
            yield remark(message, main.file, main.line, "long-main")


def _missing_comments(outline: Outline) -> Iterator[Finding]:
    bare = [
        function
        for function in outline.functions
        if not function.commented
        and function.length > _SELF_EXPLANATORY
        and function.name != "main"
    ]
    if not outline.comments:
        message = "There are no comments. Say what the program does, and what each function does."
        yield remark(
            message, bare[0].file if bare else next(iter(outline.headers)), 1, "few-comments"
        )
    elif bare:
        names = ", ".join(f"`{function.name}`" for function in bare[:_MOST_NAMED])
        if len(bare) > _MOST_NAMED:
            names += f" and {len(bare) - _MOST_NAMED} more"
        message = f"No comment explains {names}. Above each function, say what it does."
        yield remark(message, bare[0].file, bare[0].line, "few-comments")


def _raggedness(outline: Outline) -> Iterator[Finding]:
    if len(outline.ragged) >= _LEAST_RAGGED:
        first = outline.ragged[0]
        message = (
            f"The indentation is ragged on {count(len(outline.ragged), 'line')}, starting here. "
            "Line up the statements of a block, one step to the right of the line that opens it."
        )
        yield remark(message, first.file, first.line, "ragged-indentation")
