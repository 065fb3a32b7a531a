"""What part 7 keeps from the player: the dealer's first card, and the scores."""

from __future__ import annotations

from .cards import EXTRA, HIDDEN, best_score, is_known
from .sheet import Outcome, Sheet, table_lines
from .views import Deal, View, with_hidden_card


def judge_hiding(sheet: Sheet, outcome: Outcome) -> None:
    deal = outcome.views
    for view in deal:
        _judge_no_scores(sheet, deal, view)
        hidden = [place for place, card in enumerate(view.dealer) if card == HIDDEN]
        open_dealer = with_hidden_card(deal, view.dealer)
        if (view.moves and not (view is deal[-1] and outcome.finished)) or view.answered(
            "stay", "withdraw"
        ):
            if hidden == [0] and HIDDEN not in view.player:
                sheet.passes.add("first-card-hidden")
            else:
                player = (
                    view.player
                    if HIDDEN not in view.player
                    else deal[-1].player[: len(view.player)]
                )
                expected = table_lines(player, (HIDDEN, *open_dealer[1:]))
                message = "While the game lasts, the dealer's first card, and no other, is `**`."
                sheet.fail("first-card-hidden", message, view, expected, view.lines)
        elif view is deal[-1] and outcome.finished:
            if HIDDEN in view.dealer + view.player:
                message = "The game is over, but the last table still has a card face down."
                sheet.fail("first-card-revealed", message, view)
            else:
                sheet.passes.add("first-card-revealed")
        if view.answered("withdraw"):
            return


def _judge_no_scores(sheet: Sheet, deal: Deal, view: View) -> None:
    hands = view.player, with_hidden_card(deal, view.dealer)
    true = [best_score(hand) if is_known(hand) else None for hand in hands]
    shown = view.scores
    # Other numbers are free in the extra credit, so only the hands' own scores count there.
    if shown == (None, None) or (sheet.stage == EXTRA and list(shown) != true):
        sheet.passes.add("no-scores")
    else:
        sheet.fail("no-scores", "From part 7 on, the scores are never printed.", view)
