"""Judging one game, of any part: a pure function of its screens."""

from __future__ import annotations

from collections import Counter

from .closing import judge_hiding, judge_result
from .layout import judge_blank_lines, judge_layout, judge_opening
from .listing import judge_listing
from .model import EXTRA, HIDDEN, POINTS, Handout, Position, is_known
from .notes import Notes, Outcome, Played
from .reader import Reader, mentions_a_tie
from .tracker import Tracker
from .views import Deal, cut_into_deals, dealers_hand, read_views, same_cards

_NEARLY_A_DECK = 44  # a deal that goes wrong may show fewer cards than it took


def judge_game(played: Played, handout: Handout, reader: Reader) -> Notes:
    notes = Notes(played, handout)
    if handout.part <= 2:
        judge_listing(notes)
        return notes
    opening, notes.views = read_views(played.game, played.exchanges, reader)
    judge_opening(notes, opening)
    if notes.views:
        (_judge_part3 if handout.part == 3 else _judge_deals)(notes)
    elif notes.exited:
        notes.fail("two-cards-each", "The program ends without showing a table.")
    return notes


def _judge_deals(notes: Notes) -> None:
    views, part = notes.views, notes.handout.part
    deals, dealt = cut_into_deals(views), 0
    for notes.deal, (deal, following) in enumerate(zip(deals, [*deals[1:], None], strict=True)):
        ended = notes.exited or following is not None or deal[-1].answered("again", "quit")
        dealt += max(4, len(deal[-1].player + deal[-1].dealer))
        notes.past_one_deck = part == EXTRA and notes.deal > 1 and dealt > _NEARLY_A_DECK
        notes.outcomes.append(outcome := Tracker(notes, deal).follow(ended))
        if not notes.has_failed("tie-starts-new-game"):
            _judge_cards(notes, deal)
        tie_told = following and any(mentions_a_tie(line.text) for line in deal[-1].rest)
        judge_layout(notes, deal, redealt=bool(tie_told or (following and part == 7)))
        if part >= 7:
            judge_hiding(notes, outcome)
            notes.after_tie = judge_result(notes, outcome, following, ended)
        elif following:
            if outcome.sound and not deal[-1].answered("again", "quit", "other"):
                message = "The game is over, but the program deals again."
                notes.fail("three-rounds" if part <= 5 else "last-table", message, following[0])
            break
    notes.free_form |= (
        sum(map(len, deals)) < len(views)
        or any(line.text and not line.seen for view in views for line in (*view.above, *view.below))
        or any(not view.moves for deal in deals for view in deal[:-1])
    )


def _judge_cards(notes: Notes, deal: Deal) -> None:
    """The same mistake may deal a card twice and lose count of the turns; it is named once."""
    rule = "cards-are-distinct"
    if any(f.deal == notes.deal and f.finding.rule == "hit-or-stand" for f in notes.faults):
        return
    for view in deal:
        cards = [card for card in view.player + dealers_hand(deal, view) if card != HIDDEN]
        if odd := [card for card in cards if card not in POINTS]:
            notes.fail(rule, f"The table shows `{odd[0]}`, which is no card.", view)
            return
        if len(set(cards)) < len(cards):
            card = Counter(cards).most_common(1)[0][0]
            showing = view if (view.player + view.dealer).count(card) > 1 else deal[-1]
            notes.fail(rule, f"The same card, {card}, is dealt twice in one game.", showing)
            return
    notes.passes.add(rule)


def _judge_part3(notes: Notes) -> None:
    views = notes.views
    _judge_cards(notes, views)
    judge_layout(notes, views)
    judge_blank_lines(notes)
    if any(line.exchange and not line.printed.strip() for view in views for line in view.below):
        message = "The program waits for input, but part 3 reads none."
        notes.fail("ends-by-itself", message, views[-1])
    for number, (before, view) in enumerate(zip([views[0], *views], views[:4], strict=False)):
        rule = "four-tables" if number else "two-cards-each"
        if not len(view.player) == len(view.dealer) == number + 2:
            message = (
                f"Table {number + 1} should show {number + 2} cards each, "
                f"not {len(view.player)} and {len(view.dealer)}."
            )
            notes.fail(rule, message, view)
            return
        if not (same_cards(before.player, view.player) and same_cards(before.dealer, view.dealer)):
            message, both = (
                "A card that was already in a hand has changed.",
                [*before.table, "", *view.table],
            )
            notes.fail("hands-keep-their-cards", message, view, actual=both)
            return
        notes.passes.add("hands-keep-their-cards" if number else rule)
    if len(views) == 4:
        notes.passes.update(("four-tables", "ends-by-itself"))
        last = Position(views[3].player, views[3].dealer, "hhhhhh")
        notes.outcomes.append(Outcome(views, last, is_known(last.dealt), True))
    elif notes.exited or len(views) > 4:
        notes.fail("four-tables", f"The program shows {len(views)} tables, not four.", views[-1])
