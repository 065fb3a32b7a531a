"""Finding the one mistake behind failures of several kinds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

from grader.api import RANKS, Finding, blocked, failed, find_cause, put_down_to

from .games import judge_game
from .model import POINTS, Hand, Scoring, aces, best_score, hard_total
from .notes import Fault, Notes
from .reader import Reader

_MOST_OTHER_FAULTS = 2  # beside a miscount

# What a wrong score shows as, once part 7 no longer prints it.
_SYMPTOMS = {
    "dealer-hits-below-17": "dealer",
    "dealer-stands-on-17": "dealer",
    "ends-on-bust": "ending",
    "ends-on-21-all": "ending",
    "plays-until-the-end": "ending",
    "right-result": "result",
    "tie-is-reported": "tie",
    "tie-starts-new-game": "tie",
}


def _one_ace_lowered(hand: Hand) -> int:
    total = hard_total(hand) + 10 * aces(hand)
    return total - 10 if total > 21 and aces(hand) else total


def _aces_as_they_come(hand: Hand) -> int:
    total = 0
    for card in hand:
        total += 11 if card[0] == "A" and total <= 10 else POINTS[card]
    return total


def _last_ace_lowered(hand: Hand) -> int:
    total, high = 0, False
    for card in hand:
        high = total <= 10 if card[0] == "A" else high
        total += 11 if card[0] == "A" and high else POINTS[card]
    return total - 10 if high and total > 21 else total


def _faces_at_rank(hand: Hand) -> int:
    total = sum(1 if card[0] == "A" else RANKS.index(card[:-1]) + 2 for card in hand)
    return total + 10 * (aces(hand) > 0 and total <= 11)


_MISCOUNTS: dict[str, Scoring] = {
    "an ace always counted 1": hard_total,
    "an ace always counted 11": lambda hand: hard_total(hand) + 10 * aces(hand),
    "10 were added for an ace even where that busts": lambda h: hard_total(h) + 10 * (aces(h) > 0),
    "an ace counted 1 where 11 makes exactly 21": lambda h: (
        11 if hard_total(h) == 11 else best_score(h)
    ),
    "two aces could not count 12": lambda h: hard_total(h) if aces(h) > 1 else best_score(h),
    "an ace that came as a hit always counted 1": lambda h: (
        best_score if aces(h[:2]) else hard_total
    )(h),
    "only one ace could drop from 11 to 1": _one_ace_lowered,
    "an ace kept the value that it had when it was dealt": _aces_as_they_come,
    "only the last ace could drop from 11 to 1": _last_ace_lowered,
    "J, Q and K counted 11, 12 and 13": _faces_at_rank,
}


def _symptoms(games: Sequence[Notes]) -> list[Fault]:
    faults = (fault for notes in games for fault in notes.faults)
    return [f for f in faults if f.finding.rule in _SYMPTOMS and not f.past_one_deck]


def failures_by_cause(games: Sequence[Notes], reader: Reader) -> list[Finding]:
    faults = [fault for notes in games for fault in notes.faults]
    # Words of the student's own that never fit the cards may only have been misread.
    understood = {"", *(words for notes in games for words in notes.true_words)}
    failures = [
        fault.finding if fault.words in understood else replace(fault.finding, status="review")
        for fault in faults
        if not fault.past_one_deck
    ]
    failures = _miscounted(games, reader, failures) or _left_over(games, failures)
    if any(failure.rule == "dealer-pauses" for failure in failures):  # one helper, most likely
        follows = blocked("tie-pauses", "It follows from the `pause` fault.")
        failures = [follows if failure.rule == "tie-pauses" else failure for failure in failures]
    late = _after_many_games(faults)
    return failures + late + _late_crashes(games, runs_out=bool(late))


def _after_many_games(faults: Sequence[Fault]) -> list[Finding]:
    """What goes wrong only once a whole deck has been dealt is the deck running out."""
    early = {fault.finding.rule for fault in faults if not fault.past_one_deck}
    early |= set(_SYMPTOMS) if early & set(_SYMPTOMS) else set()
    late = (fault.finding for fault in faults if fault.past_one_deck)
    return [
        replace(each, rule="long-sitting", message=f"After many games in a row: {each.message}")
        for each in late
        if each.rule not in early
    ]


def _late_crashes(games: Sequence[Notes], runs_out: bool) -> list[Finding]:
    """They are the deck running out if that is known to happen, or if long runs alone die."""
    dead = [notes for notes in games if notes.game.ending.cut_short]
    late = [notes.game for notes in dead if notes.past_one_deck]
    message = "After many games in a row, with about a whole deck dealt, the program dies."
    return [
        failed("long-sitting", message, game)
        for game in late
        if runs_out or 1 < len(late) == len(dead)
    ]


def _miscounted(games: Sequence[Notes], reader: Reader, failures: list[Finding]) -> list[Finding]:
    """The failures, if a known way to miscount explains them, or all but a few rules'."""
    failing = {fault.finding.rule for fault in _symptoms(games)}
    if not any(notes.handout.part >= 7 or notes.has_failed("best-score") for notes in games):
        return []

    @cache
    def broken(notes: Notes, scoring: Scoring) -> set[str]:
        again = judge_game(notes.played, replace(notes.handout, scoring=scoring), reader)
        return {fault.finding.rule for fault in _symptoms([again])}

    telling = sorted(games, key=lambda notes: not _symptoms([notes]))
    sizes = range(min(len(failing), _MOST_OTHER_FAULTS + 1))
    for own in (set(rules) for size in sizes for rules in combinations(sorted(failing), size)):
        if mistake := find_cause(telling, _MISCOUNTS, lambda *both: broken(*both) - own):  # noqa: B023
            still = {notes.game for notes in games if own and broken(notes, _MISCOUNTS[mistake])}
            kept = [each for each in failures if each.rule in own and each.game in still]
            rest = [each for each in failures if each not in kept]
            cause = f"The program plays as if {mistake}."
            return kept + put_down_to(rest, _SYMPTOMS, cause, "best-score")
    return []


def _left_over(games: Sequence[Notes], failures: list[Finding]) -> list[Finding]:
    """What the failures have in common, where no known mistake explains them."""
    symptoms = _symptoms(games)
    if symptoms and all(fault.after_tie for fault in symptoms):
        cause = "This happened only after a tie: is something left over from the game before?"
        return put_down_to(
            failures, _SYMPTOMS, cause, "tie-starts-new-game" if _are_varied(symptoms) else None
        )
    # An unknown miscount breaks several rules that otherwise hold, and never without one rank.
    held = {rule for notes in games for rule in notes.passes}
    symptoms = [fault for fault in symptoms if fault.finding.rule in held]
    if _are_varied(symptoms) and len(symptoms) > 2 and games[0].handout.part >= 7:
        for ranks in (*((rank,) for rank in reversed(RANKS)), ("J", "Q", "K")):
            if all(any(card[:-1] in ranks for card in fault.cards) for fault in symptoms):
                cause = f"This happened only with {' or '.join(ranks)} in a hand: check its value."
                return put_down_to(failures, held & set(_SYMPTOMS), cause, "best-score")
    return failures


def _are_varied(symptoms: Sequence[Fault]) -> bool:
    return len({_SYMPTOMS[fault.finding.rule] for fault in symptoms}) > 1
