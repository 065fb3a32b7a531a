"""Judging what is printed, column for column, apart from whether the play is right."""

from __future__ import annotations

import re

from .model import DEALER, EXTRA, HIDDEN, PLAYER, best_score, is_known
from .notes import Notes
from .reader import mentions_a_tie
from .views import Deal, Line, Move, View


def judge_opening(notes: Notes, opening: list[Line]) -> None:
    """What comes before the first table. The handout's opening question is taken out of it."""
    handout, above = notes.handout, notes.views[0].above if notes.views else []
    if question := handout.settings.opening_question:
        asked = next((line for line in (*opening, *above) if line.exchange), None)
        judge_question(notes, asked.printed if asked else None, question.prompt)
        for lines in (opening, above):
            lines[:] = [line for line in lines if line is not asked]
    line = next((line for line in opening if line.printed.strip() and line.seen), None)
    if line and handout.part < EXTRA:
        shown = [each.text for each in opening if each.screen == line.screen and each.text]
        rule, message = "nothing-extra", f"The handout shows nothing like `{line.printed.strip()}`."
        if handout.part == 7 and len(shown) == 1 and line.pause_after and mentions_a_tie(line.text):
            rule, message = "last-table", "A tie is reported, but its table was never shown."
        notes.fail(rule, message, actual=shown, screen=line.screen)


def judge_question(notes: Notes, asked: str | None, due: str) -> None:
    if asked == due:
        notes.passes.add("opening-question")
    else:
        message = f"The program should start by asking `{due}`, with the answer on the same line."
        notes.fail("opening-question", message, screen=0)


def judge_layout(notes: Notes, deal: Deal, redealt: bool = False) -> None:
    """Where a tie is `redealt` too soon, the fault is the missing pause, and not the clear."""
    part, turn = notes.handout.part, 0
    for view in deal:
        laid_out = _judge_table(notes, view)
        if part >= 4:
            _judge_clearing(notes, view, must_stay=not (redealt and view is deal[-1]))
        for move in view.moves:
            _judge_prompt(notes, view, move, turn)
            turn += 1
        if part in (5, 6):
            _judge_score_line(notes, view, laid_out)
        if part < EXTRA:
            _judge_other_text(notes, view, view is deal[-1], laid_out)


def _judge_table(notes: Notes, view: View) -> bool:
    expected = notes.handout.table(view.player, view.dealer)
    if notes.handout.part < 7 and HIDDEN in view.player + view.dealer:
        notes.fail("table-layout", "A card is face down, which belongs to part 7 alone.", view)
    elif list(view.table) == expected:
        notes.passes.add("table-layout")
    elif all(card == HIDDEN or is_known((card,)) for card in view.player + view.dealer):
        message = "The table is not laid out as in the handout."
        notes.fail("table-layout", message, view, expected, view.table)
    return list(view.table) == expected


def _judge_clearing(notes: Notes, view: View, must_stay: bool) -> None:
    if not view.cleared:
        before = notes.views[notes.views.index(view) - 1]
        shown = [*before.table, *(line.text for line in (*before.below, *view.above)), *view.table]
        message = "The screen is not cleared between these two tables."
        notes.fail("clears-the-screen", message, view, None, shown)
    elif must_stay and not view.seen and all(m.lines[0].screen != view.screen for m in view.moves):
        message = "The screen is cleared after this table, so the user never sees it."
        notes.fail("clears-the-screen", message, view)
    elif "cls" in notes.game.commands and "clear" not in notes.game.commands:
        message = "The program clears with Windows' `cls`. The handout names `clear`."
        notes.fail("clears-the-screen", message, view)
    elif view is not notes.views[0]:
        notes.passes.add("clears-the-screen")


