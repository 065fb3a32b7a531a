"""Stacking a deck, the reference's or a student's, where nothing is known of the game."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from grader.explore.exploration import Luck
from grader.judge.game import Game
from grader.toolkit.cards import DECK, cards_in
from grader.toolkit.decks import Shown, Stack, learn_stack, usual_decks
from grader.world.world import Draw

SIZE = len(DECK)


@dataclass(frozen=True)
class Dealer:
    """Turns decks, each listed from its top, into one program's draws."""

    stack: Stack[str]
    slots: Sequence[int] = range(SIZE)  # where this program wants each card of such a list

    def draws(self, luck: Luck, same_deck: bool = False) -> list[Draw]:
        draws: list[Draw] = []
        before = list(self.stack.cards)
        for start in range(0, len(luck), SIZE):
            placed = sorted(zip(self.slots, luck[start : start + SIZE], strict=True))
            after = [DECK[card] for _, (card, _) in placed][:: 1 if self.stack.from_front else -1]
            draws += self.stack.shuffle.draws([before.index(card) for card in after])
            before = after if same_deck else before
        return draws


def shown_cards(game: Game) -> list[str]:
    return list(dict.fromkeys(cards_in("\n".join(game.lines))))


def stack_of(
    opening: Callable[[Sequence[Draw]], Game],
    width: int,
    counts: Sequence[int],
    deck: Sequence[str] = (),
) -> Stack[str] | None:
    """`opening` plays until `width` cards are on show. A deck that is not the 52 is not stacked."""

    def learn(
        width: int, decks: Iterable[Sequence[Hashable]], any_order: bool = False
    ) -> Stack[str] | None:
        def show(draws: Sequence[Draw]) -> Shown | None:
            game = opening(draws)
            cards = shown_cards(game)
            return Shown(cards[:width], game.randomness.draws) if len(cards) >= width else None

        return learn_stack(show, counts, decks, any_order=any_order)

    if deck and (stack := learn(width, [deck], any_order=True)):
        return stack
    # Two cards on show would fit one of the usual decks by chance.
    stack = learn(width, [deck] if deck else usual_decks() * (width > 2))
    # A hidden card among those on show keeps some of an unusual deck from ever coming into view.
    if stack is None and width > 2 and (narrow := learn(2, ())):
        stack = learn(width, [narrow.cards])
    stack = stack or (
        None if deck else learn(width, usual_decks(), any_order=True)
    )  # a sorted hand
    return stack if stack and sorted(stack.cards) == sorted(DECK) else None


def slots_of(stack: Stack[str]) -> tuple[int, ...]:
    """Where the shown cards come from, counted from the end that is dealt."""
    return tuple(place if stack.from_front else SIZE - 1 - place for place in stack.places)


def as_luck(cards: Iterable[str]) -> Luck:
    """A deck with these cards on top."""
    return tuple([(DECK.index(card), SIZE) for card in dict.fromkeys([*cards, *DECK])])
