"""The referee's notes on one game, which is one run of the program and may hold several deals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.api import End, Finding, Game, failed

from .model import Hand, Handout, Position
from .user import Exchange
from .views import Deal, View


class Played(NamedTuple):
    game: Game
    exchanges: tuple[Exchange, ...]  # one for each line typed
    plan: Sequence[Position] = ()  # the deals for which the deck was stacked


class Outcome(NamedTuple):
    """One deal, as far as it could be followed."""

    views: Deal
    last: Position
    sound: bool  # every card is known, and nothing went wrong in the play
    finished: bool  # it closes with a table at which nobody moves
    withdrawn: bool = False

    @property
    def position(self) -> Position | None:
        return self.last if self.sound else None


class Fault(NamedTuple):
    finding: Finding
    cards: Hand  # held at the time, where they may be the cause
    deal: int
    past_one_deck: bool
    after_tie: bool
    words: str  # the student's own, if the fault rests on what they mean


class Event(NamedTuple):
    """A move of the dealer's or the end of a deal, with the words that the program had for it."""

    what: str
    lines: list[str]
    was_read: bool


@dataclass(eq=False)
class Notes:
    played: Played
    handout: Handout
    views: list[View] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    passes: set[str] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)
    true_words: set[str] = field(default_factory=set)  # the student's own, that fitted the cards
    events: list[Event] = field(default_factory=list)
    free_form: bool = False  # it used a freedom that a transcript cannot express
    deal: int = 0  # the one now being judged
    past_one_deck: bool = False  # by now, more cards have been dealt than one deck holds
    after_tie: bool = False

    @property
    def game(self) -> Game:
        return self.played.game

    @property
    def exited(self) -> bool:
        return self.game.ending.how is End.EXITED

    def finding(self, rule: str, message: str, view: View) -> Finding:
        return failed(rule, message, self.game, screen=view.screen, actual=view.shown)

    def fail(
        self,
        rule: str,
        message: str,
        view: View | None = None,
        expected: Sequence[str] | None = None,
        actual: Sequence[str] | None = None,
        *,
        screen: int | None = None,
        cards: Hand = (),
        words: str = "",
    ) -> None:
        at = screen if screen is not None else view.screen if view else -1
        actual = actual or (view.shown if view else None)
        found = failed(rule, message, self.game, screen=at, expected=expected, actual=actual)
        self.faults.append(
            Fault(found, cards, self.deal, self.past_one_deck, self.after_tie, words)
        )

    def has_failed(self, *rules: str) -> bool:
        return any(fault.finding.rule in rules for fault in self.faults)
