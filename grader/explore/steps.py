"""A game as one list of steps: what it says, with its layout kept beside each line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from grader.judge.game import Game
from grader.run.recording import End
from grader.screens.screen import Mark

BESIDE = -1  # the gap of an answer that is typed on its prompt's line

What = Literal["line", "typed", "end", "waiting", "cut"]


class Step(NamedTuple):
    what: What  # the last step says how the game ended
    text: str = ""
    gap: int = 0  # blank lines before it
    cleared: bool = False  # whether the screen was cleared before it
    pause: float = 0  # seconds before it
    made: int = 0  # it was on the screen by the time that so many random numbers were drawn


Steps = tuple[Step, ...]


def steps_of(game: Game) -> Steps:
    """Only what a person can see: a screen that is cleared before anyone could read it is not."""
    steps: list[Step] = []
    made: list[int] = []
    cleared, pause = False, 0.0

    def add(what: What, text: str, gap: int) -> None:
        nonlocal cleared, pause
        steps.append(Step(what, text, gap, cleared and bool(steps), round(pause, 3)))
        cleared, pause = False, 0.0

    def note(mark: Mark) -> None:
        made.extend([mark.draws] * (len(steps) - len(made)))

    for screen in game.screens:
        cleared |= screen.cleared
        read = any(mark.kind == "typed" or mark.seconds for mark in screen.marks)
        if not read and screen is not game.screens[-1]:
            continue
        rows = defaultdict(list)
        for mark in screen.marks:
            rows[min(mark.row, len(screen.lines) - 1)].append(mark)
        first, last_row = len(steps), -1
        for row, line in enumerate(screen.lines):
            start, later = 0, 0.0
            for mark in rows.get(row, ()):
                if mark.kind == "typed":
                    gap = max(0, row - last_row - 1) * (len(steps) > first)
                    if prompt := line[start : mark.column].strip():
                        add("line", line[start : mark.column].ljust(mark.column - start), gap)
                    pause, later = pause + later, 0
                    add("typed", mark.text, BESIDE if prompt else gap)
                    echo = (" " * mark.column + mark.text).expandtabs()[mark.column :].rstrip()
                    start = mark.column + len(echo) * line.startswith(echo, mark.column)
                    last_row = row
                elif mark.column == 0:
                    pause += mark.seconds
                elif mark.column >= len(line):
                    later += mark.seconds
                note(mark)
            if line[start:]:
                add("line", line[start:], max(0, row - last_row - 1) * (len(steps) > first))
                last_row = row
            pause += later
    how = game.ending.how
    add("end" if how is End.EXITED else "waiting" if how is End.STOPPED else "cut", "", 0)
    made.extend([game.randomness.draws] * (len(steps) - len(made)))
    return tuple([Step(*step[:5], draws) for step, draws in zip(steps, made, strict=True)])


def answers_in(steps: Sequence[Step]) -> tuple[str, ...]:
    return tuple([step.text for step in steps if step.what == "typed"])


def turns_of(steps: Sequence[Step]) -> list[list[Step]]:
    """What was printed before the first answer, and after each."""
    turns: list[list[Step]] = [[]]
    for step in steps:
        if step.what == "typed":
            turns.append([])
        elif step.what == "line":
            turns[-1].append(step)
    return turns


def is_prompt(steps: Sequence[Step], at: int) -> bool:
    return steps[at].what == "line" and steps[at + 1].what in ("typed", "waiting")


def shown(steps: Sequence[Step]) -> list[str]:
    """The steps as the lines of a report."""
    lines: list[str] = []
    for step in steps:
        lines += [f"«pause {step.pause:g}»"] * bool(step.pause) + ["«clear»"] * step.cleared
        if step.gap == BESIDE and lines:
            lines[-1] += step.text
        elif step.what in ("line", "typed"):
            lines += [""] * min(step.gap, 3) + [step.text]
    return lines
