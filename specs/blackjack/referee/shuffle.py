"""Judging the shuffle, and the order of the deal.

Where the deck can be stacked, both are demonstrated. Otherwise statistics decide, and a sound
shuffle fails them with these chances, under 2 in 10 million together:

    two of three runs a second apart deal the same three cards    3 × (1/132,600)²  < 2e-10
    three of the first 24 runs repeat an earlier deal             (276/132,600)³/6  < 2e-9
    one place shows the same card in 8 runs out of 8              52 × (1/52)⁷      < 1e-10
    some card is in none of 250 opening deals                     52 × (48/52)²⁵⁰   < 2e-7
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from grader.api import Finding, failed, passed

from .bench import Bench, first_cards, four_cards, shuffle_draws
from .cards import DECK, HIDDEN
from .driver import always_hit
from .sheet import Sheet
from .stacking import SWAPS, UNSHUFFLED, Stack, placing

_RUNS_FOR_A_STUCK_CARD, _RUNS_FOR_A_LOST_CARD = 8, 250
_WHOLE = (SWAPS, 2 * SWAPS, 3 * SWAPS)  # a program may well shuffle again before it deals
_FEWEST_THAT_SHUFFLE = 4  # fewer draws can only be seeds for a generator of the student's own


def play_seconds_apart(bench: Bench) -> None:
    """The first four games: one an even second, the others each a second later."""
    start = bench.driver.program.world("seconds").clock // 2 * 2
    for second in range(4):
        world = replace(bench.driver.program.world(("second", second)), clock=start + second)
        bench.fresh.append(bench.play(world, always_hit))


def judge_variety(bench: Bench) -> Finding | None:
    """None where too few cards were ever shown to tell."""
    shown = [sheet for sheet in bench.fresh[:24] if len(first_cards(sheet)) >= 4]
    deals = [first_cards(sheet) for sheet in shown]
    if len(deals) < 2:
        return None
    game, cards = shown[0].sitting.game, " ".join(deals[0][:4])
    if len(set(deals)) == 1 and len(deals) > 2:
        used = game.randomness
        cause = "It draws no random numbers. " if not used.draws else ""
        cause = "It seeds again inside the loop. " if used.reseeds >= SWAPS // 2 else cause
        return failed("new-deck-each-run", f"{cause}Every run starts with {cards}.", game, screen=0)
    close = sum(a == b for a, b in pairwise(deals[:4]))
    distinct = all(len(set(deal[:4])) == 4 for deal in deals)  # or else repeats are no rarity
    if distinct and (close >= 2 or len(deals) - len(set(deals)) >= 3):
        message = "Runs that start in different seconds often get the very same cards."
        return failed("new-deck-each-run", message, game, screen=0)
    return passed("new-deck-each-run")


def judge_swaps(bench: Bench, stack: Stack | None) -> Iterator[Finding]:
    sheet = min(bench.fresh[:4], key=shuffle_draws)
    draws, used = shuffle_draws(sheet), sheet.sitting.game.randomness
    message = None
    if used.reseeds >= SWAPS // 2 > used.device_draws:
        message = f"The generator is seeded {used.reseeds} times, inside the loop. Seed it once."
    elif stack:
        swaps = draws // 2 if _swaps_go_on(bench, stack) else stack.layout.swaps
        message = f"The shuffle makes {swaps} swaps, not 200." if swaps not in _WHOLE else None
    elif draws < _FEWEST_THAT_SHUFFLE or (draws <= used.device_draws and draws < 26):
        return
    elif draws < SWAPS or (draws < 2 * SWAPS and not _same_swap_cancels(bench)):
        message = (
            f"The shuffle draws {draws} random numbers, but 200 swaps of two positions take 400."
        )
    if message:
        yield failed("two-hundred-swaps", message)
    elif stack:
        yield passed("two-hundred-swaps")


def _swaps_go_on(bench: Bench, stack: Stack) -> bool:
    """Whether the draws after the 200th swap are swaps too, rather than thrown away."""
    layout = stack.layout
    if layout.skipped or layout.encoding != "one draw" or layout.length < 2 * layout.swaps + 2:
        return False
    script = layout.script(UNSHUFFLED)
    last = layout.length // 2 * 2
    script[last - 2 : last] = (stack.opening[0], 52), (20, 52)
    sheet = bench.play(bench.driver.program.world("surplus", script), always_hit, probe=True)
    return first_cards(sheet)[:1] == (stack.cards[20],)


def _same_swap_cancels(bench: Bench) -> bool:
    """One draw can give both positions. Then any draw, repeated 200 times, undoes itself."""
    worlds = (bench.driver.program.world("constant", [(k, 52)] * 2 * SWAPS) for k in (1, 17, 50))
    return len({first_cards(bench.play(world, always_hit, probe=True)) for world in worlds}) == 1


def judge_reach(bench: Bench, stack: Stack | None) -> Iterator[Finding]:
    """Whether every position is drawn. Stacking has moved them all; otherwise, watch the cards."""
    if stack and _is_one_short(bench, stack):
        message = "One of the two positions is drawn from 0 to 50, so it is never the last card."
        yield failed("every-position-moves", message)
    elif stack:
        yield passed("every-position-moves")
    else:
        yield from _watch_cards(bench)


def _is_one_short(bench: Bench, stack: Stack) -> bool:
    """Drawing from 51 is sound if it then steps over the other position, which this would show."""
    layout = stack.layout
    if "51" not in layout.encoding:
        return False
    other = stack.opening[0] if stack.from_front else 20
    swap = [(50, 51), (other, 52)][:: 1 if layout.encoding == "first of 51" else -1]
    script = layout.script(UNSHUFFLED)
    script[layout.skipped : layout.skipped + 4] = [*swap, *((30, n) for _, n in swap)]
    sheet = bench.play(bench.driver.program.world("short", script), always_hit, probe=True)
    moved = {50: other, other: 50}
    return four_cards(sheet) == tuple(stack.cards[moved.get(p, p)] for p in stack.opening)


def _watch_cards(bench: Bench) -> Iterator[Finding]:
    while len(bench.fresh) < _RUNS_FOR_A_STUCK_CARD:
        bench.play_fresh(always_hit)
    deals = [first_cards(sheet) for sheet in bench.fresh[:_RUNS_FOR_A_STUCK_CARD]]
    for place, cards in enumerate(zip(*deals, strict=False)):
        if len(set(cards)) == 1 and cards[0] != HIDDEN:
            message = f"Card {place + 1} is {cards[0]} on every run: the shuffle never moves it."
            yield failed("every-position-moves", message, bench.fresh[0].sitting.game, screen=0)
            return
    if not all(four_cards(sheet) for sheet in bench.fresh):
        return
    unseen = set(DECK) - {card for sheet in bench.fresh for card in _cards_shown(sheet)}
    while unseen and len(bench.fresh) < _RUNS_FOR_A_LOST_CARD:
        if not four_cards(sheet := bench.play_fresh(always_hit)):
            return
        unseen -= _cards_shown(sheet)
    if unseen:
        message = (
            f"{' '.join(sorted(unseen, key=DECK.index)[:8])} never came up in {len(bench.fresh)} "
            "games: the shuffle never reaches that position, or the deck lacks the card."
        )
        yield failed("every-position-moves", message)
    else:
        yield passed("every-position-moves")


def _cards_shown(sheet: Sheet) -> set[str]:
    return {
        *first_cards(sheet),
        *(card for view in sheet.views for card in view.player + view.dealer),
    }


def is_whole(bench: Bench, stack: Stack) -> bool:
    """Whether the deck is the 52 cards. If one is there twice, a game is dealt that shows both."""
    card, times = Counter(stack.cards).most_common(1)[0]
    if times > 1:
        twins = [position for position, other in enumerate(stack.cards) if other == card]
        order = placing(dict(zip(stack.opening[:2], twins, strict=False)))
        bench.play(bench.driver.program.world("twins", stack.layout.script(order)), always_hit)
    return sorted(stack.cards) == sorted(DECK)


def judge_deal_order(bench: Bench, stack: Stack) -> Finding:
    """Within one hand either card may come first: compilers order arguments as they please."""
    taken = sorted(stack.opening, reverse=not stack.from_front)
    order = ["Player" if position in stack.opening[:2] else "Dealer" for position in taken]
    if order == ["Player", "Player", "Dealer", "Dealer"]:
        return passed("deal-order")
    world = bench.driver.program.world("order", stack.layout.script(UNSHUFFLED))
    game = bench.play(world, always_hit).sitting.game
    cards = " ".join(stack.cards[position] for position in taken)
    message = f"With {cards} on top of the deck, the cards go to: {', '.join(order)}."
    return failed("deal-order", message, game, screen=0)
