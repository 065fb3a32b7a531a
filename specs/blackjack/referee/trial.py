"""A program on trial: what has been learned of it, and the notes on each game that counts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.api import Draw, Finding, Program, Shown, World

from .games import judge_game
from .listing import last_deck
from .model import HIDDEN, Hand, Handout, Position
from .notes import Notes, Played
from .reader import Reader
from .user import Dialogue, Strategy, User, always_hit
from .views import dealers_hand


@dataclass
class Trial:
    program: Program
    handout: Handout  # of part 0, until the part is known
    reader: Reader
    dialogue: Dialogue
    doubts: list[Finding] = field(default_factory=list)  # about the dialogue
    lost: bool = False  # the dialogue was not understood well enough to play
    shown: list[Notes] = field(default_factory=list)  # the experiments on the deck
    games: list[Notes] = field(default_factory=list)
    unsteered: list[Notes] = field(default_factory=list)  # each with a shuffle of its own

    def run(self, world: World, strategy: Strategy, games: int = 1, seed: int = 0) -> Played:
        """Play until the program ends; where it offers another game, take `games` in all."""
        user = User(self.handout, self.reader, self.dialogue, strategy, games, seed)
        with self.program.start(world, probe=True) as play:
            while play.wait() and (answer := user.answer(play.fresh)) is not None:
                play.type(answer)
            return Played(play.finish(), tuple(user.exchanges))

    def experiment(
        self, world: World, strategy: Strategy, games: int = 1, plan: Sequence[Position] = ()
    ) -> Notes:
        """A game that does not count, unless it is kept."""
        return self.judge(self.run(world, strategy, games)._replace(plan=plan))

    def show(self, draws: Sequence[Draw]) -> Shown | None:
        """The first cards under these draws; None for one that stays face down."""
        self.shown.append(
            self.experiment(self.program.world(("stack", len(self.shown)), draws), always_hit)
        )
        cards = [None if card == HIDDEN else card for card in first_cards(self.shown[-1])]
        return Shown(cards, shuffle_draws(self.shown[-1])) if len(cards) > 2 else None

    def judge(self, played: Played) -> Notes:
        return judge_game(played, self.handout, self.reader)

    def keep(self, notes: Notes) -> Notes:
        self.games.append(notes)
        self.program.count(notes.game)
        return notes

    def play(self, world: World, strategy: Strategy, games: int = 1, seed: int = 0) -> Notes:
        return self.keep(self.judge(self.run(world, strategy, games, seed)))

    def play_unsteered(self, strategy: Strategy) -> Notes:
        number = len(self.unsteered)
        self.unsteered.append(self.play(self.program.world(number), strategy, seed=number))
        return self.unsteered[-1]

    def has_failed(self, *rules: str) -> bool:
        return any(notes.has_failed(*rules) for notes in self.games)


def first_cards(notes: Notes) -> Hand:
    """The list of part 2, or the opening deal: the player's two, then the dealer's two."""
    if notes.handout.part <= 2:
        return tuple(last_deck(notes.game))
    if not notes.views:
        return ()
    deal = notes.outcomes[0].views if notes.outcomes else notes.views[:1]
    return deal[0].player[:2] + dealers_hand(deal, deal[0])[:2]


def four_cards(notes: Notes) -> Hand | None:
    cards = first_cards(notes)[:4]
    return cards if len(cards) == 4 and HIDDEN not in cards else None


def shuffle_draws(notes: Notes) -> int:
    """How many random numbers had been drawn when the first cards could be read."""
    marks = [mark for screen in notes.game.screens for mark in screen.marks]
    typed = [n for n, mark in enumerate(marks) if mark.kind == "typed"]
    opening = sum(exchange.deal < 0 for exchange in notes.played.exchanges)
    later = marks[typed[opening - 1] + 1 :] if opening else marks
    return next((mark.draws for mark in later if mark.draws), notes.game.randomness.draws)
