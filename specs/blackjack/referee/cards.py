"""The handout's rules, as the referee reads them. A card is its name, such as `10♥`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "♣♦♥♠"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
HIDDEN = "**"
EXTRA = 8  # the extra credit, as the stage after part 7

PLAYER, DEALER = "Player", "Dealer"
PLAYER_BUSTS, DEALER_BUSTS = "Player busts, dealer wins", "Dealer busts, player wins"
PLAYER_WINS, DEALER_WINS = "Player wins", "Dealer wins"
RESULTS = (PLAYER_BUSTS, DEALER_BUSTS, PLAYER_WINS, DEALER_WINS)
TIE = "tie"

Hand = tuple[str, ...]
Scoring = Callable[[Hand], int]

POINTS = {card: min(RANKS.index(card[:-1]) + 2, 10) if card[0] != "A" else 1 for card in DECK}


def stage_of(part: str) -> int:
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


@dataclass(frozen=True)
class Position:
    """A game so far. `moves` has an `h` or an `s` for each turn, the player's first."""

    player: Hand
    dealer: Hand
    moves: str = ""

    @property
    def turn(self) -> str:
        return DEALER if len(self.moves) % 2 else PLAYER

    @property
    def result(self) -> str:
        return result_of(best_score(self.player), best_score(self.dealer))

    @property
    def dealt(self) -> Hand:
        """The cards in the order in which they left the deck."""
        rest = iter(self.player[2:]), iter(self.dealer[2:])
        hits = (next(rest[turn % 2]) for turn, move in enumerate(self.moves) if move == "h")
        return (*self.player[:2], *self.dealer[:2], *hits)

    def after(self, move: str, card: str = "") -> Position:
        new = (card,) if move == "h" else ()
        if self.turn == PLAYER:
            return Position(self.player + new, self.dealer, self.moves + move)
        return Position(self.player, self.dealer + new, self.moves + move)

    def is_over(self, stage: int) -> bool:
        if stage <= 5:
            return len(self.moves) == 6
        player, dealer = best_score(self.player), best_score(self.dealer)
        return max(player, dealer) > 21 or player == dealer == 21 or self.moves.endswith("ss")

    def forced_move(self, stage: int) -> str | None:
        """The move that the rules make, or None where the user chooses."""
        if stage == 3:
            return "h"
        if stage <= 5 or self.turn == PLAYER:
            return None
        return "h" if best_score(self.dealer) < 17 else "s"

    def keys(self, stage: int) -> str:
        """What the user typed."""
        return "" if stage == 3 else self.moves if stage <= 5 else self.moves[::2]


def play_out(cards: Sequence[str], keys: Sequence[str], stage: int) -> Position:
    """The game that these cards and keys make. Raises IndexError if either runs out."""
    position = Position((cards[0], cards[1]), (cards[2], cards[3]))
    while not position.is_over(stage):
        move = position.forced_move(stage) or keys[len(position.keys(stage))]
        taken = len(position.player) + len(position.dealer)
        position = position.after(move, cards[taken] if move == "h" else "")
    return position
