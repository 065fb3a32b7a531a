"""Failures that can be looked for again, so that a smaller game can show them; and doubts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from grader.api import Finding, Game, passed, review

from .record import Turn

Complaint = Callable[[Turn], str]  # what is wrong in this turn, if anything

_MOST_LINES, _MOST_TURNS = 16, 3  # that a report shows: of each roll, and of a match
_GIVE = "Your instructor can settle this with"
# For each thing that may not be understood, the rule that goes to review, and the advice.
_DOUBTS = {
    "opening": (
        "one-to-six",
        f"{_GIVE} a hint that lists the answers before the first roll: `opening: 1, name, turns`.",
    ),
    "keys": ("locked-die-stays", f"{_GIVE} hints that name the keys: `lock: k` and `roll: t`."),
    "faces": (
        "one-to-six",
        f"{_GIVE} a hint that names the faces: `faces: I, II, III, IV, V, VI`.",
    ),
    "replay": (
        "yes-plays-again",
        f"{_GIVE} hints that name the answers: `again: j` and `quit: e`.",
    ),
}


@dataclass(frozen=True, kw_only=True)
class Fault(Finding):
    """Its message is made from the turn that it shows, and so is true of those screens."""

    turn: Turn
    complaint: Complaint
    above: Sequence[str] = ()  # lines of the program's rules that the message speaks of
    with_history: bool = False

    def at(self, turn: Turn) -> Fault:
        game = turn.match.run.game
        message = self.complaint(turn)
        lines = _excerpt(turn, self.with_history, message.startswith("The first roll"))
        shown = replace(self, turn=turn, game=game, screen=_screen(turn, self.with_history))
        return replace(shown, message=message, actual=[*self.above, *lines])


def check(
    rule: str,
    turns: Iterable[Turn],
    complaint: Complaint,
    *,
    above: Sequence[str] = (),
    with_history: bool = False,
) -> Finding:
    """The rule fails at the first turn that gives cause for complaint, and otherwise passes."""
    # A turn with chosen dice can be played again by itself.
    for turn in sorted(turns, key=lambda turn: not turn.throw.first):
        if complaint(turn):
            return Fault(
                "failed",
                rule,
                turn=turn,
                complaint=complaint,
                above=above,
                with_history=with_history,
            ).at(turn)
    return passed(rule)


def unclear(doubt: str, message: str, game: Game) -> Finding:
    rule, advice = _DOUBTS[doubt]
    return replace(review(rule, message, game), hint=advice)


def for_a_person(finding: Finding, doubt: str = "") -> Finding:
    """A failure that rests on a guess, or on the meaning of the student's own words."""
    advice = _DOUBTS[doubt][1] if doubt else "Your instructor will read this game and decide."
    return replace(finding, status="review", hint=advice) if finding.status == "failed" else finding


def _excerpt(turn: Turn, with_history: bool, first_only: bool) -> list[str]:
    """The turn as it stood on the screen; in a short match, with the turns round it."""
    turns = turn.match.turns
    if len(turns) > _MOST_TURNS:
        turns = turns[-1:] if with_history else [turn]
    elif not with_history:
        turns = turns[: turn.number]
    lines = [line for line in turns[0].before if line][-_MOST_LINES:]
    for each in turns:
        if first_only and each is turn:
            break
        for at, (question, answer) in enumerate(zip(each.questions, each.answers, strict=True)):
            lines += question.lines if at else [""] * (not question.lines[-1] and bool(lines[-1]))
            lines[-1] = f"{lines[-1]} {answer}".lstrip()
        rows = [number.row + 1 for number in each.second.numbers if each.second.dice]
        whole = with_history or each is not turn
        lines += each.after[: None if whole else max(rows, default=_MOST_LINES)]
    return [line for line in lines if line]


def _screen(turn: Turn, last: bool) -> int:
    before = turn.match.turns[-1].typed if last else turn.typed
    typed = 0
    for index, screen in enumerate(turn.match.run.game.screens):
        typed += sum(mark.kind == "typed" for mark in screen.marks)
        if typed > before + len(turn.answers):
            return index
    return -1
