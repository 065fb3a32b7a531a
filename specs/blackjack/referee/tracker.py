"""Following one deal of parts 4 to 7, turn by turn, with the model beside the screens.

After a fault the tracker takes its place from the next table and goes on judging. It holds back
only what that fault has put in doubt, which would be the same mistake again.
"""

from __future__ import annotations

from collections.abc import Sequence

from .model import DEALER, HIDDEN, PLAYER, Position, best_score, described, is_known
from .notes import Event, Notes, Outcome
from .views import Deal, Move, View, dealers_hand, same_cards

_THE = {PLAYER: "the player", DEALER: "the dealer"}
_DID = {"h": "hit", "s": "stood", "-": "had no turn"}


class Tracker:
    def __init__(self, notes: Notes, deal: Deal) -> None:
        self.notes, self.deal, self.handout = notes, deal, notes.handout
        self.part = notes.handout.part
        self.cards_are_sure = True  # the table shows what the hands hold
        self.turns_are_sure = True  # the turns so far were those of a game that should go on
        self.position = self._shown(deal[0], "")

    def follow(self, ended: bool) -> Outcome:
        """`ended` is false where the run stopped in this deal, by a crash or by the referee."""
        self._judge_opening()
        last = self.deal[-1]
        for view, following in zip(self.deal, [*self.deal[1:], None], strict=True):
            self._judge_scores(view)
            if view.answered("withdraw"):
                return Outcome(self.deal, self.position, False, False, withdrawn=True)
            moves = [] if self._judge_silent_waits(view) else view.moves
            before = self.position
            for move in moves or self._unspoken_move(view, following):
                self._judge_move(view, move, following, waited=ended or following is not None)
            if len(moves) > 1:
                message = "A second turn follows the first without a new table between them."
                self._fail_turns("table-before-each-prompt", message, view)
            elif moves:
                self.notes.passes.add("table-before-each-prompt")
            if following:
                self._judge_change(view, before, following)
        finished = not moves
        if ended:
            self._judge_end(last, finished)
        sure = self.cards_are_sure and is_known(self.position.player + self.position.dealer)
        return Outcome(self.deal, self.position, sure and self.turns_are_sure, finished and sure)

    def _shown(self, view: View, moves: str) -> Position:
        dealer, plan = dealers_hand(self.deal, view), self.notes.played.plan[self.notes.deal :]
        if HIDDEN in dealer and plan and plan[0].player[:2] == view.player[:2]:
            stacked = plan[0].dealer[:2]  # a card that is never shown is known all the same
            dealer = stacked + dealer[2:] if same_cards(dealer[:2], stacked) else dealer
        return Position(view.player, dealer, moves)

    def _fail_turns(
        self, rule: str, message: str, view: View, expected: Sequence[str] | None = None
    ) -> None:
        if self.cards_are_sure and self.turns_are_sure:
            cards = self.position.player + self.position.dealer
            self.notes.fail(rule, message, view, expected, cards=cards)
        self.turns_are_sure = False

    def _fail_cards(
        self, rule: str, message: str, view: View, expected: Sequence[str] | None = None
    ) -> None:
        self._fail_turns(rule, message, view, expected)
        self.cards_are_sure = False

    def _judge_opening(self) -> None:
        view = self.deal[0]
        if len(view.player) == len(view.dealer) == 2:
            self.notes.passes.add("two-cards-each")
            return
        later = self.notes.deal > 0 and "two-cards-each" in self.notes.passes
        rule = "play-again" if later else "two-cards-each"
        message = (
            f"The {'next' if later else 'first'} table shows {len(view.player)} cards for the "
            f"player and {len(view.dealer)} for the dealer. A game opens with two each."
        )
        self._fail_cards("tie-starts-new-game" if self.notes.after_tie else rule, message, view)

    def _judge_scores(self, view: View) -> None:
        hands = view.player, view.dealer
        if self.part not in (5, 6) or not is_known(view.player + view.dealer):
            return
        for who, hand, shown in zip((PLAYER, DEALER), hands, view.scores, strict=True):
            if shown == best_score(hand):
                self.notes.passes.add("best-score")
            elif shown is not None and self.cards_are_sure:
                message = (
                    f"{_THE[who].capitalize()} holds {' '.join(hand)}. "
                    f"Its best score is {best_score(hand)}, not {shown}."
                )
                right = self.handout.score_line(*map(best_score, hands))
                expected = [*view.table, right, *view.shown[len(view.table) + 1 :]]
                self.notes.fail("best-score", message, view, expected)

    def _judge_silent_waits(self, view: View) -> bool:
        """Returns whether what looked like a turn is only a wait that holds the window open."""
        typed = [line for line in view.below if line.exchange]
        # A program that reads a word skips an empty answer, and waits again with no fault.
        pairs = zip(typed, [None, *typed], strict=False)
        silent = [
            line
            for line, before in pairs
            if not line.printed.strip() and not (before and before.text == before.printed.rstrip())
        ]
        if silent and view is self.deal[-1] and self.handout.why_over(self.position):
            unasked = [each for each in silent if each.exchange and each.exchange.kind != "again"]
            if unasked and self.part <= 7:
                message = "The game is over, but the program waits for input with no prompt."
                self.notes.fail("ends-by-itself", message, view)
            return all(move.lines[0] in silent for move in view.moves)
        if view.moves and any(line in view.rest and line is not typed[0] for line in silent):
            message = "After the answer the program waits for more input, which is not due."
            self._fail_turns("waits-for-the-answer", message, view)
        return False

    def _unspoken_move(self, view: View, following: View | None) -> list[Move]:
        """The dealer's move, where there is a table for it but no words that could be read."""
        dealers = self.position.turn == DEALER and self.part >= 6
        if not following or not dealers or self.handout.why_over(self.position):
            return []
        unmoved = len(following.dealer) == len(view.dealer)
        if unmoved and following.moves and following.moves[0].who == DEALER:
            return []
        return [Move(DEALER, None, [])]

    def _judge_move(self, view: View, move: Move, following: View | None, waited: bool) -> None:
        position, passes = self.position, self.notes.passes
        on_the_deal = len(position.moves) < 2 and len(position.player + position.dealer) == 4
        rule = self.handout.why_over(position)
        if rule and not (rule == "ends-on-21-all" and on_the_deal):
            last_table = view.shown[: len(view.table) + (self.part >= 5)] if self.part < 7 else None
            self._fail_turns(rule, f"{self._reason(rule)}, but the game goes on.", view, last_table)
        alone = PLAYER if move.typed else DEALER if move.choice else position.turn
        who = move.who or (alone if self.part >= 6 else position.turn)
        if who != position.turn:
            message = f"It is {_THE[position.turn]}'s turn, but this one is {_THE[who]}'s."
            self._fail_turns("take-turns", message, view)
            self.position = position = position.after("-")
        elif position.moves:
            passes.add("take-turns")
        later = self._shown(following, position.moves).hand if following else ()
        card = later[len(position.hand) :][:1]
        choice = move.choice or ("h" if card else "s")
        if who == DEALER and self.part >= 6:
            self._judge_dealer(view, move, choice if following else move.choice, waited)
        elif move.typed:
            passes.add("waits-for-the-answer")
        elif waited:
            message = f"The program asks {_THE[who]}, but goes on without waiting for an answer."
            self._fail_turns("waits-for-the-answer", message, view)
        self.position = (
            position.after(choice, card[0] if card else HIDDEN) if following else position
        )

    def _reason(self, rule: str) -> str:
        player, dealer, _ = self.position
        if rule == "ends-on-bust":
            bust = is_known(player) and self.handout.scoring(player) > 21
            who, hand = ("player", player) if bust else ("dealer", dealer)
            return f"The {who} has bust with {described(hand)}"
        if rule == "ends-on-two-stands":
            first, second = (PLAYER, DEALER) if self.position.turn == PLAYER else (DEALER, PLAYER)
            return f"{_THE[first].capitalize()} stood and then {_THE[second]} stood"
        if rule == "ends-on-21-all":
            return f"The player has {described(player)} and the dealer {described(dealer)}"
        return "Both hands have had three turns"

    def _judge_dealer(self, view: View, move: Move, choice: str | None, waited: bool) -> None:
        hand, notes, settings = self.position.dealer, self.notes, self.handout.settings
        due = self.handout.dealers_move(hand) if is_known(hand) and self.cards_are_sure else None
        expected = None
        if due and move.lines and len(view.moves) == 1 and move.lines[0].screen == view.screen:
            *above, last = self.handout.prompt(DEALER, len(self.position.moves))
            before = view.shown[: len(view.table) + view.below.index(move.lines[0])]
            expected = [*before, *above, last + self.handout.key(due)]
        if choice and not move.typed and self.cards_are_sure:
            words = [line.text for line in view.below if line.text and not line.exchange]
            notes.events.append(Event(choice, words, bool(move.choice)))
        if move.typed:
            message = "The program asks the user to choose for the dealer."
            notes.fail("dealer-plays-alone", message, view, expected)
        elif move.choice:
            notes.passes.add("dealer-plays-alone")
        elif waited and choice and self.cards_are_sure and self.turns_are_sure:
            message = "The program prints nothing here that tells the dealer's hit from its stand."
            notes.fail("dealer-plays-alone", message, view, expected)
        rule = "dealer-hits-below-17" if due == "h" else "dealer-stands-on-17"
        if due and choice == due and not move.typed:
            notes.passes.update([rule, "best-score"] if self.part >= 7 else [rule])
        elif due and choice and not move.typed and (move.choice or self.turns_are_sure):
            limit = settings.dealer_stands_on
            should = f"hit below {limit}" if due == "h" else f"stand on {limit} or more"
            should = (
                "hit a soft 17" if due == "h" and self.handout.scoring(hand) >= limit else should
            )
            message = f"The dealer held {described(hand)} and {_DID[choice]}. It should {should}."
            notes.fail(rule, message, view, expected, cards=hand)
        if waited and settings.pause_seconds and (move.lines or self.turns_are_sure):
            self._judge_pause(view, move)

    def _judge_pause(self, view: View, move: Move) -> None:
        start = view.below.index(move.lines[-1]) if move.lines else 0
        after = [line for line in view.below[start:] if line.screen == view.below[start].screen]
        seconds = next((line.pause_after for line in after if line.pause_after), 0)
        early = any(line.pause_before for line in move.lines or view.below)
        due = f"{self.handout.settings.pause_seconds:g} s"
        if self.handout.is_the_pause(seconds) or (early and not move.lines):
            self.notes.passes.add("dealer-pauses")
        elif seconds:
            message = f"The pause after the dealer's turn lasts {seconds:g} s, not {due}."
            self.notes.fail("dealer-pauses", message, view)
        elif early:
            message = "The program pauses before the dealer's choice has reached the screen."
            self.notes.fail("dealer-pauses", message, view)
        elif not move.typed:
            message = f"The program does not pause for {due} after the dealer's turn."
            self.notes.fail("dealer-pauses", message, view)

    def _judge_change(self, view: View, before: Position, following: View) -> None:
        due, new = self.position, self._shown(following, self.position.moves)
        moves = list(enumerate(due.moves))[len(before.moves) :]
        if (len(new.player), len(new.dealer)) != (len(due.player), len(due.dealer)):
            did = (f"{_THE[DEALER if n % 2 else PLAYER]} {_DID[m]}" for n, m in moves if m != "-")
            message = (
                f"After {' and '.join(did) or 'no turn was shown'}, the player should hold "
                f"{len(due.player)} cards and the dealer {len(due.dealer)}. "
                f"The table shows {len(new.player)} and {len(new.dealer)}."
            )
            self._fail_cards("hit-or-stand", message, following)
            # The dealer may only have had a turn that was not shown.
            self.cards_are_sure = new.player == due.player and same_cards(due.dealer, new.dealer)
        elif not (same_cards(before.player, new.player) and same_cards(before.dealer, new.dealer)):
            dealer = view.dealer + following.dealer[len(view.dealer) :]
            message = "A card that was already in a hand has changed."
            expected = self.handout.table(due.player, dealer)
            self._fail_cards("hands-keep-their-cards", message, following, expected)
        elif any(move == "h" for _, move in moves):
            self.notes.passes.add("hands-keep-their-cards")
            if any(move.typed and move.choice == "h" for move in view.moves):
                self.notes.passes.add("hit-or-stand")
        self.position = new

    def _judge_end(self, last: View, finished: bool) -> None:
        player, dealer, moves = self.position
        rule, turns = self.handout.why_over(self.position), len(moves) + (not finished)
        if self.part <= 5 and turns < 6:
            message = f"The game has only {turns} of its six turns: three each."
            self._fail_turns("three-rounds", message, last)
        elif not finished:
            message = "After this turn the game stops, without showing the table again."
            self._fail_turns("three-rounds" if self.part <= 5 else "last-table", message, last)
        elif rule:
            self.notes.passes.update((rule, "last-table", "plays-until-the-end"))
        elif is_known(player + dealer):
            history = ", ".join("hit" if move == "h" else "stand" for move in moves)
            message = (
                f"The game stops with the player on {described(player)} and the dealer on "
                f"{described(dealer)}, though nobody has bust and the last two turns were not "
                f"both stands (the turns were: {history or 'none'})."
            )
            self._fail_turns("plays-until-the-end", message, last)
        if self.notes.exited or last.answered("again", "quit"):
            self.notes.passes.add("ends-by-itself")
