"""Playing the transcripts and the other designed games on a stacked deck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from grader.api import Draw, Finding, SpecError, Transcript, judge_transcript

from .bench import Bench, first_cards
from .cards import DECK, EXTRA, Hand, Position, play_out
from .deals import designed
from .driver import following
from .sheet import Sheet
from .stacking import UNSHUFFLED, Stack

_AFTER_A_TIE = ("new deck", "same deck", "deals on")


def planned(transcript: Transcript, stage: int) -> list[Position]:
    """The games that a transcript's `deal` and typing make; a `/` comes before each new deal."""
    deals = [tuple(deal.split()) for deal in transcript.given.get("deal", "").split("/")]
    cards = [card for deal in deals for card in deal]
    if odd := [card for card in cards if card not in DECK or cards.count(card) > 1]:
        raise SpecError(
            f"{transcript.origin}: `{odd[0]}` in the deal is no card, or is there twice"
        )
    keys, games = transcript.typed, []
    try:
        for deal in deals:
            games.append(play_out(deal, keys, stage) if stage > 2 else Position(deal[:2], deal[2:]))
            keys = keys[len(games[-1].keys(stage)) :]
    except IndexError:
        raise SpecError(
            f"{transcript.origin}: `{transcript.name}` needs more cards in `given: deal`, "
            "or more answers, to reach the end of its game"
        ) from None
    return games


@dataclass
class Stacker:
    bench: Bench
    stack: Stack
    reliable: bool = True  # every game so far dealt the cards that were meant
    _renewals: list[tuple[str, int]] = field(default_factory=list)

    def __post_init__(self) -> None:
        skips = dict.fromkeys((0, self.stack.layout.skipped))
        self._renewals = [(kind, skip) for skip in skips for kind in _AFTER_A_TIE]

    def play_all(self, part: str) -> Iterator[Finding]:
        stage, played = self.bench.stage, []
        for transcript in self.bench.driver.program.assignment.transcripts[part]:
            sheet = self.play(transcript.name, planned(transcript, stage))
            if sheet and stage < EXTRA and not sheet.free_form:
                played.append((transcript, sheet.sitting.game))
        for number, games in enumerate(designed(stage)):
            self.play(number, games)
        # Where the referee has found a fault it has named the cause, which a difference cannot.
        if not any(sheet.faults for sheet in self.bench.sheets):
            for transcript, played_game in played:
                if not played_game.ending.cut_short:
                    yield (verdict := judge_transcript(transcript, played_game))
                    if verdict.status == "failed":
                        return

    def play(self, label: object, games: Sequence[Position]) -> Sheet | None:
        """Play these deals in a row. None if the program dealt other cards."""
        stage = self.bench.stage
        deals = [game.dealt if stage > 2 else game.player + game.dealer for game in games]
        strategy = following([game.keys(stage) for game in games])
        for renewal in list(self._renewals if len(games) > 1 else self._renewals[:1]):
            world = self.bench.driver.program.world(label, self._script(deals, *renewal))
            sheet = self.bench.play(world, strategy)
            if _dealt_as_meant(sheet, deals):
                self._renewals.sort(key=lambda other: other != renewal)
                return sheet
        self.reliable = False
        return None

    def _script(self, deals: Sequence[Hand], renewal: str, skipped: int) -> list[Draw]:
        stack, layout = self.stack, self.stack.layout
        if renewal == "deals on":
            return layout.script(stack.order(deals))
        later = replace(layout, skipped=skipped, length=layout.length - layout.skipped + skipped)
        script: list[Draw] = []
        start = UNSHUFFLED
        for deal in deals:
            order = stack.order([deal], start)
            script += (later if script else layout).script(order, start)
            start = order if renewal == "same deck" else UNSHUFFLED
        return script


def _dealt_as_meant(sheet: Sheet, deals: Sequence[Hand]) -> bool:
    """A program that goes wrong in the play may still have been dealt the right cards."""
    if sheet.stage <= 2:
        return first_cards(sheet)[: len(deals[0])] == deals[0]
    for outcome, deal in zip(sheet.outcomes, deals, strict=False):
        dealt = outcome.position.dealt if outcome.position else deal
        if dealt[: len(deal)] != deal[: len(dealt)]:
            return False
    return True
