"""A game and a transcript, each as a list of the steps that a person can see.

So these are left out on both sides: trailing spaces, blank lines at a screen's top and bottom, a
screen that is cleared before anyone could read it, and the clearing of an empty screen.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from grader.judge.game import Game
from grader.judge.lines import written
from grader.screens.screen import Mark
from grader.spec.transcript import EOF, Lines, Piece

_END = (Piece("typed", EOF),)


class Step(NamedTuple):
    """A line of a transcript, or its counterpart in a game."""

    kind: Literal["text", "clear", "pause", "skip", "prompt"]  # the last is any prompt, or none
    screen: int
    pieces: tuple[Piece, ...] = ()
    seconds: float = 0
    same_row: bool = False  # typing that was parted from its prompt
    row: int = 0  # of a game's screen
    looks: tuple[tuple[str, str], ...] = ()  # of a transcript's line

    @property
    def text(self) -> str:
        """What is printed, without what is typed."""
        return "".join(piece.text for piece in self.pieces if piece.kind != "typed")

    @property
    def literal(self) -> bool:
        return all(piece.kind in ("text", "typed") for piece in self.pieces)

    @property
    def trimmed(self) -> Step:
        """A prompt that was parted from its answer, without the space between the two."""
        if not self.pieces or (last := self.pieces[-1]).kind != "text" or last.text[-1:] != " ":
            return self
        return self._replace(pieces=(*self.pieces[:-1], last._replace(text=last.text.rstrip())))

    @property
    def typed(self) -> bool:
        return bool(self.pieces) and self.pieces[-1].kind == "typed"


def observe(game: Game, loose: bool = False) -> list[Step]:
    """The game as a transcript would list it."""
    screens = []
    for index, screen in enumerate(game.screens):
        rows: list[list[Mark]] = [[] for _ in screen.lines]
        for mark in screen.marks:
            rows[min(mark.row, len(rows) - 1)].append(mark)
        marked = enumerate(zip(screen.lines, rows, strict=True))
        screens.append([step for row, each in marked for step in _row(index, row, *each)])
    return _visible(screens, loose)


def _row(screen: int, row: int, line: str, marks: Sequence[Mark]) -> Iterator[Step]:
    """A pause counts at the start of its line or at the end, but not part-way through."""
    start, answered, later = 0, False, []
    for mark in marks:
        if mark.kind == "typed":
            prompt = line[start : mark.column].ljust(mark.column - start)
            yield Step("text", screen, (*_text(prompt), Piece("typed", mark.text)), row=row)
            echo = (" " * mark.column + mark.text).expandtabs()[mark.column :].rstrip()
            start = mark.column + len(echo) * line.startswith(echo, mark.column)
            answered = True
        elif mark.column == 0:
            yield Step("pause", screen, seconds=mark.seconds)
        elif mark.column >= len(line):
            later.append(Step("pause", screen, seconds=mark.seconds))
    if line[start:] or not answered:  # where no Enter was echoed, the line goes on
        yield Step("text", screen, _text(line[start:]), row=row)
    yield from later


def _text(text: str) -> tuple[Piece, ...]:
    return (Piece("text", text),) if text else ()


def wanted_steps(lines: Lines, loose: bool) -> list[Step]:
    screens: list[list[Step]] = [[]]
    for line in lines:
        if line.kind == "clear":
            screens.append([])
        else:
            kind = "skip" if line.kind == "waiting" else line.kind
            step = Step(kind, len(screens) - 1, line.pieces, line.seconds, looks=line.looks)
            screens[-1].append(step)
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
            if step.pieces == _END and steps and steps[-1].pieces[-1:] == _END:
                continue  # pressing Ctrl-D again is the same end of input
            if step.kind == "pause" and steps and steps[-1].kind == "pause":
                steps[-1] = step._replace(seconds=step.seconds + steps[-1].seconds)
            elif step.kind != "text":
                steps.append(step)
            elif loose:
                steps += parted(step) if step.pieces else []
            elif filled and filled[0] <= row <= filled[-1]:
                steps.append(step)
    return steps


def parted(step: Step) -> list[Step]:
    """So that it is all one whether an answer is typed beside its prompt or below."""
    if not step.typed:
        return [step]
    answer = step._replace(pieces=step.pieces[-1:], looks=())
    if written(step.pieces[:-1]).strip():
        return [step._replace(pieces=step.pieces[:-1]), answer._replace(same_row=True)]
    return [answer]


def is_prompt(line: Step, answer: Step) -> bool:
    """Whether a transcript's line asks for the answer after it. One above it may be a result."""
    asks = answer.same_row or line.text.rstrip().endswith(("?", ":", ">"))
    return line.kind == "text" and not line.typed and asks


def with_any_prompts(wanted: Sequence[Step]) -> list[Step]:
    """A prompt with a number, a pattern or a colour marked in it is still wanted."""
    steps: list[Step] = []
    for step in (each for whole in wanted for each in parted(whole)):
        if step.typed:
            asked = bool(steps) and is_prompt(steps[-1], step)
            if asked and (steps[-1].looks or {p.kind for p in steps[-1].pieces} - {"text", "any"}):
                steps.append(step)
                continue
            prompt = steps.pop().pieces if asked else ()
            while steps and steps[-1].kind == "text" and not steps[-1].pieces:
                steps.pop()
            steps.append(Step("prompt", step.screen, prompt))
        steps.append(step)
    return steps
