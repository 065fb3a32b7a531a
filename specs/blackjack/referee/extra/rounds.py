"""The extra credit's rounds: one bet each, from the deal to the question about another game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.api import Finding

from ..closing import announcements
from ..model import DEALER_WINS, PLAYER_BUSTS, TIE
from ..notes import Notes, Outcome
from ..views import Line, View
from .amounts import dollars

WITHDRAWN = "withdrawn"
LOSSES = (PLAYER_BUSTS, DEALER_WINS)
_SHARE_LOST = {PLAYER_BUSTS: 1, DEALER_WINS: 1, WITHDRAWN: 0.5, TIE: 0}  # the rest are wins

_BROKE = re.compile(
    r"\bbroke\b|bankrupt|out of (?:money|cash|chips|funds|credits)|afford|cleaned|insufficient"
    r"|(?:not|n't)\b.* enough|no (?:more )?(?:money|cash|chips|funds)|cover the"
    r"|\bloan|\blends?\b|borrow|refill|re-?buy|top(?:s|ped)? (?:you )?up|\bATM\b",
    re.IGNORECASE,
)
_THE_END = re.compile(
    r"(?i)game over|(?:\$|(?:balance|bank|money|chips)\D{0,8}) ?(?:0|2\.50?)(?:\.00)?(?![\d.]*\d)"
)


@dataclass(frozen=True, eq=False)
class Round:
    notes: Notes
    number: int
    outcomes: tuple[Outcome, ...]  # the ties that were redealt, then the deal that settled it
    result: str | None  # as announced, so that a wrong result is not also a wrong payment
    closing: tuple[str, ...]  # what the user could read once the game was over
    opening: tuple[str, ...]  # what came before and round its first table
    is_last: bool

    @property
    def view(self) -> View:
        return self.outcomes[-1].views[-1]

    @property
    def bet(self) -> int:
        """In cents, as all sums are."""
        return 100 * self.notes.handout.settings.bet

    @property
    def cost(self) -> int | None:
        """None for a win."""
        return int(self.bet * _SHARE_LOST[self.result]) if self.result in _SHARE_LOST else None

    @property
    def asks_again(self) -> bool:
        return self.view.answered("again", "quit")

    @property
    def is_redealt(self) -> bool:
        return len(self.outcomes) > 1

    @property
    def mentions_ruin(self) -> bool:
        lines = (*self.opening, *(line.text for line in self.view.below))
        return any(_BROKE.search(line) for line in lines)

    @property
    def broke(self) -> bool:
        """A bank may run dry, and that ends a sitting fairly."""
        told = self.mentions_ruin or any(_THE_END.search(line.text) for line in self.view.below)
        return self.is_last and self.number > 1 and told

    @property
    def rule(self) -> str:
        return "withdrawal-costs-half" if self.result == WITHDRAWN else "bet-settled"

    def fault(self, rule: str, what: str) -> Finding:
        names = {WITHDRAWN: "a withdrawal", TIE: "a tie"} | dict.fromkeys(LOSSES, "a loss")
        after = names.get(self.result or "", "a win")
        redealt = ", which was redealt after a tie" if self.is_redealt else ""
        return self.notes.finding(
            rule, f"After {after} in game {self.number}{redealt}, {what}", self.view
        )

    def wrong_payment(self, what: str) -> Finding:
        due = f"It costs {dollars(self.cost)}." if self.cost else "A tie costs nothing."
        due = "A win gains something besides the bet." if self.cost is None else due
        return self.fault(self.rule, f"{what}. {due}")


def rounds_of(notes: Notes) -> Iterator[Round]:
    """Those that were played to their end."""
    begun: list[Outcome] = []
    between: list[Line] = []
    number = 0
    for outcome in notes.outcomes:
        if number > 4 and outcome.position is None and not outcome.withdrawn:
            return  # the deck may have run out, and what follows from that is no new fault
        begun.append(outcome)
        view, result = outcome.views[-1], _result(outcome, notes.handout.part)
        is_last = outcome is notes.outcomes[-1]
        if not view.answered("again", "quit"):
            if result in (TIE, None):
                continue
            if is_last and not notes.exited:
                return
        number += 1
        closing, after = _split(outcome)
        first = begun[0].views[0]
        opening = _texts([*between, *first.above, *first.below])
        yield Round(notes, number, tuple(begun), result, _texts(closing), opening, is_last)
        begun, between = [], after


def _result(outcome: Outcome, stage: int) -> str | None:
    if outcome.withdrawn:
        return WITHDRAWN
    if said := announcements(outcome.views[-1], stage):
        return said[0][0]
    return outcome.position.result if outcome.position and outcome.finished else None


def _split(outcome: Outcome) -> tuple[list[Line], list[Line]]:
    """The lines up to the question about another game, and those after its answer."""
    lines = outcome.views[-1].rest
    if outcome.withdrawn:
        lines = [line for view in outcome.views for line in view.below]
        intents = [line.exchange and line.exchange.intent for line in lines]
        lines = lines[intents.index("withdraw") + 1 :]
    asked = (i for i, line in enumerate(lines) if line.exchange and line.exchange.kind == "again")
    cut = next(asked, len(lines)) + 1
    return lines[:cut], lines[cut:]


def _texts(lines: list[Line]) -> tuple[str, ...]:
    texts = (line.text if line.asked is None else line.asked for line in lines if line.seen)
    return tuple(text.strip() for text in texts if text.strip())
