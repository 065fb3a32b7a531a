"""Holding a game against a transcript, column for column.

Only what a person can see is compared. So these are ignored on both sides: trailing spaces, blank
lines at a screen's top and bottom, a screen that is cleared before anyone could read it, and the
clearing of an empty screen. A pause is required where the transcript has one, and allowed anywhere.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader.judge.game import Game
from grader.judge.lines import TYPED, line_matches, written
from grader.screens.screen import Mark
from grader.spec.transcript import Piece, Transcript

PAUSE_TOLERANCE = 0.05  # as a share of the pause


class Step(NamedTuple):
    """A line of a transcript, or its counterpart in a game."""

    kind: Literal["text", "clear", "pause", "skip"]
    screen: int
    pieces: tuple[Piece, ...] = ()
    seconds: float = 0
    same_row: bool = False  # typing that was parted from its prompt

    @property
    def typed(self) -> bool:
        return bool(self.pieces) and self.pieces[-1].kind == "typed"


@dataclass(frozen=True)
class Mismatch:
    message: str
    screen: int
    expected: tuple[str, ...]
    actual: tuple[str, ...]


def observe(game: Game, loose: bool = False) -> list[Step]:
    """The game as a transcript would list it."""
    screens = []
    for index, screen in enumerate(game.screens):
        rows: list[list[Mark]] = [[] for _ in screen.lines]
        for mark in screen.marks:
            rows[min(mark.row, len(rows) - 1)].append(mark)
        marked = zip(screen.lines, rows, strict=True)
        screens.append([step for line, marks in marked for step in _row(index, line, marks)])
    return _visible(screens, loose)


def _row(screen: int, line: str, marks: Sequence[Mark]) -> Iterator[Step]:
    """A pause counts at the start of its line or at the end, but not part-way through."""
    start, answered, later = 0, False, []
    for mark in marks:
        if mark.kind == "typed":
            prompt = line[start : mark.column].ljust(mark.column - start)
            yield Step("text", screen, (*_text(prompt), Piece("typed", mark.text)))
            echo = (" " * mark.column + mark.text).expandtabs()[mark.column :].rstrip()
            start = mark.column + len(echo) * line.startswith(echo, mark.column)
            answered = True
        elif mark.column == 0:
            yield Step("pause", screen, seconds=mark.seconds)
        elif mark.column >= len(line):
            later.append(Step("pause", screen, seconds=mark.seconds))
    if line[start:] or not answered:  # where no Enter was echoed, the line goes on
        yield Step("text", screen, _text(line[start:]))
    yield from later


def _text(text: str) -> tuple[Piece, ...]:
    return (Piece("text", text),) if text else ()


def _wanted(transcript: Transcript, loose: bool) -> list[Step]:
    screens: list[list[Step]] = [[]]
    for line in transcript.lines:
        if line.kind == "clear":
            screens.append([])
        else:
            screens[-1].append(Step(line.kind, len(screens) - 1, line.pieces, line.seconds))
    return _visible(screens, loose)


def _visible(screens: list[list[Step]], loose: bool) -> list[Step]:
    steps: list[Step] = []
    dirty = None  # the screen that has something on it to clear
    for index, screen in enumerate(screens):
        stops = any(step.kind != "text" or step.typed for step in screen)
        if not stops and index < len(screens) - 1:
            continue
        if dirty is not None:
            steps.append(Step("clear", dirty))
        filled = [row for row, step in enumerate(screen) if step.pieces or step.kind == "skip"]
        dirty = index if filled else None
        for row, step in enumerate(screen):
            if step.kind == "pause" and steps and steps[-1].kind == "pause":
                steps[-1] = step._replace(seconds=step.seconds + steps[-1].seconds)
            elif step.kind != "text":
                steps.append(step)
            elif loose:
                steps += _loosened(step)
            elif filled and filled[0] <= row <= filled[-1]:
                steps.append(step)
    return steps


def _loosened(step: Step) -> list[Step]:
    """Blank lines go, and it is all one whether an answer is typed beside its prompt or below."""
    if step.typed and written(step.pieces[:-1]).strip():
        prompt, answer = step.pieces[:-1], step.pieces[-1:]
        return [step._replace(pieces=prompt), step._replace(pieces=answer, same_row=True)]
    return [step._replace(pieces=step.pieces[-1:]) if step.typed else step] if step.pieces else []


def compare(transcript: Transcript, game: Game) -> Mismatch | None:
    loose, any_case = transcript.whitespace == "loose", transcript.case == "ignore"
    wanted, seen = _wanted(transcript, loose), observe(game, loose)

    def matches(step: Step, at: int) -> bool:
        if at >= len(seen) or (step.kind, step.typed) != (seen[at].kind, seen[at].typed):
            return False
        if step.kind == "pause":
            return abs(seen[at].seconds - step.seconds) <= PAUSE_TOLERANCE * step.seconds
        return line_matches(step.pieces, written(seen[at].pieces), loose, any_case)

    places = {0}  # how much of `seen` the steps so far can account for
    for position, step in enumerate(wanted):
        if step.kind == "skip":
            places = set(range(min(places), len(seen) + 1))
            continue
        starts = places | {_past_pause(seen, at) for at in places}
        further = {at + 1 for at in starts if matches(step, at)}
        if loose and step.kind == "text" and line_matches(step.pieces, "", loose, any_case):
            further |= places
        if not further:
            skipping = position > 0 and wanted[position - 1].kind == "skip"
            at = min(places) if skipping else max(places if step.kind == "pause" else starts)
            return _mismatch(wanted[position:], seen, at, skipping)
        places = further
    at = _past_pause(seen, max(places))
    return _mismatch([], seen, at, False) if at < len(seen) else None


def _past_pause(seen: list[Step], at: int) -> int:
    return at + (at < len(seen) and seen[at].kind == "pause")


def _shown(steps: Sequence[Step]) -> tuple[str, ...]:
    lines: list[str] = []
    for step in steps:
        marker = {"clear": "«clear»", "skip": "«...»", "pause": f"«pause {step.seconds:g}»"}
        before = lines.pop() if step.same_row and lines else ""
        lines.append(before + marker.get(step.kind, written(step.pieces).replace(TYPED, "")))
    return tuple(lines)


def _described(steps: Sequence[Step]) -> str:
    if not steps:
        return "the end of the output"
    step, (text,) = steps[0], _shown(steps[:1])
    if step.kind == "clear":
        return "a clearing of the screen"
    if step.kind == "pause":
        return f"a pause of {step.seconds:g} second{'s' * (step.seconds != 1)}"
    if step.typed:
        prompt = written(step.pieces[:-1])
        return f"the prompt `{prompt}`" if prompt else "a wait for input"
    return f"`{text}`" if text else "a blank line"


def _mismatch(due: list[Step], seen: list[Step], at: int, skipping: bool) -> Mismatch:
    screen = seen[min(at, len(seen) - 1)].screen if seen else 0
    message = f"Expected {_described(due)}, but found {_described(seen[at:])}."
    if skipping:
        message = f"Expected {_described(due)} from here on, but it never came."
    elif due and due[0].typed and at < len(seen) and not seen[at].typed:
        prompt, found = written(due[0].pieces[:-1]).strip(), written(seen[at].pieces).strip()
        if prompt and found == prompt:
            message = f"After `{prompt}` the program should wait for input, on the same line."
    # What matched is shown as it was printed, so that the first difference is the real one.
    same = [step for step in seen[:at] if step.screen == screen and step.kind == "text"]
    rest = [step for step in seen[at:] if step.screen == screen]
    line = due[: 1 + (len(due) > 1 and due[1].same_row)]
    return Mismatch(message, screen, _shown([*same, *line]), _shown([*same, *rest[:3]]))
