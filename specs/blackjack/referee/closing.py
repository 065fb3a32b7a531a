"""What part 7 adds to a deal: the hidden card, and a result or a new game after a tie."""

from __future__ import annotations

import re

from .model import (
    DEALER_WINS,
    EXTRA,
    HIDDEN,
    PLAYER,
    PLAYER_WINS,
    TIE,
    WINNER,
    best_score,
    described,
    is_known,
    result_of,
)
from .notes import Event, Notes, Outcome
from .reader import wording_of
from .views import Deal, Line, View, dealers_hand, same_cards


def judge_hiding(notes: Notes, outcome: Outcome) -> None:
    deal = outcome.views
    for view in deal:
        dealer = dealers_hand(deal, view)
        _judge_no_scores(notes, view, dealer)
        closes = view is deal[-1] and (outcome.finished or not view.moves)
        if view.answered("stay", "withdraw") or (view.moves and not closes):
            if view.dealer[:1] == (HIDDEN,) and HIDDEN not in view.player + view.dealer[1:]:
                notes.passes.add("first-card-hidden")
            elif outcome.sound or view is deal[0]:  # or else the game should be over already
                player = (deal[-1] if HIDDEN in view.player else view).player[: len(view.player)]
                expected = notes.handout.table(player, (HIDDEN, *dealer[1:]))
                message = "While the game lasts, the dealer's first card, and no other, is `**`."
                if list(view.table) == notes.handout.table(view.player, view.dealer):
                    notes.fail("first-card-hidden", message, view, expected, view.table)
                else:  # side by side, the layout would be the first thing to differ
                    notes.fail("first-card-hidden", message, view)
        elif closes and HIDDEN not in view.dealer + view.player:
            notes.passes.add("first-card-revealed")
        elif closes and (view.announces_a_result or notes.handout.why_over(outcome.last)):
            message = "The game is over, but the last table still has a card face down."
            notes.fail("first-card-revealed", message, view)
        if view.answered("withdraw"):
            return


def _judge_no_scores(notes: Notes, view: View, dealer: tuple[str, ...]) -> None:
    """Other numbers are no scores, and the extra credit is free to print any."""
    true = [best_score(hand) if is_known(hand) else 0 for hand in (view.player, dealer)]
    right = [shown == score for shown, score in zip(view.scores, true, strict=True)]
    if all(right) or (notes.handout.part < EXTRA and (any(right) or None not in view.scores)):
        notes.fail("no-scores", "From part 7 on, the scores are never printed.", view)
    else:
        notes.passes.add("no-scores")


def closing_lines(view: View) -> list[Line]:
    """What follows a last table, up to the question about another game."""
    lines = []
    for line in view.rest:
        lines.append(line)
        if line.exchange and line.exchange.kind == "again":
            break
    return [line for line in lines if line.text]


def announcements(view: View, part: int) -> list[tuple[str, Line]]:
    """The results that follow a table. In the extra credit, money may be `won` and `lost` too."""
    reader, lines = view.reader, closing_lines(view)
    loose = [(result, line) for line in lines if (result := reader.result(line.text))]
    if part < EXTRA:
        return loose
    by_text = {text: name for name, text in reader.settings.messages.items()}
    pattern = rf"(?:{'|'.join(map(re.escape, sorted(by_text, key=len)[::-1]))})(?!\w|\s*[:=]\s*\d)"
    exact = [
        (by_text[found[0]], line) for line in lines if (found := re.search(pattern, line.text))
    ]
    first = exact[:1] + [pair for pair in exact[1:] if pair[1].text in by_text]
    return first or [pair for pair in loose if not re.search(r"\d", pair[1].text)][:1]


