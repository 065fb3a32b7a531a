"""The extra credit's rounds: one bet each, from the deal to the question about another game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.api import Finding

from .cards import DEALER_WINS, PLAYER_BUSTS, TIE
from .results import announcements
from .sheet import Outcome, Sheet
from .views import Said, View

WITHDRAWN = "withdrawn"
BET = 500  # cents
COSTS = {PLAYER_BUSTS: BET, DEALER_WINS: BET, WITHDRAWN: BET // 2, TIE: 0}  # the rest are wins

_DUE = {
    BET: "A loss costs $5.",
    BET // 2: "Withdrawing costs $2.50.",
    0: "A tie costs nothing.",
    None: "A win gains something besides the bet.",
}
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
    sheet: Sheet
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
    def asks_again(self) -> bool:
        return self.view.answered("again", "quit")

    @property
    def is_redealt(self) -> bool:
        return len(self.outcomes) > 1

    @property
    def mentions_ruin(self) -> bool:
        lines = (*self.opening, *(said.text for said in self.view.below))
        return any(_BROKE.search(line) for line in lines)

    @property
    def broke(self) -> bool:
        """A bank may run dry, and that ends a sitting fairly."""
        told = self.mentions_ruin or any(_THE_END.search(said.text) for said in self.view.below)
        return self.is_last and self.number > 1 and told

    @property
    def rule(self) -> str:
        return "withdrawal-costs-half" if self.result == WITHDRAWN else "bet-settled"

    def fault(self, rule: str, what: str) -> Finding:
        after = {WITHDRAWN: "a withdrawal", TIE: "a tie"}.get(self.result or "", f"`{self.result}`")
        redealt = ", which was redealt after a tie" if self.is_redealt else ""
        return self.sheet.finding(
            rule, f"After {after} in game {self.number}{redealt}, {what}", self.view
        )

    def wrong_payment(self, what: str) -> Finding:
        return self.fault(self.rule, f"{what}. {_DUE[COSTS.get(self.result or '')]}")


def rounds_of(sheet: Sheet) -> Iterator[Round]:
    """Those that were played to their end."""
    begun: list[Outcome] = []
    between: list[Said] = []
    number = 0
    for outcome in sheet.outcomes:
        if number > 4 and outcome.position is None and not outcome.withdrawn:
            return  # the deck may have run out, and what follows from that is no new fault
        begun.append(outcome)
        view, result = outcome.views[-1], _result(outcome, sheet.stage)
        is_last = outcome is sheet.outcomes[-1]
        if not view.answered("again", "quit"):
            if result in (TIE, None):
                continue
            if is_last and not sheet.sitting.exited:
                return
        number += 1
        closing, after = _split(outcome)
        first = begun[0].views[0]
        opening = _texts([*between, *first.above, *first.below])
        yield Round(sheet, number, tuple(begun), result, _texts(closing), opening, is_last)
        begun, between = [], after


def _result(outcome: Outcome, stage: int) -> str | None:
    if outcome.withdrawn:
        return WITHDRAWN
    if said := announcements(outcome.views[-1], stage):
        return said[0][0]
    return outcome.position.result if outcome.position and outcome.finished else None


def _split(outcome: Outcome) -> tuple[list[Said], list[Said]]:
    """The lines up to the question about another game, and those after its answer."""
    lines = outcome.views[-1].rest
    if outcome.withdrawn:
        lines = [said for view in outcome.views for said in view.below]
        intents = [said.exchange and said.exchange.intent for said in lines]
        lines = lines[intents.index("withdraw") + 1 :]
    asked = (i for i, said in enumerate(lines) if said.exchange and said.exchange.kind == "again")
    cut = next(asked, len(lines)) + 1
    return lines[:cut], lines[cut:]


def _texts(lines: list[Said]) -> tuple[str, ...]:
    texts = (said.text if said.asked is None else said.asked for said in lines if said.seen)
    return tuple(text.strip() for text in texts if text.strip())
