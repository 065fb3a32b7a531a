"""For a deck that cannot be stacked: looking for the situations among seeded games.

A first game in a new world shows the top of its deck. If other choices would make something new of
those same cards, the world is played again with those choices.
"""

from __future__ import annotations

from collections.abc import Iterator

from . import situations
from .bench import Bench
from .cards import EXTRA, TIE, Hand, Position, best_score, is_known
from .driver import always_hit, following, hitting_below
from .lines import Table
from .seat import Strategy
from .sheet import Sheet

BUDGET = 260  # games
_BARREN_RUN = 12  # so many games in a row that cannot be followed end the search


def _patiently(deal: int, choices: int, table: Table) -> str:
    """Let the dealer draw first, then hit to the end: this shows the most cards."""
    dealer_drew_each_time = len(table.dealer) - 2 == choices
    low = is_known(table.dealer[1:]) and best_score(table.dealer[1:]) < 7
    return "s" if dealer_drew_each_time and low else "h"


def _explorer(number: int, stage: int) -> Strategy:
    if stage <= 5:
        return always_hit
    return (always_hit, _patiently, _patiently, hitting_below(17))[number % 4]


def _ways_to_play(cards: Hand, game: Position, stage: int) -> Iterator[Position]:
    """Every finished game that needs no card beyond these."""
    if game.is_over(stage):
        yield game
        return
    taken = len(game.player) + len(game.dealer)
    for move in game.forced_move(stage) or "sh":
        if move == "s" or taken < len(cards):
            yield from _ways_to_play(
                cards, game.after(move, "".join(cards[taken : taken + 1])), stage
            )


def search(bench: Bench, one_deck: bool) -> None:
    """`one_deck`: the program deals the same cards in every world, so one is enough."""
    stage = bench.stage
    every = situations.all_at(stage)
    missing = set(every) - situations.met(every, bench.sheets)
    limit, barren = len(bench.sheets) + (BUDGET // 2 if stage == EXTRA else BUDGET), 0
    while any(every[name] for name in missing) and len(bench.sheets) < limit:
        sheet: Sheet | None = bench.play_fresh(_explorer(len(bench.fresh), stage))
        barren = 0 if sheet and any(o.position for o in sheet.outcomes) else barren + 1
        tried: set[tuple[str, ...]] = set()
        while sheet:
            missing -= situations.met(missing, [sheet])
            plan = _better_plan(sheet, missing, tried)
            sheet = (
                bench.play(sheet.sitting.game.setup.world, _then_explore(plan)) if plan else None
            )
        if barren >= _BARREN_RUN or one_deck:
            return


def _then_explore(plan: tuple[str, ...]) -> Strategy:
    planned = following(plan)
    return lambda deal, *rest: (planned if deal < len(plan) else _patiently)(deal, *rest)


def _better_plan(sheet: Sheet, missing: set[str], tried: set[tuple[str, ...]]) -> tuple[str, ...]:
    """Keys for each deal that would bring up the most that is missing; empty if none would."""
    games = [outcome.position for outcome in sheet.outcomes[:2]]
    best: tuple[str, ...] = ()
    most = 0.0
    for number, game in enumerate(games):
        if game is None or sheet.stage == 3:
            break
        earlier = tuple(each.keys(sheet.stage) for each in games[:number] if each)
        start = Position(game.player[:2], game.dealer[:2])
        for way in _ways_to_play(game.dealt, start, sheet.stage):
            plan = (*earlier, way.keys(sheet.stage))
            gain: float = len(situations.among(missing, way, after_tie=number > 0))
            if situations.TWO_TIES in missing and len(games) == 1 and way.result == TIE:
                gain += 0.5  # a step towards it
            if gain > most and plan not in tried:
                best, most = plan, gain
    tried.add(best)
    return best
