"""The referee's notes on one sitting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from grader.api import Finding, failed

from .cards import Hand, Position, best_score, is_known
from .driver import Sitting
from .views import Deal, View, with_hidden_card

HEADER = "Player   Dealer"


def table_lines(player: Hand, dealer: Hand) -> list[str]:
    rows = zip_longest(player, dealer, fillvalue="")
    return [HEADER, *(f"{left:>4}{right:>9}".rstrip() for left, right in rows)]


def score_line(player: int, dealer: int) -> str:
    return f"Player: {player}, Dealer: {dealer}"


def prompt_line(who: str, choice: str = "") -> str:
    return f"{who}: (h)it or (s)tand? {choice}"


def printed(view: View) -> list[str]:
    """The view as the user saw it."""
    lines = [*view.lines, *(said.text for said in view.below if said.screen == view.screen)]
    while not lines[-1]:
        lines.pop()
    return lines


@dataclass(frozen=True)
class Outcome:
    """One deal, as far as it could be followed."""

    views: Deal
    position: Position | None  # None where a card was never shown, or the play went wrong
    finished: bool
    withdrawn: bool = False

    @property
    def opens_on_21_all(self) -> bool:
        hands = self.views[0].player, with_hidden_card(self.views, self.views[0].dealer)
        return all(is_known(hand) and best_score(hand) == 21 for hand in hands)


class Fault(NamedTuple):
    finding: Finding
    cards: Hand  # held at the time, where they may be the cause
    past_one_deck: bool
    after_tie: bool


@dataclass
class Sheet:
    sitting: Sitting
    stage: int
    views: list[View] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    passes: set[str] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)
    free_form: bool = False  # it used a freedom that a transcript cannot express
    past_one_deck: bool = False  # by now, more cards have been dealt than one deck holds
    after_tie: bool = False  # the deal now being judged follows one

    @property
    def failures(self) -> list[Finding]:
        return [fault.finding for fault in self.faults]

    def fail(
        self,
        rule: str,
        message: str,
        view: View | None = None,
        expected: Sequence[str] | None = None,
        actual: Sequence[str] | None = None,
        cards: Hand = (),
    ) -> None:
        game = self.sitting.game
        screen, shown = (view.screen, printed(view)) if view else (-1, None)
        found = failed(
            rule, message, game, screen=screen, expected=expected, actual=actual or shown
        )
        self.faults.append(Fault(found, cards, self.past_one_deck, self.after_tie))

    def finding(self, rule: str, message: str, view: View) -> Finding:
        return failed(rule, message, self.sitting.game, screen=view.screen, actual=printed(view))

    def replacing(self, view: View, old: str, new: str) -> list[str]:
        """The view as it should have been, with one line put right."""
        return [new.rstrip() if line == old else line for line in printed(view)]
