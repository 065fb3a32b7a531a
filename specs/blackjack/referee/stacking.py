"""Playing the transcripts and the designed deals on the student's own deck, stacked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import get_args

from grader.api import (
    DECK,
    Finding,
    Renewal,
    Stack,
    Transcript,
    judge_transcript,
    learn_stack,
    shorter,
    shrink,
    twin_draws,
    usual_decks,
)

from .deals import Plan, designed, plan_for, planned
from .model import EXTRA, Hand, Position
from .notes import Notes
from .trial import Trial, first_cards, shuffle_draws
from .user import always_hit, following

_MOST_SHRINKING_GAMES = 8  # for each rule


def stack_of(trial: Trial, guess: bool = True) -> Stack[str] | None:
    """The experiments that found the stack were fair games, and count."""
    counts = [shuffle_draws(notes) for notes in trial.unsteered if first_cards(notes)] or [0]
    stack: Stack[str] | None = learn_stack(trial.show, counts, usual_decks() if guess else ())
    for notes in (
        trial.shown[-2 if stack.guessed else -52 // len(stack.places) - 1 :] if stack else ()
    ):
        trial.keep(notes)
    return stack


@dataclass
class Stacker:
    trial: Trial
    stack: Stack[str]
    reliable: bool = True  # every game so far dealt the cards that were meant
    renewals: list[Renewal] = field(default_factory=lambda: list(get_args(Renewal)))
    examples: list[tuple[Transcript, Notes]] = field(default_factory=list)

    def play_all(self, transcripts: Sequence[Transcript]) -> None:
        handout = self.trial.handout
        plans = [planned(transcript, handout) for transcript in transcripts]
        for transcript, plan in zip(transcripts, plans, strict=True):
            notes = self.play(transcript.name, plan)
            if notes and notes.played.plan == plan and handout.part < EXTRA and not notes.free_form:
                self.examples.append((transcript, notes))
        for number, plan in enumerate(designed(handout, plans)):
            self.play(number, plan)
        if draws := twin_draws(self.stack):
            self.trial.play(self.trial.program.world("twins", draws), always_hit)

    def judge_transcripts(self) -> Iterator[Finding]:
        """Only where the referee found no fault: it names a cause, which a difference cannot."""
        for transcript, notes in self.examples:
            if not notes.game.ending.cut_short:
                yield (verdict := judge_transcript(transcript, notes.game))
                if verdict.status == "failed":
                    return

    def play(self, label: object, plan: Plan) -> Notes | None:
        """Play these deals in a row. None if the program dealt other cards."""
        trial, plan = self.trial, self._with_its_own_cards(plan)
        strategy = following([trial.handout.choices(deal) for deal in plan])
        for renewal in self.renewals[: len(self.renewals) if len(plan) > 1 else len(plan)]:
            deals = [deal.dealt for deal in plan]
            world = trial.program.world(label, self.stack.draws_for_games(deals, renewal))
            notes = trial.experiment(world, strategy, plan=plan)
            if _dealt_as_meant(notes, deals):
                self.renewals.sort(key=lambda other: other != renewal)
                return trial.keep(notes)
            trial.keep(trial.judge(notes.played._replace(plan=())))
            if self.stack.guessed and not _dealt_as_meant(notes, deals[:1]):
                self.stack = stack_of(trial, guess=False) or replace(self.stack, guessed=False)
                return self.play(label, plan)
        self.reliable = False
        return None

    def _with_its_own_cards(self, plan: Plan) -> Plan:
        """For a card that the program's deck lacks, another of its rank. Empty if there is none."""
        cards = [card for deal in plan for card in deal.dealt]
        spare = [card for card in DECK if card in self.stack.cards and card not in cards]
        instead = {}
        for card in sorted(set(cards) - set(self.stack.cards)):
            if not (alike := [other for other in spare if other[:-1] == card[:-1]]):
                return ()
            instead[card] = spare.pop(spare.index(alike[0]))

        def changed(hand: Hand) -> Hand:
            return tuple(instead.get(card, card) for card in hand)

        return tuple(
            Position(changed(player), changed(dealer), moves) for player, dealer, moves in plan
        )

    def shrink_failures(self) -> None:
        """For each rule that failed, look for a shorter game. The report shows the shortest."""
        shortest: dict[str, Plan] = {}
        for notes in self.trial.games:
            for fault in notes.faults:
                deals = [outcome.last for outcome in notes.outcomes[: fault.deal + 1]]
                plan = tuple(notes.played.plan[: fault.deal + 1] or deals[-1:])
                if plan and all(set(deal.player + deal.dealer) <= set(DECK) for deal in plan):
                    rule = fault.finding.rule
                    shortest[rule] = min(shortest.get(rule, plan), plan, key=_length)
        for rule, plan in shortest.items():

            def fails(plan: Plan, rule: str = rule) -> bool | None:
                notes = self.play(("shorter", rule), plan)
                return (notes is not None and notes.has_failed(rule)) or None

            if _length(plan) > 2 and self.trial.handout.part >= 6:
                shrink(plan, True, self._smaller, fails, _MOST_SHRINKING_GAMES)

    def _smaller(self, plan: Plan) -> list[Plan]:
        """Without some of the deals, or without some cards of one hand of the last."""
        hands = [(deal.player, deal.dealer, self.trial.handout.choices(deal)) for deal in plan]
        *earlier, (player, dealer, _) = hands
        tries = [
            *shorter(hands, 1),
            *((*earlier, (fewer, dealer, "")) for fewer in shorter(player, 2)),
            *((*earlier, (player, fewer, "")) for fewer in shorter(dealer, 2)),
        ]
        plans = (plan_for(self.trial.handout, each) for each in tries)
        dealt = {each: [card for deal in each for card in deal.dealt] for each in plans}
        distinct = (each for each, cards in dealt.items() if len(set(cards)) == len(cards))
        return sorted((each for each in distinct if _length(each) < _length(plan)), key=_length)


def _length(plan: Sequence[Position]) -> int:
    return sum(len(deal.moves) + 1 for deal in plan) - 1


def _dealt_as_meant(notes: Notes, deals: Sequence[Hand]) -> bool:
    """A program that goes wrong in the play may still have been dealt the right cards."""
    if notes.handout.part <= 2:
        return first_cards(notes)[: len(deals[0])] == deals[0]
    for outcome, deal in zip(notes.outcomes, deals, strict=False):
        dealt = outcome.last.dealt if outcome.sound else deal
        if dealt[: len(deal)] != deal[: len(dealt)]:
            return False
        if not outcome.sound:
            return outcome is not notes.outcomes[0] or outcome.views[0].player[:2] == deal[:2]
    return True
