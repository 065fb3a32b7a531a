"""The game as the handout describes it. A card is its name, such as `10♥`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from grader.api import DECK, RANKS

from .settings import Settings

POINTS = {card: min(RANKS.index(card[:-1]) + 2, 10) if card[0] != "A" else 1 for card in DECK}
HIDDEN = "**"
EXTRA = 8  # the extra credit, as the part after part 7

PLAYER, DEALER = "Player", "Dealer"
PLAYER_BUSTS, DEALER_BUSTS = "player_busts", "dealer_busts"
PLAYER_WINS, DEALER_WINS, TIE = "player_wins", "dealer_wins", "tie"
WINNER = {PLAYER_BUSTS: DEALER, DEALER_WINS: DEALER, DEALER_BUSTS: PLAYER, PLAYER_WINS: PLAYER}

Hand = tuple[str, ...]
Scoring = Callable[[Hand], int]


def number_of(part: str) -> int:
    return EXTRA if part == "extra" else int(part.removeprefix("part"))


@lru_cache(maxsize=1024)
def is_known(hand: Hand) -> bool:
    """Whether every card is face up, and a real one."""
    return all(card in POINTS for card in hand)


def aces(hand: Hand) -> int:
    return sum(card[0] == "A" for card in hand)


def hard_total(hand: Hand) -> int:
    return sum(POINTS[card] for card in hand)


def is_soft(hand: Hand) -> bool:
    return hard_total(hand) <= 11 and aces(hand) > 0


@lru_cache(maxsize=1024)
def best_score(hand: Hand) -> int:
    return hard_total(hand) + 10 * is_soft(hand)


def result_of(player: int, dealer: int) -> str:
    if max(player, dealer) > 21:
        return PLAYER_BUSTS if player > 21 else DEALER_BUSTS
    return TIE if player == dealer else PLAYER_WINS if player > dealer else DEALER_WINS


def described(hand: Hand) -> str:
    return f"{' '.join(hand)} ({best_score(hand)})"


class Position(NamedTuple):
    """A deal so far. Each turn, the player's first, adds `h`, `s`, or `-` if it was missed."""

    player: Hand
    dealer: Hand
    moves: str = ""

    @property
    def turn(self) -> str:
        return DEALER if len(self.moves) % 2 else PLAYER

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is."""
        return self.dealer if len(self.moves) % 2 else self.player

    @property
    def result(self) -> str:
        return result_of(best_score(self.player), best_score(self.dealer))

    @property
    def dealt(self) -> Hand:
        """The player's first two cards, the dealer's two, and then each hit."""
        rest = iter(self.player[2:]), iter(self.dealer[2:])
        hits = (next(rest[turn % 2]) for turn, move in enumerate(self.moves) if move == "h")
        return (*self.player[:2], *self.dealer[:2], *hits)

    def after(self, move: str, card: str = "") -> Position:
        new = (card,) if move == "h" else ()
        if self.turn == PLAYER:
            return Position(self.player + new, self.dealer, self.moves + move)
        return Position(self.player, self.dealer + new, self.moves + move)


@dataclass(frozen=True)
class Handout:
    """What one part must do and print. To name a cause, `scoring` is replaced by a mistaken one."""

    part: int
    settings: Settings
    scoring: Scoring = best_score

    def why_over(self, position: Position) -> str | None:
        """The rule by which the deal is over, if one is known to apply."""
        if self.part <= 5:
            return "three-rounds" if len(position.moves) >= 6 else None
        scores = [self.scoring(hand) for hand in position[:2] if is_known(hand)]
        if max(scores, default=0) > 21:
            return "ends-on-bust"
        if position.moves.endswith("ss"):
            return "ends-on-two-stands"
        return "ends-on-21-all" if scores == [21, 21] else None

    def dealers_move(self, hand: Hand) -> str:
        score, settings = self.scoring(hand), self.settings
        soft_17 = settings.dealer_hits_soft_17 and score == 17 and hard_total(hand) == 7
        return "h" if score < settings.dealer_stands_on or soft_17 else "s"

    def forced_move(self, position: Position) -> str | None:
        """The move that the rules make, or None where the user chooses."""
        if self.part >= 6 and position.turn == DEALER:
            return self.dealers_move(position.dealer)
        return "h" if self.part == 3 else None

    def choices(self, position: Position) -> str:
        """The moves that the user chose."""
        return "" if self.part == 3 else position.moves[:: 1 if self.part <= 5 else 2]

    def play_out(self, cards: Sequence[str], choices: Sequence[str]) -> Position:
        """The deal that these cards and choices make. Raises IndexError if either runs out."""
        position = Position((cards[0], cards[1]), (cards[2], cards[3]))
        while not self.why_over(position):
            move = self.forced_move(position) or choices[len(self.choices(position))]
            taken = len(position.player) + len(position.dealer)
            position = position.after(move, cards[taken] if move == "h" else "")
        return position

    def table(self, player: Hand, dealer: Hand) -> list[str]:
        rows = zip_longest(player, dealer, fillvalue="")
        text = (self.settings.row.format(player=left, dealer=right) for left, right in rows)
        return [line.expandtabs().rstrip() for line in (*self.settings.header.splitlines(), *text)]

    def score_line(self, player: int, dealer: int) -> str:
        return self.settings.score_line.format(player=player, dealer=dealer).expandtabs().rstrip()

    def prompt(self, who: str, turn: int) -> list[str]:
        """Its lines. The answer goes at the end of the last."""
        text = self.settings.prompt.format(who=who, round=turn // 2 + 1).expandtabs()
        *above, last = text.split("\n")
        return [*map(str.rstrip, above), last]

    def key(self, move: str) -> str:
        return self.settings.keys.hit if move == "h" else self.settings.keys.stand

    def is_the_pause(self, seconds: float) -> bool:
        return abs(seconds - self.settings.pause_seconds) <= self.settings.pause_seconds / 20
