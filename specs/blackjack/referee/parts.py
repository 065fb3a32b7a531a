"""Which part a program is: the furthest whose mark it shows. Its file's name only breaks a tie."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from grader.api import End

from .listing import listed, looks_ordered
from .model import DEALER, HIDDEN, best_score, is_known
from .notes import Played
from .questions import mentions_withdrawing
from .trial import Trial
from .views import View, read_views

_MONEY = r"(?i)\$ ?-?\d|\d ?\$|\b(?:dollars?|winnings|bankroll|balance)\b"


def part_shown(trial: Trial, games: Sequence[Played]) -> tuple[str, ...]:
    """Two parts, if it is extra credit only beside a part 7; none, if it shows no card."""
    by_game = [read_views(game, exchanges, trial.reader)[1] for game, exchanges, _ in games]
    views = [view for each in by_game for view in each]
    if not views or (len(views) <= len(games) and len(views[0].player) > 10):
        return _listing_part(trial, games)
    exchanges = [exchange for played in games for exchange in played.exchanges]
    lines = [line.text for view in views for line in (*view.above, *view.below)]
    part = _table_part(views, lines, trial)
    if part == "part5" and _ends_as_part6(games, by_game):
        part = "part6"
    withdraws = any(e.deal >= 0 and mentions_withdrawing(e.question.lines) for e in exchanges)
    if withdraws or any(re.search(_MONEY, line) for line in lines):
        return ("extra",)
    asks_again = any(each.kind == "again" and each.question.wants != "enter" for each in exchanges)
    return ("extra", part) if asks_again and part == "part7" else (part,)


def _listing_part(trial: Trial, games: Sequence[Played]) -> tuple[str, ...]:
    decks = [listed(played.game) for played in games]
    if not any(decks):
        return ()
    used = games[0].game.randomness
    named = re.search(r"(?i)(?:part|p)\W?_?2", trial.program.files[0])
    mixed = not looks_ordered(decks[0]) and (decks[0] != decks[-1] or len(decks[0]) > 20)
    return ("part2" if used.draws or mixed or (used.reseeds and named) else "part1",)


def _table_part(views: list[View], lines: list[str], trial: Trial) -> str:
    moves = [move for view in views for move in view.moves]
    scores = 2 * sum(None not in view.scores for view in views) > len(views)
    # Beside the scores of part 6, a stray "Player busts!" is extra text and no attempt at part 7.
    exact = trial.handout.settings.messages.values()
    results = any(line in exact if scores else trial.reader.result(line) for line in lines)
    if any(HIDDEN in view.dealer + view.player for view in views) or (results and moves):
        return "part7"
    alone = any(move.who != "Player" and move.choice and not move.typed for move in moves)
    pauses = any(line.pause_before or line.pause_after for view in views for line in view.below)
    asked = any(move.who == DEALER and move.typed for move in moves)
    typed = any(move.typed for move in moves)
    if (alone and typed) or (pauses and moves and not asked) or _draws_unasked(views):
        # Without scores, words after the last table can only be a result that was not understood.
        closes = any(line.text and not line.exchange for line in views[-1].rest)
        return "part7" if closes and all(None in view.scores for view in views) else "part6"
    if any(None not in view.scores for view in views):
        return "part5"
    return "part4" if any(move.lines[0].text for move in moves) else "part3"


def _draws_unasked(views: list[View]) -> bool:
    """The user plays, and the dealer takes a card at a table where nothing was typed."""
    pairs = pairwise(views)
    return any(view.answered("h", "s") and view.moves[0].lines[0].text for view in views) and any(
        not old.intents and new.player == old.player and new.dealer[:-1] == old.dealer
        for old, new in pairs
    )


def _ends_as_part6(games: Sequence[Played], by_game: list[list[View]]) -> bool:
    """A bust ends one game and two stands the next, though the user moves for the dealer."""
    if len(games) < 2 or not by_game[0]:
        return False
    last, (hit, stood) = by_game[0][-1], games[:2]
    bust = any(is_known(hand) and best_score(hand) > 21 for hand in (last.player, last.dealer))
    turns = [sum(each.kind == "move" for each in played.exchanges) for played in (hit, stood)]
    return bust and turns[0] < 6 and turns[1] == 2 and stood.game.ending.how is End.EXITED
