"""Judging the shuffle, and the order of the deal.

Where the deck can be stacked, both are demonstrated. Otherwise the toolkit's tests of chance
decide, beside two of the referee's own, which a sound shuffle fails with these chances:

    two of three runs a second apart deal the same three cards    3 × (1/132,600)²  < 2e-10
    three of the first 24 runs repeat an earlier deal             (276/132,600)³/6  < 2e-9
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.api import (
    DECK,
    Finding,
    RandomPairs,
    Stack,
    Transcript,
    all_are_swaps,
    always_same,
    failed,
    is_one_short,
    never_seen,
    not_tested,
    passed,
    same_swap_cancels,
    tries_needed,
    usual_decks,
)

from .deals import planned
from .model import DEALER, HIDDEN, PLAYER
from .notes import Notes
from .trial import Trial, first_cards, four_cards, shuffle_draws
from .user import always_hit, following

_RUNS_FOR_A_STUCK_CARD = 8
_FEWEST_THAT_SHUFFLE = 4  # fewer draws can only be seeds for a generator of the student's own
_ONE_PASS = {"each-position": "each position with a random one", "fisher-yates": "Fisher–Yates"}


def judge_variety(trial: Trial) -> Finding | None:
    """None where too few cards were ever shown to tell."""
    shown = [notes for notes in trial.unsteered[:24] if len(first_cards(notes)) >= 4]
    deals = [first_cards(notes) for notes in shown]
    if len(deals) < 2:
        return None
    game = shown[0].game
    if len(deals) > 2 and len({deal[:2] + deal[3:] for deal in deals}) == 1:
        used, typed = game.randomness, game.typed[: len(trial.dialogue.opening)]
        cause = "It draws no random numbers. " if not used.draws else ""
        cause = "It seeds again inside the loop. " if _seeds_in_the_loop(shown[0]) else cause
        same = typed and all(notes.game.typed[: len(typed)] == typed for notes in shown)
        given = f" that is given `{' '.join(typed)}`" if same and any(typed) else ""
        cards = (
            f"deals the player {' '.join(deals[0][:2])}"
            if shown[0].views
            else f"starts with {' '.join(deals[0][:4])}"
        )
        return _at_the_deal("new-deck-each-run", f"{cause}Every run{given} {cards}.", shown[0])
    close = sum(a == b for a, b in pairwise(deals[:4]))
    distinct = all(len(set(deal[:4])) == 4 for deal in deals)  # or else repeats are no rarity
    if distinct and (close >= 2 or len(deals) - len(set(deals)) >= 3):
        message = "Runs that start in different seconds often get the very same cards."
        return _at_the_deal("new-deck-each-run", message, shown[0])
    return passed("new-deck-each-run")


def _at_the_deal(rule: str, message: str, notes: Notes) -> Finding:
    """A failure that shows the opening deal, with the dealer's card face up if it ever is."""
    if not notes.outcomes:
        return failed(rule, message, notes.game)
    views = notes.outcomes[0].views
    return notes.finding(
        rule, message, next((v for v in views if HIDDEN not in v.dealer), views[0])
    )


def is_canned(trial: Trial, transcripts: Sequence[Transcript]) -> bool:
    """Cards that owe nothing to random numbers, in a game that owes nothing to the answers."""
    hit, part = trial.unsteered[0], trial.handout.part
    world = trial.program.world("canned", [(7 * k % 52, 52) for k in range(400)])
    if part < 3 or first_cards(hit) != first_cards(
        stood := trial.experiment(world, following([""]))
    ):
        return False
    if part == 3:  # nothing is typed, but a deck that is merely unshuffled is no example's
        return any(first_cards(hit) == planned(t, trial.handout)[0].dealt[:4] for t in transcripts)
    tables = ([(view.player, view.dealer) for view in notes.views] for notes in (hit, stood))
    return next(tables) == next(tables) and not hit.game.ending.cut_short


def _seeds_in_the_loop(notes: Notes) -> bool:
    return notes.game.randomness.reseeds >= 26 > notes.game.randomness.device_draws


