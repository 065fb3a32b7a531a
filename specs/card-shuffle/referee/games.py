"""Which games are played: some left to luck, and then decks that bring rare faults out."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, product

from grader.api import (
    Draw,
    GaveUp,
    Shown,
    Stack,
    World,
    card_of,
    cards_of,
    is_whole_deck,
    learn_stack,
    ranks_in,
    suits_in,
)

from .dialogue import Player, Run, Script
from .listings import split_decks
from .model import DECK_SIZE, LARGEST_HAND, PLAYERS, SIZES, Cards

BY_LUCK = 26  # games, as the tests of chance need
FURTHER = 128
_MOST_ANSWERS = 2000  # in all further games, since every answer takes time
_SORTING_SIZES = (13, 5, 2)

Plan = tuple[int, World]  # the size, and the luck


def play_games(player: Player, script: Script) -> list[Run]:
    program, runs = player.program, list[Run]()
    with suppress(GaveUp):
        worlds = (program.world(("game", number)) for number in range(BY_LUCK))
        play_all(player, script, zip(cycle(SIZES), worlds), runs)
        answers = sum(len(run.game.typed) for run in runs) / len(runs)
        if any(run.size and not run.hung for run in runs):
            further = min(FURTHER, int(_MOST_ANSWERS / max(answers, 1)))
            play_all(player, script, _further(player, script, runs[:3], further), runs)
    return runs


def play_all(player: Player, script: Script, plans: Iterable[Plan], runs: list[Run]) -> None:
    """A hang takes long, so a size that hung is not typed again; the decks are still shown."""
    hung = {run.size for run in runs if run.hung}
    for size, world in plans:
        if size in hung or (len(hung) > 2 and size < LARGEST_HAND):
            if 0 in hung or not script.asks_size:
                continue
            size = 0
        runs.append(player.play(script, size, world))
        hung |= {size} if runs[-1].hung else set()


def _further(player: Player, script: Script, runs: Sequence[Run], count: int) -> Iterator[Plan]:
    """Stacked decks, if the shuffle can be steered. Otherwise just more luck."""
    stack = _learn_stack(player, script, runs) if count else None
    chooser = random.Random(player.program.seed)
    decks = _telling_decks(stack.cards, chooser) if stack else ((n, ()) for n in cycle(SIZES))
    for number, (size, deck) in zip(range(count), decks, strict=False):
        yield size, player.program.world(("further", number), stack.draws(deck) if stack else ())


def _learn_stack(player: Player, script: Script, runs: Sequence[Run]) -> Stack[str] | None:
    def decks(run: Run) -> list[Cards]:
        found = split_decks(player.reader.read(run.game.lines).spots, run.size_row)[0]
        return [cards_of(deck) for deck in found]

    def show(draws: Sequence[Draw]) -> Shown | None:
        run = player.play(script, 1, player.program.world("stack", draws))
        return Shown(found[-1], run.game.randomness.draws) if (found := decks(run)) else None

    shown = decks(runs[0])
    if not shown or not all(map(is_whole_deck, shown)) or any(run.hung for run in runs):
        return None
    return learn_stack(show, [run.game.randomness.draws for run in runs], shown[:1])


def _telling_decks(deck: Cards, chooser: random.Random) -> Iterator[tuple[int, Cards]]:
    """Hands that are hard on a sort; then each card in each place of the deck, again and again.

    The first are in order, in reverse, of one suit or of one rank, however they are dealt.
    """
    ranks, suits = ranks_in(deck), suits_in(deck)
    by_suit = [card_of(rank, suit) for suit in suits for rank in ranks]
    by_rank = [card_of(rank, suit) for rank in ranks for suit in suits]
    for cards, size in product((by_suit, by_rank, by_suit[::-1], by_rank[::-1]), _SORTING_SIZES):
        dealt = PLAYERS * size
        in_turn = [cards[at % PLAYERS * size + at // PLAYERS] for at in range(dealt)]
        yield size, tuple(cards)
        yield size, (*in_turn, *cards[dealt:])
    for sizes in cycle((SIZES, (LARGEST_HAND,))):
        cards = chooser.sample(deck, DECK_SIZE)
        for turn, size in zip(range(DECK_SIZE), cycle(sizes)):
            yield size, (*cards[turn:], *cards[:turn])
