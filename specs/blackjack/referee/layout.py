"""Judging what is printed, column for column, apart from whether the play is right."""

from __future__ import annotations

import re

from .cards import DEALER, EXTRA, HIDDEN, PLAYER, best_score, is_known
from .lines import mentions_a_tie, read_result, read_scores
from .sheet import Sheet, printed, prompt_line, score_line, table_lines
from .views import Deal, Move, Said, View


def judge_opening(sheet: Sheet, opening: list[Said]) -> None:
    if sheet.stage < EXTRA and (said := next((s for s in opening if s.text and s.seen), None)):
        shown = [each.text for each in opening if each.screen == said.screen and each.text]
        rule, message = "nothing-extra", f"The handout shows nothing like `{said.text.strip()}`."
        if sheet.stage == 7 and len(shown) == 1 and said.pause_after and mentions_a_tie(said.text):
            rule, message = "last-table", "A tie is reported, but its table was never shown."
        sheet.fail(rule, message, actual=shown)


def judge_layout(sheet: Sheet, deal: Deal, redealt: bool = False) -> None:
    """Where a tie is `redealt` too soon, the fault is the missing pause, and not the clear."""
    for view in deal:
        _judge_table(sheet, view)
        if sheet.stage >= 4:
            _judge_clearing(sheet, view, must_stay=not (redealt and view is deal[-1]))
        for move in view.moves:
            _judge_prompt(sheet, view, move)
        if sheet.stage in (5, 6):
            _judge_score_line(sheet, view)
        if sheet.stage < EXTRA:
            _judge_other_text(sheet, view, last=view is deal[-1])


def _is_laid_out(view: View) -> bool:
    return list(view.lines) == table_lines(view.player, view.dealer)


def _judge_table(sheet: Sheet, view: View) -> None:
    if sheet.stage < 7 and HIDDEN in view.player + view.dealer:
        sheet.fail("table-layout", "A card is face down, which belongs to part 7 alone.", view)
    elif _is_laid_out(view):
        sheet.passes.add("table-layout")
    elif all(len(card) <= 3 for card in view.player + view.dealer):
        message = "The table is not laid out as in the handout."
        sheet.fail("table-layout", message, view, table_lines(view.player, view.dealer), view.lines)


def _judge_clearing(sheet: Sheet, view: View, must_stay: bool) -> None:
    if not view.cleared:
        whole = sheet.sitting.game.screens[view.screen].visible
        shown = whole[: len(printed(view)) * 2 + 2]
        sheet.fail("clears-the-screen", "The last table is still on the screen.", view, None, shown)
    elif (
        must_stay
        and not view.seen
        and all(m.lines[0].screen != view.screen for m in view.moves[:1])
    ):
        message = "The screen is cleared after this table, so the user never sees it."
        sheet.fail("clears-the-screen", message, view)
    elif view is not sheet.views[0]:
        sheet.passes.add("clears-the-screen")


def _judge_prompt(sheet: Sheet, view: View, move: Move) -> None:
    first = move.lines[0]
    if sheet.stage == EXTRA and move.who != DEALER:
        return  # the extra credit's questions are the student's own
    if not (move.typed or first.seen) or (
        move.typed and not first.asked and view is sheet.views[-1]
    ):
        return
    who = move.who or PLAYER
    if move.typed:
        right = len(move.lines) == 1 and first.asked == prompt_line(who)
    else:
        texts = [said.text for said in move.lines if said.seen]
        right = texts in (
            [prompt_line(who, move.choice or "").rstrip()],
            [prompt_line(who).rstrip()],
        )
    if right:
        sheet.passes.add("prompt-wording")
        return
    message = f"The prompt should read `{prompt_line(who)}`, with the answer on the same line."
    if move.typed and len(move.lines) == 1 and not first.asked:
        message = "The program waits for an answer, but no prompt has reached the screen."
    expected = sheet.replacing(view, first.text, prompt_line(who, move.choice or ""))
    for said in move.lines[1:]:
        if said.text in expected[len(view.lines) + 1 :]:
            expected.pop(len(expected) - 1 - expected[::-1].index(said.text))
    sheet.fail("prompt-wording", message, view, expected)


def _judge_score_line(sheet: Sheet, view: View) -> None:
    player, dealer = view.scores
    if player is None or dealer is None:
        if is_known(view.player + view.dealer) and (view.moves or not _cut_off(sheet, view)):
            line = score_line(best_score(view.player), best_score(view.dealer))
            shown = printed(view)
            expected = [*view.lines, line, *shown[len(view.lines) :]]
            sheet.fail("best-score", "This table has no score line.", view, expected)
        return
    line = score_line(player, dealer)
    if view.below and view.below[0].text == line:
        sheet.passes.add("score-line")
    elif _is_laid_out(view) or all(said.text != line for said in view.below):
        actual = [*(said.text for said in view.above if said.text), *printed(view)]
        message = "The score line comes straight under the table, worded as in the handout."
        sheet.fail("score-line", message, view, [*view.lines, line], actual[: len(view.lines) + 2])


def _cut_off(sheet: Sheet, view: View) -> bool:
    return view is sheet.views[-1] and sheet.sitting.died


def _judge_other_text(sheet: Sheet, view: View, last: bool) -> None:
    closing = last and sheet.stage == 7 and not view.moves  # the result's or the tie's own words
    unexplained = [
        said
        for said in (*view.above, *view.rest)
        if (said.seen or not last)
        and (said.text if said.asked is None else said.asked.strip())
        and (sheet.stage < 5 or read_scores(said.text) == (None, None))
        and not (sheet.stage == 7 and read_result(said.text))
        and (re.search(r"\w", said.text) or _is_laid_out(view))  # or else it is the table's frame
    ]
    if closing and not any(read_result(said.text) for said in view.rest):
        unexplained = [said for said in unexplained if said.exchange or said in view.above]
    if unexplained:
        said = unexplained[0]
        actual = [*(each.text for each in view.above if each.text), *printed(view)]
        expected = [line for line in actual if line != said.text]
        if said.screen != view.screen:
            expected, actual = [], [said.text]
        message = f"The handout shows nothing like `{said.text.strip()}`."
        message += "" if said.seen else " It flashes up just before the screen is cleared."
        sheet.fail("nothing-extra", message, view, expected, actual)
    elif "" in (shown := printed(view))[len(view.lines) :] and view.moves:
        start = len(view.lines)
        texts = [said.text for said in view.below]
        if "" in texts[: view.below.index(view.moves[0].lines[0])]:
            expected = [*shown[:start], *filter(None, shown[start:])]
            sheet.fail("nothing-extra", "The handout has no blank line here.", view, expected)
    else:
        sheet.passes.add("nothing-extra")
        sheet.free_form |= "" in shown


def judge_blank_lines(sheet: Sheet) -> None:
    """Part 3 has one blank line between its tables."""
    for view, following in zip(sheet.views, sheet.views[1:], strict=False):
        between = [said.text for said in view.below]
        if following.cleared:
            message = "Part 3 leaves all four tables on the screen; it does not clear it."
            sheet.fail("nothing-extra", message, view)
        elif not any(between) and len(between) != 1:
            expected = [*view.lines, "", *following.lines]
            actual = [*view.lines, *between, *following.lines]
            message = "There should be exactly one blank line between two tables."
            sheet.fail("table-layout", message, view, expected, actual)