def judge_method(trial: Trial, stack: Stack[str] | None) -> Finding:
    """Whether the shuffle is the handout's. Where that cannot be observed, a sound one passes."""
    notes, settings = min(trial.unsteered[:4], key=shuffle_draws), trial.handout.settings
    draws, used, due = shuffle_draws(notes), notes.game.randomness, settings.swaps
    unseen = draws < _FEWEST_THAT_SHUFFLE or draws <= used.device_draws < 26
    name, message = _ONE_PASS.get(settings.shuffle, f"{due} swaps of two random positions"), ""
    if _seeds_in_the_loop(notes):
        message = f"The generator is seeded {used.reseeds} times, inside the loop. Seed it once."
    elif settings.shuffle == "any":
        pass
    elif stack and isinstance(stack.shuffle, RandomPairs) and settings.shuffle == "pairs":
        swaps = stack.shuffle.swaps  # a program may well shuffle again before it deals
        if swaps not in (due, 2 * due, 3 * due) and (
            swaps < due or all_are_swaps(stack, trial.show)
        ):
            message = f"The shuffle makes {swaps} swaps, not {due}."
    elif stack and stack.shuffle.name != name:
        message = (
            f"The shuffle draws {draws} random numbers, and uses them otherwise than for {name}."
        )
    elif not stack and unseen:
        return not_tested("two-hundred-swaps", "The program makes its own random numbers.")
    elif not stack and settings.shuffle != "pairs":
        message = f"The shuffle draws only {draws} random numbers for 52 cards." * (draws < 51)
    elif not stack and (
        draws < due or (draws < 2 * due and not same_swap_cancels(due, trial.show))
    ):
        message = f"The shuffle draws {draws} random numbers, but {name} take {2 * due}."
    return failed("two-hundred-swaps", message) if message else passed("two-hundred-swaps")


def judge_reach(trial: Trial, stack: Stack[str] | None) -> Iterator[Finding]:
    """Whether every position is drawn. Stacking has moved them all; otherwise, watch the cards."""
    if stack and is_one_short(stack, trial.show):
        message = "One of the two positions is drawn from 0 to 50, so it is never the last card."
        yield failed("every-position-moves", message)
    elif stack:
        yield passed("every-position-moves")
    else:
        yield from _watch_cards(trial)


def _watch_cards(trial: Trial) -> Iterator[Finding]:
    while len(trial.unsteered) < _RUNS_FOR_A_STUCK_CARD:
        trial.play_unsteered(always_hit)
    games = trial.unsteered
    for place, cards in enumerate(
        zip(*map(first_cards, games[:_RUNS_FOR_A_STUCK_CARD]), strict=False)
    ):
        if cards[0] != HIDDEN and always_same(cards, 1 / 52, among=52):
            message = f"Card {place + 1} is {cards[0]} on every run: the shuffle never moves it."
            yield _at_the_deal("every-position-moves", message, games[0])
            return
    seen = {card for notes in games for card in _cards_shown(notes)}
    while (
        all(map(four_cards, games[-4:]))
        and set(DECK) - seen
        and len(games) < tries_needed(4 / 52, 52)
    ):
        seen |= _cards_shown(trial.play_unsteered(always_hit))
    tries = sum(four_cards(notes) is not None for notes in games)
    if surprise := never_seen(seen, DECK, tries=tries, chance=4 / 52):
        message = (
            f"{' '.join(surprise.outcomes[:8])} never came up in {len(games)} games: the shuffle "
            f"never reaches that position, or the deck lacks the card. {surprise.odds}"
        )
        yield failed("every-position-moves", message)
    elif seen >= set(DECK):
        yield passed("every-position-moves")


def _cards_shown(notes: Notes) -> set[str]:
    return {
        *first_cards(notes),
        *(card for view in notes.views for card in view.player + view.dealer),
    }


def judge_deal_order(trial: Trial, stack: Stack[str] | None) -> Finding:
    """Within one hand either card may come first: compilers order arguments as they please."""
    notes = trial.unsteered[0]
    cards, places = four_cards(notes) or (), stack.places if stack else ()
    if not stack and cards and not notes.game.randomness.draws:  # an unshuffled deck shows it too
        tops = (deck[:4] for deck in usual_decks() if set(deck[:4]) == set(cards))
        places = next((tuple(top.index(card) for card in cards) for top in tops), ())
    if len(set(places)) != 4 or max(places) - min(places) > 3:
        return not_tested(
            "deal-order", "The order in which the cards leave the deck cannot be seen."
        )
    taken = sorted(places, reverse=min(places) >= 26)
    order = [PLAYER if place in places[:2] else DEALER for place in taken]
    pairs = trial.handout.settings.opening_deal == "pairs"
    if order == ([PLAYER, PLAYER, DEALER, DEALER] if pairs else [PLAYER, DEALER] * 2):
        return passed("deal-order")
    if stack:
        notes = trial.play(trial.program.world("order", stack.shuffle.draws(range(52))), always_hit)
        cards = tuple(stack.cards[place] for place in places)
    top = " ".join(cards[places.index(place)] for place in taken)
    message = f"With {top} on top of the deck, the cards go to: {', '.join(order)}."
    return _at_the_deal("deal-order", message, notes)
