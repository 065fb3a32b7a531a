"""Sitting down to play: one run of a program, under a strategy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.api import End, Game, Program, World

from .cards import best_score, is_known
from .lines import Table
from .seat import Exchange, Seat, Strategy

_HINTS = ("hit", "stand", "start", "stay", "withdraw", "again", "quit")
_INTENTS = {"hit": "h", "stand": "s"}


@dataclass(frozen=True, eq=False)
class Sitting:
    """One run of the program, which may hold several deals."""

    game: Game
    exchanges: tuple[Exchange, ...]  # one for each line typed

    @property
    def exited(self) -> bool:
        return self.game.ending.how is End.EXITED

    @property
    def died(self) -> bool:
        return self.game.ending.cut_short


def following(plan: Sequence[str]) -> Strategy:
    """Type these keys in each deal, and stand when they run out."""

    def choose(deal: int, choices: int, table: Table) -> str:
        return plan[deal][choices : choices + 1] or "s" if deal < len(plan) else "s"

    return choose


def always_hit(deal: int, choices: int, table: Table) -> str:
    return "h"


def hitting_below(limit: int) -> Strategy:
    def choose(deal: int, choices: int, table: Table) -> str:
        return "h" if is_known(table.player) and best_score(table.player) < limit else "s"

    return choose


@dataclass
class Driver:
    program: Program
    stage: int  # 0 while the part is not known
    keys: dict[str, str] = field(default_factory=dict)  # by intent; guessed where missing
    unlisted_withdrawal: bool = False  # its key is named in a banner, and not in the prompt

    def __post_init__(self) -> None:
        hints = self.program.hints
        self.keys |= {_INTENTS.get(name, name): hints[name] for name in _HINTS if name in hints}

    def play(
        self, world: World, strategy: Strategy, *, games: int = 1, probe: bool = False
    ) -> Sitting:
        """Play until the program ends; where it offers another game, take `games` in all."""
        seat = Seat(self.stage, self.keys, strategy, games, self.unlisted_withdrawal)
        with self.program.start(world, probe=probe) as play:
            while play.wait() and (answer := seat.answer(play.fresh)) is not None:
                play.type(answer)
            return Sitting(play.finish(), tuple(seat.exchanges))
