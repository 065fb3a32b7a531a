"""One run of the program, as it is recorded: a sitting has games, and a game has turns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.api import Game

from .dice import Throw
from .manners import Manner
from .opening import Opening
from .prompts import Prompt, shape

Outcome = Literal[
    "ended",
    "enough",  # the referee stopped it
    "carried on",  # a new game followed no
    "refused",  # the question about another game came again
    "unasked",  # a new game began without that question
    "empty",  # a game had no turns
    "endless",
    "lost",  # a question was not understood
]


@dataclass(frozen=True)
class Habits:
    opening: Opening  # it ends at the first question about a die
    manner: Manner
    draws_locking: int = 0  # from one turn's question to the next one's, with all dice locked
    draws_rolling: int = 0
    skips_dice: bool = False  # a turn may go on before each die has had its answer
    replay: tuple[str, str] | None = None  # yes and no; by default, the likeliest on offer


@dataclass(eq=False)
class Turn:
    throw: Throw
    before: list[str]  # since the turn before: its second roll, then this turn's first
    questions: list[Prompt] = field(default_factory=list)
    draws: list[int] = field(default_factory=list)  # at each question
    after: list[str] = field(default_factory=list)  # up to the next turn, or through the history
    finished: bool = False
    skipped_a_die: bool = False
    typed: int = 0  # lines typed in this sitting before the turn


@dataclass(eq=False)
class Match:
    """One game of Lock N Roll."""

    asked: int
    setup: list[str] = field(default_factory=list)  # from the question about turns to the first die
    turns: list[Turn] = field(default_factory=list)
    over: bool = False
    again: Prompt | None = None  # the question that followed its history
    answer: str | None = None
    wanted_more: bool = False  # the answer meant yes


@dataclass(eq=False)
class Sitting:
    game: Game
    matches: list[Match]
    end: Outcome
    guessed: bool  # its last answer was a guess, so a crash may not be the program's fault
    upcoming: Throw  # the next that would have been played

    @property
    def replayed(self) -> bool:
        return len(self.matches) > 1 and bool(self.matches[1].turns)

    @property
    def turns(self) -> list[Turn]:
        return [turn for match in self.matches for turn in match.turns]


def recurring_shapes(sittings: Sequence[Sitting]) -> set[str]:
    """The shapes of the lines that are printed between turns."""
    turns = (turn for sitting in sittings for match in sitting.matches for turn in match.turns[1:])
    return set(map(shape, {line for turn in turns for line in turn.before}))