def _judge_prompt(notes: Notes, view: View, move: Move, turn: int) -> None:
    handout, last = notes.handout, move.lines[-1]
    if handout.part == EXTRA and move.typed:
        return  # the extra credit's questions are the student's own
    silent = move.typed and not move.lines[0].printed
    if not (move.typed or move.lines[0].seen) or (silent and view is notes.views[-1]):
        return
    by_turn = DEALER if (turn % 2 if handout.part < 6 else not move.typed) else PLAYER
    *above, asking = handout.prompt(move.who or by_turn, turn)
    answer = handout.key(move.choice) if move.choice else ""
    texts = [line.printed for line in move.lines if line.seen]
    endings = [asking] if move.typed else [(asking + answer).rstrip(), asking.rstrip()]
    if any(texts == [*above, ending] for ending in endings):
        notes.passes.add("prompt-wording")
        key = last.text[len(asking) :]
        if move.typed and key != answer:
            meant = "hit" if move.choice == "h" else "stand"
            message = f"The key to {meant} should be `{answer}`, not `{key}`."
            notes.fail("prompt-wording", message, view)
        return
    message = f"The prompt should read `{' ⏎ '.join([*above, asking])}`, with the answer after it."
    if silent:
        message = "The program waits for an answer, but no prompt has reached the screen."
    before = view.shown[: len(view.table) + view.below.index(move.lines[0])]
    shown = [*before, *(line.text for line in move.lines)]
    expected = [*before, *above, (asking + answer).rstrip()]
    notes.fail("prompt-wording", message, view, expected, shown)


def _judge_score_line(notes: Notes, view: View, laid_out: bool) -> None:
    player, dealer = view.scores
    if player is None or dealer is None:
        cut_off = view is notes.views[-1] and notes.game.ending.cut_short and not view.moves
        if is_known(view.player + view.dealer) and not cut_off:
            line = notes.handout.score_line(best_score(view.player), best_score(view.dealer))
            expected = [*view.table, line, *view.shown[len(view.table) :]]
            notes.fail("best-score", "This table has no line with both scores.", view, expected)
        return
    line = notes.handout.score_line(player, dealer)
    if view.below and view.below[0].text == line:
        notes.passes.add("score-line")
    elif laid_out or all(each.text != line for each in view.below):
        actual = [*(each.text for each in view.above if each.text), *view.shown]
        message = "The score line comes straight under the table, worded as in the handout."
        notes.fail("score-line", message, view, [*view.table, line], actual[: len(view.table) + 2])


def _judge_other_text(notes: Notes, view: View, last: bool, laid_out: bool) -> None:
    part, reader = notes.handout.part, view.reader
    unexplained = [
        line
        for line in (*view.above, *view.rest)
        if (line.seen or not last)
        and line.printed.strip()
        and (part < 5 or reader.scores(line.printed) == (None, None))
        and not (part == 7 and reader.result(line.text))
        and (laid_out or re.search(r"\w", line.text))  # or else it is the table's frame
    ]
    if last and part == 7 and not view.moves and not view.announces_a_result:  # a tie's own words
        unexplained = [line for line in unexplained if line.exchange or line in view.above]
    # Before a prompt that waits for nothing, a blank line is the Enter of the last answer.
    waits = [move.lines[0] for move in view.moves[:1] if move.choice and len(view.moves) == 1]
    blank = any(not each.text for line in waits for each in view.below[: view.below.index(line)])
    if unexplained:
        line = unexplained[0]
        actual = [*(each.text for each in view.above if each.text), *view.shown]
        actual = actual if line.screen == view.screen else [line.text]
        message = f"The handout shows nothing like `{line.printed.strip()}`."
        message += "" if line.seen else " It flashes up just before the screen is cleared."
        extra = {each.text for each in unexplained}
        expected = [text for text in actual if text not in extra]
        notes.fail("nothing-extra", message, view, expected, actual, screen=line.screen)
    elif blank and "" in view.shown[len(view.table) :]:
        expected = [*view.table, *filter(None, view.shown[len(view.table) :])]
        notes.fail("nothing-extra", "The handout has no blank line here.", view, expected)
    else:
        notes.passes.add("nothing-extra")
        notes.free_form |= "" in view.shown


def judge_blank_lines(notes: Notes) -> None:
    """Part 3 has one blank line between its tables."""
    for view, following in zip(notes.views, notes.views[1:], strict=False):
        between = [line.text for line in (*view.below, *following.above)]
        if following.cleared:
            message = "Part 3 leaves all four tables on the screen; it does not clear it."
            notes.fail("nothing-extra", message, view)
        elif not any(between) and len(between) != 1:
            expected, actual = ([*view.table, *gap, *following.table] for gap in ([""], between))
            message = "There should be exactly one blank line between two tables."
            notes.fail("table-layout", message, view, expected, actual)
