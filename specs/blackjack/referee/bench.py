"""A program under test, with every sitting that it has played and the notes on each."""

from __future__ import annotations

from dataclasses import dataclass, field

from grader.api import Finding, World

from .cards import HIDDEN, Hand
from .driver import Driver
from .listing import judge_listing, last_deck
from .seat import Strategy
from .sheet import Sheet
from .sittings import judge_sitting
from .views import with_hidden_card


@dataclass
class Bench:
    driver: Driver
    sheets: list[Sheet] = field(default_factory=list)
    fresh: list[Sheet] = field(default_factory=list)  # each in a new world, with its own shuffle
    findings: list[Finding] = field(default_factory=list)  # those that belong to no one sitting
    lost: bool = False  # the dialogue was not understood well enough to play

    @property
    def stage(self) -> int:
        return self.driver.stage

    def play(self, world: World, strategy: Strategy, games: int = 1, probe: bool = False) -> Sheet:
        sitting = self.driver.play(world, strategy, games=games, probe=probe)
        sheet = (judge_listing if self.stage <= 2 else judge_sitting)(sitting, self.stage)
        if not probe:
            self.sheets.append(sheet)
        return sheet

    def play_fresh(self, strategy: Strategy) -> Sheet:
        """One more game in which the program shuffles for itself."""
        self.fresh.append(self.play(self.driver.program.world(len(self.fresh)), strategy))
        return self.fresh[-1]

    def admit(self, probe: Sheet) -> None:
        """Count an experiment that turned out to be an ordinary game."""
        self.sheets.append(probe)
        self.driver.program.count(probe.sitting.game)

    def has_doubted(self, rule: str) -> bool:
        return any(finding.rule == rule for finding in self.findings)

    def has_failed(self, *rules: str) -> bool:
        return any(failure.rule in rules for sheet in self.sheets for failure in sheet.failures)


def first_cards(sheet: Sheet) -> Hand:
    """The list of part 2, or the opening deal: the player's two, then the dealer's two."""
    if sheet.stage <= 2:
        return tuple(last_deck(sheet.sitting.game))
    if not sheet.views:
        return ()
    deal = sheet.outcomes[0].views if sheet.outcomes else sheet.views[:1]
    return deal[0].player[:2] + with_hidden_card(deal, deal[0].dealer)[:2]


def four_cards(sheet: Sheet) -> Hand | None:
    cards = first_cards(sheet)[:4]
    return cards if len(cards) == 4 and HIDDEN not in cards else None


def shuffle_draws(sheet: Sheet) -> int:
    """How many random numbers had been drawn when the first cards could be read."""
    game = sheet.sitting.game
    stops = [mark for view in sheet.views for mark in view.stops]
    return stops[0].draws if stops else game.randomness.draws
