"""Judging parts 1 and 2, which list the whole deck."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from grader.api import DECK, Game, cards_in

from .layout import judge_question
from .model import POINTS
from .notes import Notes


def listed(game: Game) -> list[str]:
    return [card for line in game.lines for card in cards_in(line)]


def last_deck(game: Game) -> list[str]:
    """A part 2 that also lists the deck before shuffling has a fault of format, not of deck."""
    cards = listed(game)
    return cards[52:] if len(cards) == 104 and cards[:52] != cards[52:] else cards


def judge_listing(notes: Notes) -> None:
    game, part, question = notes.game, notes.handout.part, notes.handout.settings.opening_question
    cards = last_deck(game)
    lines = [line for screen in game.screens[-1:] for line in screen.visible]
    if question and part == 2:
        marks = [(s.lines[m.row], m.column) for s in game.screens for m in s.marks if m.text]
        asked = next((line[:column].ljust(column) for line, column in marks), None)
        judge_question(notes, asked, question.prompt)
        lines = lines[1:] if marks and lines[:1] == [marks[0][0]] else lines
    if game.ending.cut_short and len(cards) != 52:
        return
    if sorted(cards) == sorted(DECK):
        notes.passes.add("cards-are-distinct")
        if part == 1:
            _judge_order(notes, cards)
    else:
        notes.fail("cards-are-distinct", _what_is_wrong(cards))
    expected = [f"{card:>3}" for card in cards]
    if lines == expected:
        notes.passes.add("list-layout")
    elif all(card in POINTS for card in cards):
        message = "The list is not laid out as in the handout."
        notes.fail("list-layout", message, None, expected, lines)


def _what_is_wrong(cards: list[str]) -> str:
    counts = Counter(cards)
    kinds = {
        "Missing": [card for card in DECK if card not in counts],
        "Repeated": [card for card in DECK if counts[card] > 1],
        "Not real cards": [card for card in counts if card not in POINTS],
    }
    details = (
        f"{kind}: {' '.join(found[:8])}{' and more' * (len(found) > 8)}."
        for kind, found in kinds.items()
        if found
    )
    return f"The program lists {len(cards)} cards. {' '.join(details)}"


def _judge_order(notes: Notes, cards: list[str]) -> None:
    expected = DECK if cards[26][-1] != "♠" else DECK[:26] + DECK[39:] + DECK[26:39]
    if tuple(cards) == expected:
        notes.passes.add("deck-in-order")
        return
    place = next(i for i, card in enumerate(cards) if card != expected[i])
    message = f"Card {place + 1} should be {expected[place]}, not {cards[place]}."
    wanted, found = ([f"{card:>3}" for card in deck] for deck in (expected, cards))
    notes.fail("deck-in-order", message, None, wanted, found)


def looks_ordered(cards: list[str]) -> bool:
    """Most neighbours share a suit or a rank. After a shuffle, under a third do."""
    pairs = list(pairwise(cards))
    return sum(a[-1] == b[-1] or a[:-1] == b[:-1] for a, b in pairs) >= 0.7 * len(pairs)
