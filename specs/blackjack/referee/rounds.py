"""The extra credit's rounds: one bet each, from the deal to the question about another game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.api import Wager

from .closing import announcements
from .model import DEALER_WINS, PLAYER_BUSTS, TIE
from .notes import Notes, Outcome
from .views import Line, View

WITHDRAWN = "withdrawn"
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
    wager: Wager  # its result is as announced, so that a wrong one is not also a wrong payment
    is_last: bool

    @property
    def view(self) -> View:
        return self.outcomes[-1].views[-1]

    @property
    def broke(self) -> bool:
        """A bank may run dry, and that ends the games fairly."""
        told = self.wager.mentions_ruin or any(_THE_END.search(x.text) for x in self.view.below)
        return self.is_last and self.number > 1 and told


def rounds_of(notes: Notes) -> Iterator[Round]:
    """Those that were played to their end."""
    begun: list[Outcome] = []
    between: list[Line] = []
    number, bet = 0, 100 * notes.handout.settings.bet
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
        parts = closing, [*between, *first.above, *first.below], view.above
        texts = [_texts(lines, view) for lines in parts]
        ruin = any(_BROKE.search(text) for text in (*texts[1], *(x.text for x in view.below)))
        cost = int(bet * _SHARE_LOST[result]) if result in _SHARE_LOST else None
        wager = Wager(result, bet, cost, texts[0], texts[1], texts[2], len(begun) > 1, ruin)
        yield Round(notes, number, tuple(begun), wager, is_last)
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


def _texts(lines: list[Line], view: View) -> tuple[str, ...]:
    """Without the hands' scores, which are no money."""
    texts = (line.printed.strip() for line in lines if line.seen)
    return tuple(text for text in texts if text and None in view.reader.scores(text))
