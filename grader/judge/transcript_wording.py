"""Comparing with a transcript in the program's own wording, where that is all that differs."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.judge.compare import Comparison, steps_of
from grader.judge.compare_messages import Mismatch
from grader.judge.compare_steps import Step, is_prompt, parted
from grader.judge.game import Game
from grader.judge.lines import TooSlow, numbers_near
from grader.judge.wording import Pair, Sample, align, sort_differences
from grader.judge.wording_lines import likeness
from grader.run.recording import End
from grader.spec.transcript import Piece, Transcript
from grader.text import decode

_MOST_TRIED = 5000

Played = tuple[Transcript, Game]


def slips_in(
    played: Sequence[Played], own: Collection[str], results: Collection[str]
) -> tuple[set[Pair], set[Pair]]:
    """The differences in these games that are only wording, and those that may be."""
    # A usage message has no menu; that does not make the menu a result.
    kinds = [bool(each.typed) for each, _ in played]
    usual = max(kinds, key=kinds.count)
    samples, last_words = [], []
    for (transcript, game), kind in zip(played, kinds, strict=True):
        with suppress(TooSlow):
            pairs = [pair for _, pair in _paired(transcript, game, results)[1] if pair]
            if waits_at_the_end(transcript, game):
                last_words += [pair for pair in pairs[-1:] if pair.expected is None]
            skips = any(line.kind == "skip" for line in transcript.lines)
            samples.append(Sample(pairs, _given(transcript), kind == usual and not skips))
    sorts = sort_differences(samples, own)
    # A line that comes with a wait is more than wording. After every game, it may be a mere
    # `Press Enter to exit`; after some, the program goes on where it should stop.
    for pair in last_words:
        harmless = sorts.get(pair, "substance") != "substance" and len(last_words) == len(played)
        sorts[pair] = "unsure" if harmless else "substance"
    slips = {pair for pair, sort in sorts.items() if sort == "wording"}
    return slips, {pair for pair, sort in sorts.items() if sort == "unsure"}


def waits_at_the_end(transcript: Transcript, game: Game) -> bool:
    return game.ending.how is End.STOPPED and transcript.lines[-1].kind != "waiting"


def compare_substance(
    slips: set[Pair], results: Collection[str], transcript: Transcript, game: Game
) -> Mismatch | None:
    """Blank lines, and whether an answer stands beside its prompt, count as wording too."""
    comparison, paired = _paired(transcript, game, results)
    wanted = []
    for step, pair in paired:
        if pair not in slips:
            wanted += [step] if step else []
        elif pair.seen is not None:
            wanted.append((step or Step("text", 0))._replace(pieces=(Piece("text", pair.seen),)))
    if not (fault := comparison.against(wanted)):
        return None
    # Both columns begin after the last slip, so that the student's words are never `expected`.
    theirs = tuple(pair.seen for _, pair in paired if pair and pair.seen and pair in slips)
    rows = enumerate(zip(fault.expected[:-1], fault.actual, strict=False), 1)
    cut = max((n for n, (due, found) in rows if due == found and due.startswith(theirs)), default=0)
    return replace(fault, expected=fault.expected[cut:], actual=fault.actual[cut:])


def describe_slip(first: Mismatch, slips: set[Pair]) -> str:
    """From the first difference in a game, once that is known to be only wording."""
    row = len(first.expected) - 1
    due, found = ("".join(lines[row : row + 1]) for lines in (first.expected, first.actual))
    cause = first.message
    if Pair(None, found) in slips:
        cause = f"The line `{found}` should not be there."
    elif Pair(due, None) in slips:
        cause = f"The line `{due}` is missing."
    return f"{cause} That is only wording or layout, and is charged once."


def _given(transcript: Transcript) -> str:
    files = [text for text in transcript.files.values() if isinstance(text, str)]
    return "\n".join([*transcript.typed, *transcript.args, decode(transcript.stdin or b""), *files])


def _paired(
    transcript: Transcript, game: Game, results: Collection[str]
) -> tuple[Comparison, list[tuple[Step | None, Pair | None]]]:
    """Each wanted step with its pair, if it is a line. An extra line has a pair and no step."""
    texts = [decode(transcript.stdin or b""), *map(str, transcript.files.values())]
    blanks_are_data = any("\n\n" in text.strip() for text in texts)
    loose = transcript.whitespace == "loose" or not blanks_are_data
    both = steps_of(transcript, game, loose, results)
    wanted, seen = ([each for step in steps for each in parted(step)] for steps in both)
    comparison = Comparison(transcript, seen, game, results)
    paired: list[tuple[Step | None, Pair | None]] = []
    printed = _turns(seen)
    for turn in _turns(wanted):
        lines = [step.text.rstrip() for step in next(printed, []) if _is_line(step)]
        paired += _turn_paired(turn, lines, comparison)
    return comparison, paired


def _turn_paired(
    turn: list[Step], seen: list[str], comparison: Comparison
) -> Iterator[tuple[Step | None, Pair | None]]:
    steps = [step.trimmed for step in turn if _is_line(step)]
    reach = _MOST_TRIED // max(1, len(steps))  # in a long output, only nearby lines are tried
    expected = [
        _as_printed(step, seen[max(0, row - reach) : row + reach + 1], comparison)
        for row, step in enumerate(steps)
    ]
    asks = len(turn) > 1 and turn[-1].typed and is_prompt(turn[-2], turn[-1])
    pairs = align(expected, seen, asks)
    if any(step.kind == "skip" for step in turn) or comparison.transcript.extra_lines == "allow":
        pairs = [pair for pair in pairs if pair.expected is not None or pair.rebroken]
    elif any(step.kind == "prompt" for step in turn) and pairs and pairs[-1].expected is None:
        pairs.pop()
    for step in turn:
        while pairs and pairs[0].expected is None and step.kind in ("text", "prompt"):
            yield None, pairs.pop(0)
        yield step, pairs.pop(0) if _is_line(step) else None
    yield from ((None, pair) for pair in pairs)


def _is_line(step: Step) -> bool:
    return step.kind == "text" and not step.typed


def _turns(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """The steps up to each answer, and those after the last."""
    ends = [index + 1 for index, step in enumerate(steps) if step.typed]
    return (list(steps[a:b]) for a, b in zip([0, *ends], [*ends, len(steps)], strict=True))


def _as_printed(step: Step, seen: list[str], comparison: Comparison) -> str:
    """The line that a step stands for here: one that matches it, or else the nearest, mended."""
    strict = comparison.transcript.whitespace == comparison.transcript.case == "exact"
    if step.literal and (strict or step.text in seen):
        return step.text
    if (
        match := next((line for line in seen if comparison.same_text(step, line)), None)
    ) is not None:
        return match
    text = "".join(piece.text for piece in step.pieces if piece.kind == "text")
    nearest = max(seen, key=lambda line: likeness(text, line), default="")
    return "".join(_filled(step.pieces, at, nearest, comparison) for at in range(len(step.pieces)))


def _filled(pieces: Sequence[Piece], at: int, line: str, comparison: Comparison) -> str:
    """A marker as the line has it. One that the line lacks becomes a value that it cannot have."""
    piece = pieces[at]
    if piece.kind == "number":
        return max(numbers_near(piece, line), key=len, default=f"{piece.value:.15g}")
    if piece.kind == "pattern":
        parts = (*line.split(), *re.findall(r"[\w.]*\w", line))
        alone = Step("text", 0, (piece,))
        return next((p for p in parts if comparison.same_text(alone, p)), f"{piece.text} 0 0")
    if piece.kind == "any":  # whatever stands between the words on either side
        before = re.findall(r"\w+", "".join(p.text for p in pieces[:at] if p.kind == "text"))[-1:]
        after = re.findall(r"\w+", "".join(p.text for p in pieces[at:] if p.kind == "text"))[:1]
        start = rf"\b{before[0]}\b\W*" if before else ""
        found = re.search(start + (rf"(.*?)\W*\b{after[0]}\b" if after else "(.*)"), line, re.I)
        beside_marker = any(p.kind != "text" for p in (*pieces[:at], *pieces[at + 1 :]))
        return found[1] if found and not beside_marker else " "
    return piece.text