def judge_result(notes: Notes, outcome: Outcome, next_deal: Deal | None, ended: bool) -> bool:
    """Returns whether the deal was a tie."""
    view, handout, (player, dealer, _) = outcome.views[-1], notes.handout, outcome.last
    said, messages = announcements(view, handout.part), handout.settings.messages
    if not outcome.finished or min(map(handout.scoring, (player, dealer))) > 21:
        if said:  # another fault hides whether it is right
            notes.passes.add("right-result")
            _judge_wording(notes, view, said[0][1].text, messages[said[0][0]])
        return not said and not outcome.withdrawn and not view.answered("again")
    due = result_of(handout.scoring(player), handout.scoring(dealer))
    if due == TIE:
        if outcome.sound or handout.why_over(outcome.last):
            _judge_tie(notes, outcome, next_deal, ended)
        return True
    won = PLAYER_WINS if WINNER[due] == PLAYER else DEALER_WINS
    notes.events.append(Event(won, [line.printed for line in closing_lines(view)], bool(said)))
    held = f"The player has {described(player)} and the dealer {described(dealer)}"
    expected, cards = [*view.table, messages[due]], player + dealer
    own = [line.text for _, line in said if not view.reader.handouts_result(line.text)]
    results = [result for result, _ in said]
    if handout.part == EXTRA:
        own = [text for text in own if not any(each in text for each in messages.values())]
        loose = (view.reader.result(line.text) for line in closing_lines(view))
        if not said and any(result and WINNER[result] == WINNER[due] for result in loose):
            notes.passes.update(("right-result", "result-wording"))
            return False
    if results == [due] or (own and {WINNER[result] for result in results} == {WINNER[due]}):
        notes.passes.update(("right-result", "best-score"))
        notes.true_words.update(map(wording_of, own))
        _judge_wording(notes, view, said[0][1].text, messages[due])
        if next_deal and handout.part < EXTRA and not view.intents and outcome.sound:
            tied = any(each.sound and each.last.result == TIE for each in notes.outcomes)
            message = "This game has a winner, but the program starts another."
            notes.fail("tie-starts-new-game" if tied else "last-table", message, view)
    elif said and (outcome.sound or handout.why_over(outcome.last)):
        message = f"{held}, so the one message should be `{messages[due]}`."
        words = wording_of(own[0]) if len(own) == len(said) else ""
        notes.fail("right-result", message, view, expected, cards=cards, words=words)
    elif ended and not said and (outcome.sound or notes.exited):
        message = f"{held}, but `{messages[due]}` does not follow the last table."
        notes.fail("right-result", message, view, expected, cards=cards)
    return False


def _judge_wording(notes: Notes, view: View, text: str, due: str) -> None:
    miscopied = text.strip().lower() == due.lower() and text.strip() != due
    if text == due or (notes.handout.part == EXTRA and not miscopied):
        notes.passes.add("result-wording")
    else:
        message = f"The message should read `{due}`, letter for letter."
        expected = [due if line == text else line for line in view.shown]
        notes.fail("result-wording", message, view, expected)


def _judge_tie(notes: Notes, outcome: Outcome, next_deal: Deal | None, ended: bool) -> None:
    view, handout, (player, dealer, _) = outcome.views[-1], notes.handout, outcome.last
    both, cards = f"Both hands have {best_score(player)}", player + dealer
    lines = [line for line in closing_lines(view) if None in view.reader.scores(line.text)]
    if said := announcements(view, handout.part):
        result, text = said[0][0], said[0][1].text
        message = f"{both}, which is a tie, but the program says `{text.strip()}`."
        words = "" if view.reader.handouts_result(text) else wording_of(text)
        rule = "right-result" if "bust" in result else "tie-is-reported"
        notes.fail(rule, message, view, cards=cards, words=words)
        return
    if not ended:
        return
    asks = view.answered("again", "quit")  # the extra credit may count a tie as a game
    pauses = [line.pause_after for line in closing_lines(view) if line.pause_after]
    notes.events.append(Event(TIE, [line.printed for line in lines], handout.part == EXTRA))
    if all(view.reader.meanings.get(wording_of(line.printed)) == "nothing" for line in lines):
        notes.fail("tie-is-reported", f"{both}, but no tie is reported.", view, cards=cards)
    elif (
        any(map(handout.is_the_pause, (sum(pauses), sum(pauses[:1]))))
        or not handout.settings.pause_seconds
        or (handout.part == EXTRA and (pauses or view.intents))
        or asks
    ):
        notes.passes.update(("tie-is-reported", "tie-pauses"))
    else:
        notes.passes.add("tie-is-reported")
        length = f"A pause of {sum(pauses):g} s" if pauses else "No pause"
        due = f"{handout.settings.pause_seconds:g} s"
        notes.fail("tie-pauses", f"{length} follows the report of the tie; {due} is due.", view)
    if next_deal is None and not asks:
        again = " for the second time running" if notes.after_tie else ""
        message = f"{both}{again}, but no new game starts."
        notes.fail("tie-starts-new-game", message, view, cards=cards)
    elif next_deal and notes.game.randomness.draws and _is_dealt_again(outcome.views, next_deal):
        message = "The game after the tie deals the very same cards again."
        notes.fail("tie-starts-new-game", message, next_deal[0])
    elif next_deal or handout.part == EXTRA:
        notes.passes.add("tie-starts-new-game")


def _is_dealt_again(deal: Deal, next_deal: Deal) -> bool:
    """Four cards alike by chance are one tie in 6.5 million."""
    old, new = (each[0].player + each[-1].dealer[:2] for each in (deal, next_deal))
    return same_cards(old, new)
