"""Finding the one mistake behind failures of several kinds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.api import Finding, failed

from .cards import POINTS, RANKS, Hand, Scoring, aces, best_score, hard_total
from .sheet import Fault, Sheet
from .sittings import judge_sitting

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
    "only one ace could drop from 11 to 1": _one_ace_lowered,
    "an ace kept the value that it had when it was dealt": _aces_as_they_come,
    "J, Q and K counted 11, 12 and 13": _faces_at_rank,
}


def _symptoms(sheets: Sequence[Sheet]) -> list[Fault]:
    faults = (fault for sheet in sheets for fault in sheet.faults)
    return [f for f in faults if f.finding.rule in _SYMPTOMS and not f.past_one_deck]


def failures_by_cause(sheets: Sequence[Sheet]) -> list[Finding]:
    faults = [fault for sheet in sheets for fault in sheet.faults]
    failures = [fault.finding for fault in faults if not fault.past_one_deck]
    if cause := _cause(sheets):
        rule, remark = cause
        failures = [
            replace(failure, rule=rule or failure.rule, message=f"{failure.message} {remark}")
            if failure.rule in _SYMPTOMS
            else failure
            for failure in failures
        ]
    if any(failure.rule == "dealer-pauses" for failure in failures):  # one helper, most likely
        failures = [failure for failure in failures if failure.rule != "tie-pauses"]
    late = _after_many_games(faults)
    return failures + late + (_late_crashes(sheets) if late else [])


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


def _late_crashes(sheets: Sequence[Sheet]) -> list[Finding]:
    """Once the deck is known to run out, these follow from that."""
    games = (sheet.sitting.game for sheet in sheets if sheet.past_one_deck)
    message = "After many games in a row the deck runs out, and the program dies."
    return [failed("long-sitting", message, game) for game in games if game.ending.cut_short]


def _cause(sheets: Sequence[Sheet]) -> tuple[str | None, str] | None:
    """What lies behind the faults in the play, and the rule to charge if it is not their own."""
    symptoms = _symptoms(sheets)
    if not symptoms or sheets[0].stage < 7:
        return None
    telling = sorted(sheets, key=lambda sheet: not sheet.failures)
    for description, scoring in _MISCOUNTS.items():
        again = (judge_sitting(sheet.sitting, sheet.stage, scoring) for sheet in telling)
        if not any(_symptoms([sheet]) for sheet in again):
            return "best-score", f"In every game the program plays as if {description}."
    several_kinds = len({_SYMPTOMS[fault.finding.rule] for fault in symptoms}) > 1
    if all(fault.after_tie for fault in symptoms):
        remark = "This happens only after a tie: something is left over from the game before."
        return "tie-starts-new-game" if several_kinds else None, remark
    # An unknown miscount: faults of several kinds, which never come without one of a few ranks.
    if several_kinds and len(symptoms) > 2:
        for ranks in (*((rank,) for rank in reversed(RANKS)), ("J", "Q", "K")):
            if all(any(card[:-1] in ranks for card in fault.cards) for fault in symptoms):
                names = " or ".join(ranks)
                return "best-score", f"This happens only with {names} in a hand: check its value."
    return None
