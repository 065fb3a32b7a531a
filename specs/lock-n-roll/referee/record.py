"""What was played. A run of the program has matches, each one game of Lock N Roll, with turns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from grader.api import Game, Number, Prompt, Step

from .model import ROLL_ALL, Dice, Locks, Throw, kind_of

Stop = Literal[
    "ended",
    "enough",  # the referee stopped it
    "carried on",  # a new game followed no
    "refused",  # the question about another game came again
    "unasked",  # a new game began without that question
    "empty",  # a game had no turns
    "endless",
    "lost",  # a question was not understood
]


@dataclass(eq=False)
class Roll:
    """One roll, as it was read from the screen."""

    which: str = ""  # first or second
    locks: Locks = ROLL_ALL
    dice: Dice = ()  # in the order shown; none if they could not be read
    numbers: Sequence[Number] = ()  # the dice, and all that is shown round them
    others: Counter[int] = field(default_factory=Counter)  # those numbers without the dice

    @property
    def sum(self) -> int:
        return sum(self.dice)

    @cached_property
    def kind(self) -> str:
        return kind_of(self.dice)

    @property
    def adds_up(self) -> bool:
        return bool(self.dice) and self.sum in self.others


@dataclass(eq=False)
class Turn:
    match: Match
    throw: Throw
    before: list[str]  # since the turn before: its second roll, then this turn's first
    typed: int  # lines typed in this run before the turn
    after: list[str] = field(default_factory=list)  # up to the next turn, or through the history
    questions: list[Prompt] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    draws: int = 0  # from its first question to the next turn's, or to the end of the match
    finished: bool = False
    skipped_a_die: bool = False  # it went on before each die had had its answer
    # The reader fills in the rest.
    first: Roll = field(default_factory=Roll)
    second: Roll = field(default_factory=Roll)
    orders: dict[str, Dice] = field(default_factory=dict)  # what `die 1, 2, 3` may mean
    history: list[str] = field(default_factory=list)  # all that follows the second roll's dice

    @property
    def locks(self) -> Locks:
        return self.throw.locks

    @property
    def number(self) -> int:
        return self.match.turns.index(self) + 1

    def roll(self, which: str) -> Roll:
        return self.first if which == "first" else self.second


@dataclass(eq=False)
class Match:
    run: Run
    asked: int  # turns
    setup: list[str] = field(default_factory=list)  # from the question about turns to the first die
    draws: int = 0  # before the first question about a die
    turns: list[Turn] = field(default_factory=list)
    over: bool = False
    again: Prompt | None = None  # the question that followed its history
    answer: str | None = None
    wanted_more: bool = False  # the answer meant yes


@dataclass(eq=False)
class Run:
    game: Game = field(init=False)
    matches: list[Match] = field(default_factory=list)
    stop: Stop = "ended"
    guessed: bool = False  # its last answer was a guess, so a crash may not be the program's fault
    asides: list[Step] = field(default_factory=list)  # new questions, and the answers guessed
    upcoming: Throw = field(default_factory=Throw)  # the next that would have been played

    @property
    def broke(self) -> bool:
        return self.game.ending.cut_short

    @property
    def replayed(self) -> bool:
        return len(self.matches) > 1 and bool(self.matches[1].turns)

    @property
    def turns(self) -> list[Turn]:
        return [turn for match in self.matches for turn in match.turns]
