"""Following one deal of parts 4 to 7, turn by turn.

After the first fault in the play, the referee carries on from what the table shows. It still gives
credit for what works, but finds no more faults in that deal: they would be the same mistake again.
"""

from __future__ import annotations

from collections.abc import Sequence

from grader.api import End

from .cards import DEALER, PLAYER, Position, Scoring, best_score, described, is_known
from .pauses import judge_dealers_pause
from .sheet import Outcome, Sheet, printed, prompt_line, score_line, table_lines
from .views import Deal, Move, View, name_of, same_cards, with_hidden_card


class Turns:
    def __init__(self, sheet: Sheet, deal: Deal, scoring: Scoring) -> None:
        self.sheet, self.deal, self.scoring = sheet, deal, scoring
        self.stage = sheet.stage
        self.astray = False
        self.position = self._shown(deal[0], "")

    def follow(self, ended: bool) -> Outcome:
        """`ended` is false where the run stopped in this deal, by a crash or by the referee."""
        self._judge_opening()
        for view, following in zip(self.deal, [*self.deal[1:], None], strict=True):
            self._judge_scores(view)
            if view.answered("withdraw"):
                return Outcome(self.deal, None, finished=False, withdrawn=True)
            self._judge_silent_waits(view)
            move = view.moves[0] if view.moves else self._unspoken_move(view, following)
            if move:
                self._judge_move(view, move, waited=ended or following is not None)
            if following:
                self._judge_change(view, move, following)
        last = self.deal[-1]
        finished = not last.moves or self._only_holds_window(last)
        if ended:
            self._judge_end(last, finished)
        finished = finished and self._why_over() is not None
        known = is_known(self.position.player + self.position.dealer)
        return Outcome(self.deal, self.position if known and not self.astray else None, finished)

    def _shown(self, view: View, moves: str) -> Position:
        return Position(view.player, with_hidden_card(self.deal, view.dealer), moves)

    def _fault(
        self, rule: str, message: str, view: View, expected: Sequence[str] | None = None
    ) -> None:
        if not self.astray:
            cards = self.position.player + self.position.dealer
            self.sheet.fail(rule, message, view, expected, cards=cards)
        self.astray = True

    def _judge_opening(self) -> None:
        view = self.deal[0]
        if len(view.player) == len(view.dealer) == 2:
            self.sheet.passes.add("two-cards-each")
            return
        later = view is not self.sheet.views[0] and "two-cards-each" in self.sheet.passes
        rule = "play-again" if later else "two-cards-each"
        rule = "tie-starts-new-game" if self.sheet.after_tie else rule
        message = (
            f"{'The next' if later else 'The'} game opens with {len(view.player)} cards for the "
            f"player and {len(view.dealer)} for the dealer. Each should have two."
        )
        self._fault(rule, message, view)

    def _judge_scores(self, view: View) -> None:
        if self.stage not in (5, 6):
            return
        hands = view.player, view.dealer
        for who, hand, shown in zip((PLAYER, DEALER), hands, view.scores, strict=True):
            if shown is None or not is_known(hand):
                continue
            if shown == best_score(hand):
                self.sheet.passes.add("best-score")
            elif not self.astray and is_known(hands[0] + hands[1]):
                line = score_line(*map(best_score, hands))
                message = (
                    f"{name_of(who).capitalize()} holds {' '.join(hand)}. "
                    f"Its best score is {best_score(hand)}, not {shown}."
                )
                expected = [*view.lines, line, *printed(view)[len(view.lines) + 1 :]]
                self.sheet.fail("best-score", message, view, expected)

    def _scores(self) -> tuple[int, int] | None:
        if not is_known(self.position.player + self.position.dealer):
            return None
        return self.scoring(self.position.player), self.scoring(self.position.dealer)

    def _why_over(self) -> str | None:
        """The rule by which the game is over now, if one is known to apply."""
        moves, player = self.position.moves, self.position.player
        if self.stage <= 5:
            return "three-rounds" if len(moves) >= 6 else None
        scores = self._scores() or (self.scoring(player) if is_known(player) else 0, 0)
        if max(scores) > 21:
            return "ends-on-bust"
        if moves.endswith("ss"):
            return "ends-on-two-stands"
        return "ends-on-21-all" if scores == (21, 21) else None

    def _only_holds_window(self, view: View) -> bool:
        silent = all(move.typed and not (move.lines[0].asked or "").strip() for move in view.moves)
        return silent and self._why_over() is not None

    def _judge_silent_waits(self, view: View) -> None:
        waits = [s for s in view.rest if s.exchange and not s.exchange.question]
        if view is self.deal[-1] and self._why_over():
            waits += [s for s in view.rest if s.exchange and not (s.asked or "").strip()]
            held = view.moves and self._only_holds_window(view)
            if self.stage <= 7 and (
                held or any(s.exchange.kind == "other" for s in waits if s.exchange)
            ):
                message = "The game is over, but the program waits for input, and does not say so."
                self.sheet.fail("ends-by-itself", message, view)
        elif waits and view.moves:
            message = "After the answer the program waits for more input, which is not due."
            self._fault("waits-for-the-answer", message, view)

    def _unspoken_move(self, view: View, following: View | None) -> Move | None:
        """The dealer's move, where there is a table for it but no prompt."""
        if not following or self.position.turn != DEALER or self._why_over() or self.stage < 6:
            return None
        if following.moves and following.moves[0].who == DEALER:
            return None
        return Move(DEALER, None, [])

    def _judge_move(self, view: View, move: Move, waited: bool) -> None:
        turn, passes = self.position.turn, self.sheet.passes
        if self._only_holds_window(view) and view is self.deal[-1]:
            return
        opening = (
            len(self.position.moves) < 2 and len(self.position.player + self.position.dealer) == 4
        )
        if (rule := self._why_over()) and not (rule == "ends-on-21-all" and opening):
            self._fault(
                rule, f"{self._reason(rule)}, but the game goes on.", view, self._last_table(view)
            )
        who = move.who or (PLAYER if move.typed and self.stage >= 6 else turn)
        if who != turn:
            message = f"It is {name_of(turn)}'s turn, but {name_of(who)} is asked."
            expected = self.sheet.replacing(view, move.lines[0].text, prompt_line(turn))
            self._fault("take-turns", message, view, expected)
            self.position = Position(
                self.position.player, self.position.dealer, self.position.moves + "-"
            )
        elif self.position.moves:
            passes.add("take-turns")
        if self.position.turn == DEALER and self.stage >= 6:
            self._judge_dealer(view, move, waited)
        elif move.typed:
            passes.add("waits-for-the-answer")
        elif waited:
            message = (
                f"The program asks {name_of(turn)}, but goes on without waiting for an answer."
            )
            self._fault("waits-for-the-answer", message, view)
        if len(view.moves) == 1:
            passes.add("table-before-each-prompt")
        elif view.moves:
            message = "A second prompt follows the first without a new table between them."
            self._fault("table-before-each-prompt", message, view)

    def _reason(self, rule: str) -> str:
        if rule == "ends-on-bust":
            player = self.scoring(self.position.player) > 21
            who, hand = (PLAYER, self.position.player) if player else (DEALER, self.position.dealer)
            return f"{name_of(who).capitalize()} has bust with {described(hand)}"
        if rule == "ends-on-two-stands":
            first, second = (PLAYER, DEALER) if self.position.turn == PLAYER else (DEALER, PLAYER)
            return f"{name_of(first).capitalize()} stood and then {name_of(second)} stood"
        return "Both hands have had three turns" if rule == "three-rounds" else "Both hands are 21"

    def _last_table(self, view: View) -> list[str] | None:
        if self.stage >= 7:
            return None
        return printed(view)[: len(view.lines) + (self.stage >= 5)]

    def _judge_dealer(self, view: View, move: Move, waited: bool) -> None:
        dealer, sheet = self.position.dealer, self.sheet
        due = ("h" if self.scoring(dealer) < 17 else "s") if is_known(dealer) else None
        line = move.lines[0].text if move.lines else ""
        expected = sheet.replacing(view, line, prompt_line(DEALER, due)) if due and line else None
        if move.typed or move.choice is None:
            wrong = (
                "asks the user to choose for the dealer"
                if move.typed
                else "prints no choice for the dealer"
            )
            if waited and not self.astray:
                sheet.fail("dealer-plays-alone", f"The program {wrong}.", view, expected)
            return
        sheet.passes.add("dealer-plays-alone")
        rule = "dealer-hits-below-17" if due == "h" else "dealer-stands-on-17"
        if move.choice == due:
            sheet.passes.update([rule, "best-score"] if self.stage >= 7 else [rule])
        elif due:
            did, should = (
                ("stood", "hit below 17") if due == "h" else ("hit", "stand on 17 or more")
            )
            message = f"The dealer held {described(dealer)} and {did}. It should {should}."
            if not self.astray:
                sheet.fail(rule, message, view, expected, cards=dealer)
        if waited:
            judge_dealers_pause(sheet, view, move)

    def _judge_change(self, view: View, move: Move | None, following: View) -> None:
        old = self.position
        new = self._shown(following, old.moves)
        gained = len(new.player) - len(old.player), len(new.dealer) - len(old.dealer)
        mover = int(old.turn == DEALER)
        choice = (move.choice or ("h" if gained[mover] else "s")) if move else None
        due = (int(choice == "h"), 0)[:: -1 if mover else 1]
        kept = same_cards(old.player, new.player) and same_cards(old.dealer, new.dealer)
        if gained != due:
            did = (
                f"{name_of(old.turn)} {'hit' if choice == 'h' else 'stood'}"
                if move
                else "nobody moved"
            )
            message = (
                f"After {did}, the player should hold {len(old.player) + due[0]} cards and the "
                f"dealer {len(old.dealer) + due[1]}. The table shows {len(new.player)} and "
                f"{len(new.dealer)}."
            )
            self._fault("hit-or-stand", message, following)
        elif not kept:
            player = old.player + new.player[len(old.player) :]
            dealer = view.dealer + following.dealer[len(view.dealer) :]
            message = "A card that was already in a hand has changed."
            self._fault("hands-keep-their-cards", message, following, table_lines(player, dealer))
        elif choice == "h" and move:
            self.sheet.passes.add("hands-keep-their-cards")
            if move.typed:
                self.sheet.passes.add("hit-or-stand")
        later = "".join(each.choice or "s" for each in view.moves[1:])
        self.position = Position(new.player, new.dealer, old.moves + (choice or "") + later)

    def _judge_end(self, last: View, finished: bool) -> None:
        rule, moves = self._why_over(), len(self.position.moves)
        if self.stage <= 5 and moves + (not finished) < 6:
            message = f"The game has only {moves + (not finished)} of its six turns: three each."
            self._fault("three-rounds", message, last)
        elif not finished:
            message = "After this turn the game stops, without showing the table again."
            self._fault("three-rounds" if self.stage <= 5 else "last-table", message, last)
        elif rule:
            self.sheet.passes.update((rule, "last-table", "plays-until-the-end"))
            if self.sheet.sitting.game.ending.how is End.EXITED:
                self.sheet.passes.add("ends-by-itself")
        elif self._scores():
            history = ", ".join("hit" if move == "h" else "stand" for move in self.position.moves)
            message = (
                f"The game stops with the player on {described(self.position.player)} and the "
                f"dealer on {described(self.position.dealer)}, though nobody has bust and the last "
                f"two turns were not both stands (the turns were: {history or 'none'})."
            )
            self._fault("plays-until-the-end", message, last)
