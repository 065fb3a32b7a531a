"""Saying where a game left its transcript, in words that a first-year student can act on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from grader.judge.compare_steps import Step
from grader.judge.game import Game
from grader.judge.lines import TYPED, written
from grader.run.recording import End
from grader.spec.transcript import EOF

_LONGEST_QUOTE, _LEAD_IN = 100, 30


@dataclass(frozen=True)
class Mismatch:
    message: str
    screen: int
    expected: tuple[str, ...]
    actual: tuple[str, ...]
    progress: int  # how many visible characters came before it


def mismatch_at(
    due: Sequence[Step],
    seen: Sequence[Step],
    at: int,
    skipping: bool,
    game: Game | None,
    cause: str | None = None,
) -> Mismatch:
    """`due` is what the transcript still wants at `seen[at]`, or anywhere after if `skipping`."""
    screen = seen[min(at, len(seen) - 1)].screen if seen else 0
    # What matched is shown as it was printed, so that the first difference is the real one.
    same = [step for step in seen[:at] if step.screen == screen and step.kind == "text"]
    rest = [step for step in seen[at:] if step.screen == screen]
    line = due[: 1 + (len(due) > 1 and (due[1].same_row or due[0].kind == "prompt"))]
    message = cause or _message(due, seen[at:], skipping, game)
    progress = sum(len("".join(written(step.pieces).split())) for step in seen[:at])
    return Mismatch(message, screen, _shown([*same, *line]), _shown([*same, *rest[:3]]), progress)


def _message(due: Sequence[Step], rest: Sequence[Step], skipping: bool, game: Game | None) -> str:
    waiting = game is not None and game.ending.how is End.STOPPED
    start = 0
    if due and rest and max(len(due[0].text), len(rest[0].text)) > _LONGEST_QUOTE:
        same = takewhile(bool, map(str.__eq__, due[0].text, rest[0].text))
        start = max(0, sum(same) - _LEAD_IN)
    wanted, found = _described(due, start), _described(rest, start)
    if waiting and not due:
        return f"The program should end here, but it printed {found} and waited for input."
    if waiting and (skipping or len(rest) <= 1) and not any(step.typed for step in rest):
        printed = f"printed {found} and " if rest and not skipping else ""
        return f"Expected {wanted}, but the program {printed}was still waiting for input."
    if game and not rest and game.ending.cut_short:
        fate = "crashed" if game.ending.how is End.CRASHED else "had to be stopped"
        return f"Expected {wanted}, but the program {fate} before that."
    if due and (due[0].typed or due[0].kind == "prompt"):
        if not rest or (skipping and not any(step.typed for step in rest)):
            return f"Expected {wanted}, but the program ended without reading that input."
        prompt = due[0].text.strip()
        if prompt and due[0].typed and not rest[0].typed and rest[0].text.strip() == prompt:
            return f"After `{prompt}` the program should wait for input, on the same line."
    if skipping:
        return f"Expected {wanted} from here on, but it never came."
    if wanted == found and due[0].typed:
        wanted, found = (f"the input `{_answer(steps[0])}`" for steps in (due, rest))
    return f"Expected {wanted}, but found {found}."


def _described(steps: Sequence[Step], start: int) -> str:
    if not steps:
        return "the end of the output"
    step = steps[0]
    if step.kind == "clear":
        return "a clearing of the screen"
    if step.kind == "pause":
        return f"a pause of {step.seconds:g} second{'s' * (step.seconds != 1)}"
    if step.kind == "prompt" or (step.typed and not step.text):
        return "a wait for input"
    cut = "…" * bool(start) + step.text[start : start + _LONGEST_QUOTE]
    quoted = f"`{cut}{'…' * (len(step.text) > start + _LONGEST_QUOTE)}`"
    if step.typed or (len(steps) > 1 and steps[1].same_row):
        return f"the prompt {quoted}"
    return quoted if step.text else "a blank line"


def _answer(step: Step) -> str:
    return step.pieces[-1].text.replace(EOF, "Ctrl-D")


def _shown(steps: Sequence[Step]) -> tuple[str, ...]:
    lines: list[str] = []
    for index, step in enumerate(steps):
        marker = {"clear": "«clear»", "skip": "«...»", "pause": f"«pause {step.seconds:g}»"}
        before = steps[index - 1]
        joins = index and not before.typed and (step.same_row or before.kind == "prompt")
        text = written(step.pieces).replace(TYPED + EOF, "«eof»").replace(TYPED, "")
        lines.append((lines.pop() if joins else "") + marker.get(step.kind, text))
    return tuple(lines)
