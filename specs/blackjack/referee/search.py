"""For a deck that cannot be stacked: looking for the situations among unsteered games.

A first game in a new world shows the top of its deck. If other choices would make something new of
those same cards, the world is played again with those choices.
"""

from __future__ import annotations

from collections.abc import Iterator

from .model import EXTRA, TIE, Hand, Handout, Position, best_score, is_known
from .notes import Notes
from .reader import Table
from .situations import TOO_RARE, TWO_TIES, met_in, situations_in, wanted
from .trial import Trial, first_cards
from .user import Strategy, always_hit, following, hitting_below

BUDGET = 260  # games
_BARREN_RUN = 12  # so many games in a row that cannot be followed end the search


def search(trial: Trial) -> bool:
    """Returns whether the search had a fair chance: new decks, and games that could be followed."""
    part, barren = trial.handout.part, 0
    missing = set(wanted(trial.handout)) - met_in(trial.games)
    limit = len(trial.games) + (BUDGET // 2 if part == EXTRA else BUDGET)
    explorers = (
        (always_hit, _patiently, _patiently, hitting_below(17)) if part > 5 else (always_hit,)
    )
    while missing - TOO_RARE and len(trial.games) < limit:
        seed = len(trial.unsteered)
        notes = trial.play_unsteered(explorers[seed % len(explorers)])
        barren = 0 if any(outcome.sound for outcome in notes.outcomes) else barren + 1
        missing -= met_in([notes])
        tried: set[tuple[str, ...]] = set()
        while plan := _better_choices(notes, missing, tried):
            notes = trial.play(notes.game.setup.world, _then_explore(plan), seed=seed)
            missing -= met_in([notes])
        if barren >= _BARREN_RUN or len({first_cards(each)[:2] for each in trial.unsteered}) == 1:
            return False
    return True


def _patiently(deal: int, choices: int, table: Table) -> str:
    """Let the dealer draw first, then hit to the end: this shows the most cards."""
    dealer_drew_each_time = len(table.dealer) - 2 == choices
    low = is_known(table.dealer[1:]) and best_score(table.dealer[1:]) < 7
    return "s" if dealer_drew_each_time and low else "h"


def _then_explore(plan: tuple[str, ...]) -> Strategy:
    planned = following(plan)
    return lambda deal, *rest: (planned if deal < len(plan) else _patiently)(deal, *rest)


def _ways_to_play(cards: Hand, game: Position, handout: Handout) -> Iterator[Position]:
    """Every finished deal that needs no card beyond these."""
    if handout.why_over(game):
        yield game
        return
    card = "".join(cards[len(game.player) + len(game.dealer) :][:1])
    for move in handout.forced_move(game) or "sh":
        if move == "s" or card:
            yield from _ways_to_play(cards, game.after(move, card), handout)


def _better_choices(
    notes: Notes, missing: set[str], tried: set[tuple[str, ...]]
) -> tuple[str, ...]:
    """Choices for each deal that would bring up the most that is missing; empty if none would."""
    handout, earlier, most = notes.handout, tuple[str, ...](), 0.0
    best: tuple[str, ...] = ()
    for outcome in notes.outcomes[:2]:
        if (game := outcome.position) is None or handout.part == 3:
            break
        for way in _ways_to_play(game.dealt, Position(game.player[:2], game.dealer[:2]), handout):
            plan = (*earlier, handout.choices(way))
            gain: float = len(missing.intersection(situations_in(way, bool(earlier))))
            if TWO_TIES in missing and len(notes.outcomes) == 1 and way.result == TIE:
                gain += 0.5  # a step towards it
            if gain > most and plan not in tried:
                best, most = plan, gain
        earlier += (handout.choices(game),)
    tried.add(best)
    return best
