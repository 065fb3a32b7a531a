"""Which part a program is: the furthest whose mark it shows. Its file's name only breaks a tie."""

from __future__ import annotations

import re

from grader.api import Program

from .cards import DEALER, HIDDEN, RESULTS, best_score, is_known
from .driver import Driver, Sitting, always_hit, following
from .lines import read_result
from .listing import listed, looks_ordered
from .seat import Strategy
from .views import View, read_views

_MONEY = re.compile(r"\$ ?-?\d|\d ?\$|\b(?:dollars?|winnings|bankroll|balance)\b", re.IGNORECASE)


def classify(program: Program) -> str | None:
    """These games are only experiments, unless no others follow: `judge` finds faults by cause."""
    driver = Driver(program, stage=0)

    def play(number: int, strategy: Strategy) -> Sitting:
        return driver.play(program.world(("marks", number)), strategy, probe=True)

    sittings = [play(0, following([""])), play(1, always_hit), play(2, following(["hs"]))]
    # A program that dies in some games may show more of itself in others.
    while len(sittings) < 7 and sittings[-1].died and not all(each.died for each in sittings):
        sittings.append(play(len(sittings), following([""])))
    views = [view for sitting in sittings for view in read_views(sitting)[1]]
    if views and (len(views) > len(sittings) or len(views[0].player) <= 10):
        return _table_part(sittings, views)
    for sitting in sittings:
        program.count(sitting.game)
    return _listing_part(program, sittings)


def _listing_part(program: Program, sittings: list[Sitting]) -> str | None:
    decks = [listed(sitting.game) for sitting in sittings]
    if not any(decks):
        return None
    used = sittings[0].game.randomness
    named = re.search(r"(?:part|p)\W?_?2", program.files[0], re.IGNORECASE)
    varies = decks[0] != decks[1] and not looks_ordered(decks[0])
    shuffles = used.draws or varies or (len(decks[0]) > 20 and not looks_ordered(decks[0]))
    return "part2" if shuffles or (used.reseeds and named) else "part1"


def _table_part(sittings: list[Sitting], views: list[View]) -> str:
    lines = [said.text for view in views for said in (*view.above, *view.below)]
    moves = [move for view in views for move in view.moves]
    exchanges = [exchange for sitting in sittings for exchange in sitting.exchanges]
    scores = any(None not in view.scores for view in views)
    asks_again = any(e.kind == "again" and len(e.question) > 1 for e in exchanges)
    if any(_MONEY.search(line) for line in lines) or asks_again:
        return "extra"
    # Beside the scores of part 6, a stray "Player busts!" is extra text and no attempt at part 7.
    results = any(line in RESULTS if scores else read_result(line) for line in lines)
    if any(HIDDEN in view.dealer + view.player for view in views) or results:
        return "part7"
    alone = any(move.who == DEALER and move.choice and not move.typed for move in moves)
    pauses = any(mark.kind == "pause" for view in views for mark in view.stops)
    asked = any(move.who == DEALER and move.typed for move in moves)
    if alone or (pauses and moves and not asked) or (scores and _ends_as_part6(sittings)):
        return "part6"
    return (
        "part5" if scores else "part4" if moves and any(m.lines[0].text for m in moves) else "part3"
    )


def _ends_as_part6(sittings: list[Sitting]) -> bool:
    """Two stands end the first game and a bust the second, though the user moves for the dealer."""
    stood, hit = sittings[:2]
    last = read_views(hit)[1][-1:]
    bust = any(is_known(h) and best_score(h) > 21 for v in last for h in (v.player, v.dealer))
    return len(stood.exchanges) == 2 and stood.exited and len(hit.exchanges) < 6 and bust
