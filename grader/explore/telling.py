"""Putting a difference into words, with the expected lines beside the program's."""

from __future__ import annotations

from dataclasses import replace

from grader.explore.matching import Slip
from grader.explore.steps import BESIDE, Step, Steps, answers_in, is_prompt, shown
from grader.explore.trial import Played, Trial
from grader.judge.finding import Finding, failed
from grader.text import count, inert

_CONTEXT, _AFTER, _MOST_NAMED = 14, 2, 6


def difference(trial: Trial, rule: str, played: Played, games: int = 0) -> Finding:
    """`games` is the number in which the same mistake shows."""
    due, match = played.verdict.run.steps, played.verdict.match
    wanted, found = _described(due, match.due), _described(played.steps, match.seen)
    message = f"Expected {wanted}, but found {found}."
    if due[match.due].made:
        message = f"Expected {wanted}, but found {found}. No luck would make this game right."
    if games > 1 and not trial.exploration.lucky:  # with luck, not every game is searched
        judged = sum(each.result is not None for each in trial.played)
        message += f" {games} of {judged} games go wrong in such a line."
    finding = beside(rule, message, played, match.due, match.seen)
    return replace(finding, smallest_game=_name(trial, played, wanted))


def slip_finding(trial: Trial, rule: str, played: Played, slip: Slip) -> Finding:
    due = played.verdict.run.steps
    want, got = due[slip.due], played.steps[slip.seen]
    wanted, found = _described(due, slip.due), _described(played.steps, slip.seen)
    if slip.sort == "wording":
        same_words = want.text.split() == got.text.split()
        message = f"Expected {wanted}, but found {found}." + " The spaces differ." * same_words
    elif slip.sort == "extra":
        message = f"The program prints {found}, which is not expected there."
    elif slip.sort == "missing":
        message = f"The program never prints {wanted}."
    elif slip.sort == "clear":
        message = f"The screen should {'' if want.cleared else 'not '}be cleared before {wanted}."
    elif slip.sort == "pause":
        had = f"pauses for {got.pause:g}" if got.pause else "does not pause there"
        seconds = f"{want.pause:g} second{'s' * (want.pause != 1)}"
        message = f"There should be a pause of {seconds} before {wanted}. The program {had}."
    else:
        message = _spacing(want, got, wanted)
    kind = trial.exploration.kinds.get(trial.matcher.read(want.text).kind)
    name = f"{slip.sort} at `{kind.example.strip()}`" if kind else f"{slip.sort} at {wanted}"
    return replace(beside(rule, message, played, slip.due, slip.seen), smallest_game=name)


def beside(rule: str, message: str, played: Played, due_at: int, seen_at: int) -> Finding:
    """What went before is shown as the program printed it, so the first difference is this one."""
    due, seen = played.verdict.run.steps, played.steps
    before = list(seen[max(0, seen_at - _CONTEXT) : seen_at])
    before = before[1:] if before and before[0].gap == BESIDE else before
    expected = shown([*before, *_until_asked(due[due_at : due_at + 1 + _AFTER])])
    actual = shown([*before, *_until_asked(seen[seen_at : seen_at + 1 + _AFTER])])
    typed = len(answers_in(seen[:seen_at]))
    marks = [at for at, s in enumerate(played.game.screens) for m in s.marks if m.kind == "typed"]
    screen = marks[typed] if typed < len(marks) else -1
    return failed(rule, message, played.game, screen=screen, expected=expected, actual=actual)


def _until_asked(steps: Steps) -> Steps:
    return steps[: next((at for at, s in enumerate(steps) if at and s.what != "line"), len(steps))]


def _spacing(want: Step, got: Step, wanted: str) -> str:
    if BESIDE in (want.gap, got.gap) and want.gap != got.gap:
        place = "on the prompt's own line" if want.gap == BESIDE else "on the line below the prompt"
        return f"The answer should be typed {place}."
    if want.gap != got.gap:
        return f"Expected {count(want.gap, 'blank line')} before {wanted}, but found {got.gap}."
    return f"The lines are broken in another place, at {wanted}."


def _described(steps: Steps, at: int) -> str:
    step = steps[at]
    if step.what == "line":
        return "the prompt " * is_prompt(steps, at) + f"`{inert(step.text, 160)}`"
    return "the end of the program" if step.what in ("end", "cut") else "a wait for input"


def _name(trial: Trial, played: Played, wanted: str) -> str:
    """With luck, students who fail alike show other numbers, so only the kind of line is named."""
    result = played.verdict
    if played.piped is not None:
        return f"piped {inert(repr(played.piped), 60)}: expected {wanted}"
    if trial.exploration.lucky:
        step = result.run.steps[result.match.due]
        kind = trial.exploration.kinds.get(trial.matcher.read(step.text).kind)
        return f"where a line such as `{kind.example.strip()}` is due" if kind else f"at {wanted}"
    typed = [f"`{answer}`" for answer in answers_in(played.steps[: result.match.seen])]
    listed = " ".join(["…"] * (len(typed) > _MOST_NAMED) + typed[-_MOST_NAMED:]) or "nothing"
    return f"typed {listed}: expected {wanted}"
