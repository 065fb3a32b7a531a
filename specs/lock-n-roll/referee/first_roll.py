"""Why the first rolls cannot be read, where the second rolls can."""

from __future__ import annotations

from collections.abc import Sequence

from grader.api import Finding

from .dice import are_real, contains
from .notation import values_in
from .prompts import shape
from .reading import Played
from .sitting import Habits

_LEAST_GAMES = 4
_MOST_WORDINGS = 4  # one for each kind of roll; drawings of the dice would make more


def unread_first_roll(turns: Sequence[Played], habits: Habits) -> Finding | None:
    """The fault, if there plainly is one."""
    if habits.draws_locking == 0 < habits.draws_rolling:
        message = "No dice are thrown for a turn's first roll: each turn starts with old ones."
        return turns[1].fails("new-dice", message)
    # Only in a game's first turn does no other roll come before the question.
    firsts = [p for p in turns if p.turn is p.match.turns[0] and are_real(p.turn.throw.first)]
    if len(firsts) < _LEAST_GAMES:
        return None
    wordings = {tuple(map(shape, played.turn.before)) for played in firsts[1:]}
    undrawn = len(wordings) <= min(_MOST_WORDINGS, len(firsts) // 2)
    if undrawn and sum(map(_is_shown, firsts)) < len(firsts) / 2:
        return firsts[0].fails("first-roll-shown", "The dice of the first roll are not shown.")
    return None


def _is_shown(played: Played) -> bool:
    """The dice may be left to the questions, provided that their sum comes before."""
    dice, before = played.turn.throw.first, [number.value for number in played.before]
    asked = [v for q in played.turn.questions[1:] for v in values_in(played.notation(q.lines))]
    return contains(before + asked, dice) and sum(dice) in before
