"""Under `prompts: any`: which of a program's lines can be prompts of its own."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from grader.judge.compare_steps import Step, wanted_steps, with_any_prompts
from grader.judge.wording_lines import shape, words
from grader.spec.transcript import Piece, Transcript

_ASKS = re.compile(r"[?:>]+\s*")


def results_of(transcripts: Iterable[Transcript]) -> frozenset[str]:
    """The shapes of the lines that these transcripts expect, other than prompts."""
    steps = (s for t in transcripts for s in with_any_prompts(wanted_steps(t.lines, loose=True)))
    return frozenset(
        shape("".join("0" if piece.kind == "number" else piece.text for piece in step.pieces))
        for step in steps
        if step.kind == "text" and not step.typed and not step.text.rstrip().endswith(tuple("?:>"))
    ) - {""}


def past_prompt(seen: Sequence[Step], at: int, again: bool, results: Collection[str]) -> range:
    """A prompt is at most one line of words, with blank lines, and perhaps a `>` to type at.

    One that asks `again` may first say why. A line that is a result elsewhere is neither.
    """
    end, lines = at, []
    while end < len(seen) and seen[end].kind in ("text", "pause") and not seen[end].typed:
        typed_at = end + 1 < len(seen) and seen[end + 1].same_row
        text = seen[end].text
        if any(map(str.isalnum, text)) if typed_at else text:
            lines.append(text)
        too_many = len(lines) > 1 + (again and bool(lines) and bool(words(lines[0])))
        if too_many or (not typed_at and shape(text) in results):
            return range(at, at + 1)
        end += 1
    return range(at, end + 1)


def asks_again(wanted: Sequence[Step], position: int) -> bool:
    """Whether this prompt is the one before, with nothing but its answer in between."""
    before = wanted[max(0, position - 2) : position]
    if len(before) < 2 or before[0].kind != "prompt":
        return False
    return bool(before[0].pieces) and before[0].pieces == wanted[position].pieces


def without_piped_prompts(
    seen: Iterable[Step], is_wanted: Callable[[str], bool], results: Collection[str]
) -> Iterator[Step]:
    """Piped input is not echoed, so prompts run on into the line that is printed next."""
    for step in seen:
        text = step.text
        cuts = [found.end() for found in _ASKS.finditer(text)]
        if step.kind != "text" or not cuts or is_wanted(text):
            yield step
            continue
        cut = next((cut for cut in cuts if cut == len(text) or is_wanted(text[cut:])), 0)
        asked = f" {shape(text[:cut])} "
        if not cut or any(f" {result} " in asked for result in results if words(result)):
            yield step
        elif cut < len(text):
            yield step._replace(pieces=(Piece("text", text[cut:]),))
