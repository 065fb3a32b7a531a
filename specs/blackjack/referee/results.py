"""How a game of part 7 closes: with its result, or with a new game after a tie."""

from __future__ import annotations

import re

from .cards import (
    DEALER_WINS,
    EXTRA,
    HIDDEN,
    PLAYER_BUSTS,
    PLAYER_WINS,
    RESULTS,
    TIE,
    Position,
    Scoring,
    best_score,
    described,
    is_known,
    result_of,
)
from .lines import read_result
from .pauses import is_the_pause
from .sheet import Outcome, Sheet
from .views import Deal, Said, View, same_cards

_EXACT = re.compile(rf"(?:{'|'.join(RESULTS)})(?!\w|\s*[:=]\s*\d)")


def closing_lines(view: View) -> list[Said]:
    """What follows a last table, up to the question about another game."""
    lines = []
    for said in view.rest:
        lines.append(said)
        if said.exchange and said.exchange.kind == "again":
            break
    return [said for said in lines if said.text]


def announcements(view: View, stage: int) -> list[tuple[str, Said]]:
    """The results that follow a table. In the extra credit, money may be `won` and `lost` too."""
    lines = closing_lines(view)
    loose = [(result, said) for said in lines if (result := read_result(said.text))]
    if stage < EXTRA:
        return loose
    exact = [(found[0], said) for said in lines if (found := _EXACT.search(said.text))]
    first = exact[:1] + [pair for pair in exact[1:] if pair[1].text in RESULTS]
    return first or [pair for pair in loose if not re.search(r"\d", pair[1].text)][:1]


def judge_result(
    sheet: Sheet, outcome: Outcome, next_deal: Deal | None, scoring: Scoring, ended: bool
) -> bool:
    """Returns whether the deal was a tie."""
    position, view = outcome.position, outcome.views[-1]
    said = announcements(view, sheet.stage)
    if position is None or not outcome.finished:
        if said:  # the other fault hides whether it is right
            sheet.passes.add("right-result")
        # Where the dealer's first card is never shown, only the player's busts show the scoring.
        if said and said[0][0] == PLAYER_BUSTS and HIDDEN in view.dealer and is_known(view.player):
            if scoring(view.player) > 21:
                sheet.passes.add("best-score")
            elif all(fault.finding.rule == "first-card-revealed" for fault in sheet.faults):
                message = f"The player has {described(view.player)}, which is no bust."
                sheet.fail("right-result", message, view, cards=view.player)
        return not said and not outcome.withdrawn and not view.answered("again")
    due = result_of(scoring(position.player), scoring(position.dealer))
    if due == TIE:
        _judge_tie(sheet, position, outcome.views, next_deal, ended)
        return True
    cards = position.player + position.dealer
    held = (
        f"The player has {described(position.player)} and the dealer {described(position.dealer)}"
    )
    expected = [*view.lines, due]
    if not said and sheet.stage == EXTRA and _says_who_won(view, due):
        sheet.passes.add("right-result")
    elif not said and ended:
        message = f"{held}, but `{due}` does not follow the last table."
        sheet.fail("right-result", message, view, expected, cards=cards)
    elif said and [result for result, _ in said] != [due] and not _own_words(sheet, said, due):
        message = f"{held}, so the one message should be `{due}`."
        sheet.fail("right-result", message, view, expected, cards=cards)
    elif said:
        sheet.passes.update(("right-result", "best-score"))
        _judge_wording(sheet, view, said[0][1].text, due)
        if next_deal and sheet.stage < EXTRA:
            tied = any(o.position and o.position.result == TIE for o in sheet.outcomes)
            rule = "tie-starts-new-game" if tied else "last-table"
            sheet.fail(rule, "This game has a winner, but the program starts another.", view)
    return False


def _winner(result: str) -> str:
    return DEALER_WINS if result in (PLAYER_BUSTS, DEALER_WINS) else PLAYER_WINS


def _own_words(sheet: Sheet, said: list[tuple[str, Said]], due: str) -> bool:
    """Reworded, perhaps over two lines, but naming the right winner."""
    reworded = any(line.text not in RESULTS for _, line in said)
    exact_and_free = sheet.stage == EXTRA and any(_EXACT.search(line.text) for _, line in said)
    agree = all(_winner(result) == _winner(due) for result, _ in said)
    return reworded and agree and not exact_and_free


def _says_who_won(view: View, due: str) -> bool:
    results = (read_result(said.text) for said in closing_lines(view))
    return any(result and _winner(result) == _winner(due) for result in results)


def _judge_wording(sheet: Sheet, view: View, text: str, due: str) -> None:
    miscopied = text.strip().lower() == due.lower() and text.strip() != due
    if text == due or (sheet.stage == EXTRA and not miscopied):
        sheet.passes.add("result-wording")
    else:
        message = f"The message should read `{due}`, letter for letter."
        sheet.fail("result-wording", message, view, sheet.replacing(view, text, due))


def _judge_tie(
    sheet: Sheet, position: Position, deal: Deal, next_deal: Deal | None, ended: bool
) -> None:
    view, cards = deal[-1], position.player + position.dealer
    both = f"Both hands have {best_score(position.player)}"
    lines = closing_lines(view)
    if said := announcements(view, sheet.stage):
        rule = "right-result" if "bust" in said[0][0] else "tie-is-reported"
        message = f"{both}, which is a tie, but the program says `{said[0][1].text}`."
        sheet.fail(rule, message, view, cards=cards)
        return
    if not ended:
        return
    asks = view.answered("again", "quit")  # the extra credit may count a tie as a game
    pauses = [line.pause_after for line in lines if line.pause_after]
    if not lines:
        sheet.fail("tie-is-reported", f"{both}, but no tie is reported.", view, cards=cards)
    elif asks or is_the_pause(sum(pauses)) or is_the_pause(sum(pauses[:1])):
        sheet.passes.update(("tie-is-reported", "tie-pauses"))
    elif sheet.stage == EXTRA and ((not pauses and any(line.exchange for line in lines)) or pauses):
        sheet.passes.add("tie-is-reported")
    else:
        length = f"for {sum(pauses):g} seconds" if pauses else "with no pause to read it"
        sheet.fail("tie-pauses", f"The report of the tie is shown {length}.", view)
    if asks:
        return
    if next_deal is None:
        tied = sum(bool(o.position and o.position.result == TIE) for o in sheet.outcomes)
        again = " for the second time running" if tied > 1 else ""
        message = f"{both}{again}, but no new game starts."
        sheet.fail("tie-starts-new-game", message, view, cards=cards)
    elif _is_dealt_again(deal, next_deal):
        message = "The game after the tie deals the very same cards again."
        sheet.fail("tie-starts-new-game", message, next_deal[0])
    else:
        sheet.passes.add("tie-starts-new-game")


def _is_dealt_again(deal: Deal, next_deal: Deal) -> bool:
    """Four cards alike by chance are one tie in 6.5 million."""
    old, new = (each[0].player + each[-1].dealer[:2] for each in (deal, next_deal))
    return same_cards(old, new)
