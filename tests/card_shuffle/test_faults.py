"""A mistake fails its own rule alone, and the message points to it."""

from itertools import count, cycle

import pytest

from .dialogues import DIALOGUES
from .faults import FAULTS
from .lab import (
    LISTS,
    LONG,
    NOTATIONS,
    RULES,
    SUITS,
    Lab,
    assert_fails_alone,
    lab,
    named,
    statuses,
)
from .layouts import GROUPS, LAYOUTS

BY_CHANCE = ("shuffle-mixes", "new-order-each-run", "every-card-moves", "dealt-from-shuffled-deck")
ENDINGS = {
    "a card twice": "Missing: A♠. Repeated: 2♣.",
    "no aces": "Missing: A♣ A♦ A♥ A♠.",
    "top stays": "card 1 of the deck never moved: 2♣.",
    "one short": "With a hand size of 5, each hand shows 4 cards.",
    "last unsorted": "Only the last card of a hand was ever out of place.",
    "only at 13": "Only hands of 13 cards were ever out of order.",
}


@pytest.mark.parametrize(("fault", "listing"), list(zip(FAULTS, cycle(LISTS))))
def test_a_fault_fails_its_own_rule_alone(referee, fault, listing):
    rule, change = FAULTS[fault]
    rounds = 2 if rule in BY_CHANCE or fault == "only at 13" else 1
    verdicts = referee(lab(change, listing=listing), rounds)
    assert_fails_alone(verdicts, rule)
    assert verdicts[rule].message.endswith(ENDINGS.get(fault, "."))


@pytest.mark.parametrize(
    ("manners", "fault"),
    [
        (["play again", "sentences"], "no shuffled deck"),
        (["play again"], "never sorted"),
        (["names"], "unseeded"),
        (["a number of shuffles"], "unseeded"),
        (["a best card and the stock"], "overlap"),
        (["a menu"], "not asked"),
        (["a seed"], "no clubs"),
        (["cards or none"], "no clubs"),
        (["ranks in a row"], "three hands"),
    ],
)
def test_a_manner_does_not_hide_a_fault(referee, manners, fault):
    rule, change = FAULTS[fault]
    changes = [(DIALOGUES | LAYOUTS | GROUPS)[manner] for manner in manners]
    rounds = 2 if rule in BY_CHANCE or fault == "no clubs" else 1
    verdicts = referee(lab(*changes, change, listing="numbered"), rounds)
    assert_fails_alone(verdicts, rule)


def test_further_games_find_a_rare_fault(referee):
    games = count()
    rare = lab({"shuffled": lambda s, d: Lab.shuffled(s, d)[: 51 if next(games) == 30 else 52]})
    assert_fails_alone(referee(rare, more=2), "shuffle-keeps-cards")


def test_hands_in_columns_that_are_sorted_together_have_changed(referee):
    def hands(self, hands):
        cards = sorted(card for hand in hands for card in hand)
        yield self.table("Dealt", hands)
        yield self.table("Sorted", self.deal(cards, len(hands[0])))

    verdicts = referee(lab(LAYOUTS["columns"], {"hands": hands}))
    assert_fails_alone(verdicts, "hands-shown-again")


def test_the_alphabet_is_no_order_of_ranks(referee):
    change = {"sort": lambda self, hand: sorted(hand, key=lambda card: LONG[card[1]])}
    assert_fails_alone(referee(lab(change)), "hands-in-order")
    assert statuses(referee(lab(change, notation="spanish"))) == {"hands-in-order": "review"}


@pytest.mark.parametrize(
    ("queen", "status"),
    [("QueenKing", "failed"), ("Unknown", "failed"), ("Lady", "review"), ("Qeen", None)],
)
def test_an_odd_name_for_one_rank(referee, monkeypatch, queen, status):
    monkeypatch.setitem(
        NOTATIONS, "odd", named("{r} of {s}", [*LONG[:10], queen, *LONG[11:]], SUITS)
    )
    report = referee(lab(notation="odd"))
    assert statuses(report) == ({"deck-is-whole": status} if status else {})
    assert report.passed == RULES - set(statuses(report))


def test_an_odd_name_in_the_wrong_place_is_a_fault(referee, monkeypatch):
    shifted = named("{r} of {s}", ["narf", "Ace", *LONG[:11]], SUITS)
    monkeypatch.setitem(NOTATIONS, "shifted", shifted)
    assert_fails_alone(referee(lab(notation="shifted")), "deck-is-whole")


def test_a_crash_that_follows_from_a_fault_is_not_charged_too(referee):
    one_more = {"deal": lambda s, d, n: [[d[4 * i + p] for i in range(n + 1)] for p in range(4)]}
    report = referee(lab(one_more))
    assert_fails_alone(report, "four-hands")
    assert report["does-not-crash"].status == "blocked"


def test_a_lone_hand_is_not_taken_for_cards_that_are_only_mentioned(referee):
    def main(self):
        yield self.show("Your hand:", (yield from self.decks())[:5])

    report = referee(lab({"main": main}))
    assert set(statuses(report)) == {"size-is-asked", "four-hands", "hands-shown-again"}
    assert (report["four-hands"].message, report.score) == ("The deal shows 1 hand, not 4.", 70)
