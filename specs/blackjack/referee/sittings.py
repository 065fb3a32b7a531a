"""Judging one run of a program of part 3 or later: a pure function of its screens."""

from __future__ import annotations

from collections import Counter

from .cards import EXTRA, HIDDEN, POINTS, Position, Scoring, best_score, is_known
from .cutting import cut_into_deals
from .driver import Sitting
from .hiding import judge_hiding
from .layout import judge_blank_lines, judge_layout, judge_opening
from .lines import mentions_a_tie
from .results import judge_result
from .sheet import Outcome, Sheet
from .turns import Turns
from .views import Deal, read_views, same_cards, with_hidden_card

_NEARLY_A_DECK = 44  # a deal that goes wrong may show fewer cards than it took


def judge_sitting(sitting: Sitting, stage: int, scoring: Scoring = best_score) -> Sheet:
    opening, views = read_views(sitting)
    sheet = Sheet(sitting, stage, views)
    exited = sitting.exited
    judge_opening(sheet, opening)
    if not views:
        if exited:
            sheet.fail("two-cards-each", "The program ends without showing a table.")
        return sheet
    if stage == 3:
        _judge_part3(sheet, exited)
        return sheet
    deals = cut_into_deals(views)
    sheet.free_form = sum(map(len, deals)) < len(views)
    dealt = 0
    for deal, following in zip(deals, [*deals[1:], None], strict=True):
        ended = exited or following is not None or deal[-1].answered("again", "quit")
        dealt += max(4, len(deal[-1].player + deal[-1].dealer))
        sheet.past_one_deck = stage == EXTRA and len(sheet.outcomes) > 1 and dealt > _NEARLY_A_DECK
        outcome = Turns(sheet, deal, scoring).follow(ended)
        sheet.outcomes.append(outcome)
        if all(failure.rule != "tie-starts-new-game" for failure in sheet.failures):
            _judge_cards(sheet, deal)
        tie_told = any(mentions_a_tie(said.text) for said in deal[-1].rest)
        judge_layout(sheet, deal, redealt=bool(following) and (stage == 7 or tie_told))
        if stage >= 7:
            judge_hiding(sheet, outcome)
            sheet.after_tie = judge_result(sheet, outcome, following, scoring, ended)
        elif following:
            if outcome.position:
                rule = "three-rounds" if stage <= 5 else "last-table"
                sheet.fail(rule, "The game is over, but the program deals again.", following[0])
            break
    sheet.free_form |= any(s.text and not s.seen for v in views for s in (*v.above, *v.below))
    sheet.free_form |= any(not view.moves for deal in deals for view in deal[:-1])
    return sheet


def _judge_cards(sheet: Sheet, deal: Deal) -> None:
    rule = "cards-are-distinct"
    for view in deal:
        cards = [c for c in view.player + with_hidden_card(deal, view.dealer) if c != HIDDEN]
        if odd := [card for card in cards if card not in POINTS]:
            sheet.fail(rule, f"The table shows `{odd[0]}`, which is no card.", view)
            return
        if len(set(cards)) < len(cards):
            card = Counter(cards).most_common(1)[0][0]
            sheet.fail(rule, f"The same card, {card}, is dealt twice in one game.", deal[-1])
            return
    sheet.passes.add("cards-are-distinct")


def _judge_part3(sheet: Sheet, exited: bool) -> None:
    views = sheet.views
    _judge_cards(sheet, views)
    judge_layout(sheet, views)
    judge_blank_lines(sheet)
    if any(
        said.exchange and not (said.asked or "").strip() for view in views for said in view.below
    ):
        sheet.fail(
            "ends-by-itself", "The program waits for input, but part 3 reads none.", views[-1]
        )
    for number, view in enumerate(views[:4]):
        rule = "four-tables" if number else "two-cards-each"
        if not len(view.player) == len(view.dealer) == number + 2:
            message = (
                f"Table {number + 1} should show {number + 2} cards each, "
                f"not {len(view.player)} and {len(view.dealer)}."
            )
            sheet.fail(rule, message, view)
            return
        before = views[max(0, number - 1)]
        if not (same_cards(before.player, view.player) and same_cards(before.dealer, view.dealer)):
            message = "A card that was already in a hand has changed."
            sheet.fail(
                "hands-keep-their-cards", message, view, actual=[*before.lines, "", *view.lines]
            )
            return
        sheet.passes.add("hands-keep-their-cards" if number else rule)
    if len(views) == 4:
        sheet.passes.update(("four-tables", "ends-by-itself"))
        last = Position(views[3].player, views[3].dealer, "hhhhhh")
        sheet.outcomes.append(Outcome(views, last if is_known(last.dealt) else None, True))
    elif exited or len(views) > 4:
        sheet.fail("four-tables", f"The program shows {len(views)} tables, not four.", views[-1])
