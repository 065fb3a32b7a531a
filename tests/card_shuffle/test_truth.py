"""Every sentence of a report is true of the game beside it, however untidy the program.

A sentence that is not known here fails the test, so a new message needs its own check.
"""

import os
import re
from collections import Counter
from dataclasses import replace
from itertools import chain, groupby

import pytest

from grader.api import DECK, RANKS

from .lab import statuses
from .messy import FAULTS, Messy

PROGRAMS = int(os.environ.get("MESSY_PROGRAMS", "40"))
RULE_OF = {fault: rule for step in FAULTS.values() for fault, rule in step.items()}
# With one of these beside it, a fault leaves no trace on the screen.
HIDDEN_BY = {"one short": {"not asked", "size ignored"}, "no first deck": {"unshuffled"}}
PLACES = ["first", "second", "third", "fourth"]
CARDS = r"((?:\w+[♣♦♥♠] ?)+)(?:and \d+ more)?"
NTH = f"({'|'.join(PLACES)})"


def cards(text):
    return text.split()


def all_of(hands):
    return Counter(chain.from_iterable(hands))


def by_suit(hand):
    suits = [suit for suit, _ in groupby(card[-1] for card in hand)]
    return len(suits) == len(set(suits))


def by_rank(hand):
    values = [RANKS.index(card[:-1]) for card in hand]
    ladders = values, [(value + 1) % 13 for value in values]
    return any(ladder in (sorted(ladder), sorted(ladder, reverse=True)) for ladder in ladders)


def is_ordered(deck):
    return deck[:12] == list(DECK[:12])


def has(*faults):
    """A sentence about many games is checked against what the program was made to do."""
    return lambda lab, seen, *_: bool(set(faults) & set(lab.faults))


def each_has(seen, which, number):
    hands = seen.dealt if which == "each" else [seen.dealt[PLACES.index(which.split()[1])]]
    return {len(hand) for hand in hands} == {int(number)}


def sorted_is(seen, place, hand):
    return seen.again[PLACES.index(place)] == cards(hand)


SENTENCES = {
    "The first deck that is shown is in no regular order": lambda _, s: not is_ordered(s.decks[0]),
    "The deck is shown once, in order, and no shuffled deck follows": lambda _, s: (
        len(s.decks) == 1 and is_ordered(s.decks[0])
    ),
    r"In the first deck, (\d+) cards can be read, (?:not 52|but not one of each)": lambda _, s, n: (
        len(s.decks[0]) == int(n) and sorted(s.decks[0]) != sorted(DECK)
    ),
    "The shuffled deck has other cards than the first": lambda _, s: (
        sorted(s.decks[0]) != sorted(s.decks[1])
    ),
    f"Missing: {CARDS}": lambda _, s, c: any(not set(cards(c)) & set(deck) for deck in s.decks),
    f"Repeated: {CARDS}": lambda _, s, c: any(
        all(deck.count(card) > 1 for card in cards(c)) for deck in s.decks
    ),
    "The deck is in the same order after the shuffle as before it": lambda _, s: (
        s.decks[0] == s.decks[1]
    ),
    r"\d+ runs, started at different times, gave the same shuffled deck": has("unseeded"),
    rf"In \d+ runs, card 1 of the deck never moved: {CARDS}": lambda lab, s, c: (
        "top stays" in lab.faults and s.decks[-1][:1] == cards(c)
    ),
    r"No question was found that sets the size: a hand has (\d+) cards": lambda lab, s, n: (
        has("not asked", "size ignored")(lab, s) and len(s.dealt[0]) == int(n)
    ),
    r"With (\d+) typed, as with other numbers, a hand has (\d+) cards": lambda lab, s, typed, n: (
        s.size in (None, int(typed)) and len(s.dealt[0]) == int(n) != int(typed)
    ),
    r"With a hand size of (\d+), no hands are shown": lambda _, s, n: (
        s.size == int(n) and not s.dealt
    ),
    r"(?:With a hand size of (\d+), t|T)he deal shows (\d) hands?, not 4": lambda _, s, size, n: (
        len(s.dealt) == int(n) and (not size or s.size == int(size))
    ),
    r"With a hand size of (\d+), (each|the \w+) hand shows (\d+) cards?": lambda _, s, n, *rest: (
        s.size == int(n) and each_has(s, *rest)
    ),
    f"These cards are dealt more than once: {CARDS}": lambda _, s, c: all(
        all_of(s.dealt)[card] > 1 for card in cards(c)
    ),
    "The hands are shown only once": lambda _, s: s.dealt and not s.again,
    f"The {NTH} hand is dealt {CARDS}, but shown again as {CARDS}": lambda _, s, at, old, new: (
        s.dealt[PLACES.index(at)] == cards(old) and sorted_is(s, at, new)
    ),
    f"These cards are dealt, but not shown again: {CARDS}": lambda _, s, c: all(
        card in all_of(s.dealt) and card not in all_of(s.again) for card in cards(c)
    ),
    f"After sorting, the {NTH} hand is {CARDS}": lambda _, s, at, c: sorted_is(s, at, c),
    f"After sorting, the {NTH} hand is {CARDS}: every hand is shown again just as it was dealt": (
        lambda _, s, at, c: sorted_is(s, at, c) and s.again == s.dealt
    ),
    f"After sorting, the {NTH} hand is {CARDS}, which is in order neither by rank nor by suit": (
        lambda _, s, at, c: sorted_is(s, at, c) and not by_rank(cards(c)) and not by_suit(cards(c))
    ),
    r"Most hands go by suit \(.*\), but here (\S+) comes before (\S+)": lambda _, s, a, b: any(
        a in hand and b in hand[hand.index(a) :] for hand in s.again
    ),
    "No one order, by rank or by suit, fits all the hands": has("unsorted", "last unsorted"),
    "Only the last card of a hand was ever out of place": has("last unsorted"),
    r"Only (?:the \w+ hand was|hands of \d+ cards were) ever out of order": has("last unsorted"),
}


def assert_true(lab, finding):
    seen = lab.record_of(finding.game)
    assert set(finding.actual or ()) <= {*finding.game.lines, "…"}
    for sentence in finding.message.removesuffix(".").split(". "):
        matches = ((re.fullmatch(form, sentence), holds) for form, holds in SENTENCES.items())
        true = any(holds(lab, seen, *match.groups()) for match, holds in matches if match)
        assert true, f"{sentence} {lab}"


@pytest.mark.parametrize("seed", range(PROGRAMS))
def test_a_report_on_an_untidy_program_is_true(referee, seed):
    lab = Messy.generate(seed)
    report = referee(lab, rounds=2)
    for verdict in report.values():
        if verdict.status == "failed":
            assert_true(lab, verdict)
    unseen = {fault for fault, others in HIDDEN_BY.items() if others & set(lab.faults)}
    broken = {RULE_OF[fault] for fault in set(lab.faults) - unseen}
    assert statuses(report) and not broken & report.passed, f"{report!r} {lab}"
    if "review" in statuses(report).values():  # bare columns, shown once, might as well be rows
        assert lab.layout == "columns" and "never sorted" in lab.faults, f"{report!r} {lab}"


@pytest.mark.parametrize("seed", range(PROGRAMS // 4))
def test_each_further_fault_costs_and_none_costs_nothing(referee, seed):
    lab = Messy.generate(seed)
    stages = [replace(lab, faults=lab.faults[:n]) for n in range(len(lab.faults) + 1)]
    scores = [referee(stage, rounds=2).score for stage in stages]
    assert scores[0] == 100 > scores[1], f"{scores} {lab}"
    assert scores == sorted(scores, reverse=True), f"{scores} {lab}"
