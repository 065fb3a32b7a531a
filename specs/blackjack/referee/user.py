"""The user at the keyboard: answering whatever is asked, and noting what each answer meant."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from grader.api import Prompt, Step, keys_by_likelihood, read_prompt

from . import questions
from .model import DEALER, EXTRA, HIDDEN, Handout, best_score, is_known
from .reader import Reader, Table, who_in

Kind = Literal["move", "offer", "again", "other"]
Intent = Literal["h", "s", "stay", "withdraw", "again", "quit", "other"]

# From the number of the deal, the choices made in it so far and the table: `h`, `s`, or `w` to
# withdraw if that is offered.
Strategy = Callable[[int, int, Table], str]

_MOST_ANSWERS_A_DEAL = 24
_MOST_REPEATS = 3
_SPARE_DEALS = 3  # ties may add these


def following(plan: Sequence[str]) -> Strategy:
    """Make these choices in each deal, and stand when they run out."""
    return lambda deal, made, _: "".join(plan[deal : deal + 1])[made : made + 1] or "s"


def hitting_below(limit: int) -> Strategy:
    return lambda _, __, t: "h" if is_known(t.player) and best_score(t.player) < limit else "s"


def always_hit(deal: int, made: int, table: Table) -> str:
    return "h"


class Exchange(NamedTuple):
    kind: Kind
    intent: Intent
    question: Prompt  # all that was printed since the last table, answer or dealer's choice
    deal: int
    choices: int  # hits and stands typed before it, in this deal


@dataclass
class Dialogue:
    """What has been learned of a program's questions."""

    keys: dict[str, str]  # by intent; guessed where missing
    opening: Sequence[Step] = ()
    is_open: bool = False  # until the opening is learned, an unknown question there ends the game
    knows_the_turn: bool = False
    offers: set[Hashable] = field(default_factory=set)  # questions that come before the first turn
    unlisted_withdrawal: bool = False  # its key is named in a banner, and not in the prompt


@dataclass
class User:
    handout: Handout
    reader: Reader
    dialogue: Dialogue
    strategy: Strategy
    games: int  # to take in all, where another is offered
    seed: int = 0  # added to a seed that is typed
    exchanges: list[Exchange] = field(default_factory=list)
    table: Table | None = None
    state: Literal["between", "playing", "over"] = "between"
    redealt: bool = False
    deal: int = -1
    choices: int = 0
    answers: int = 0  # of any kind, in this deal
    finished: int = 0
    repeats: int = 0

    def answer(self, fresh: tuple[str, ...]) -> str | None:
        """What to type, or None to walk away."""
        tables = self.reader.tables(fresh)
        for table in tables:
            self._see(table)
        below = (tables[-1].rest, *fresh[tables[-1].end :]) if tables else fresh
        lines = tuple(line for line in below if line and None in self.reader.scores(line))
        last = self.exchanges[-1].question.lines if self.exchanges else None
        unmoved = last is not None and not tables and (not lines or lines[-1:] == last[-1:])
        self.repeats = self.repeats + 1 if unmoved else 0
        self.answers += 1
        if self.repeats > _MOST_REPEATS or self.answers > _MOST_ANSWERS_A_DEAL:
            return None
        if self.deal >= 2 * self.games + _SPARE_DEALS or (self.finished >= self.games and tables):
            return None
        if not (self.table or self.dialogue.is_open or self.answers <= len(self.dialogue.opening)):
            return None
        told = [n for n, turn in enumerate(map(self.reader.turn, lines)) if turn and turn.choice]
        question = read_prompt(lines[max(told, default=-1) + 1 :])
        kind = self._kind(question, bool(tables), bool(told))
        intent, key = self._decide(kind, question)
        self.exchanges.append(Exchange(kind, intent, question, self.deal, self.choices))
        if intent in ("h", "s"):
            self.choices += not self._is_for_the_dealer(question)
        elif intent == "withdraw":
            self.state = "over"
        elif kind == "again":
            self.state, self.finished = "between", self.finished + (not self._is_a_tie_to_replay())
        return key

    def _see(self, new: Table) -> None:
        old, self.table = self.table, new
        turned_down = old and HIDDEN in new.dealer and HIDDEN not in old.dealer
        other_cards = old and len(new.player) == 2 and new.player != old.player[:2]
        if self.state == "between" or other_cards or (turned_down and self.state == "over"):
            self.redealt = self.state != "between"
            self.deal, self.choices, self.answers, self.state = self.deal + 1, 0, 0, "playing"
        elif old and HIDDEN in old.dealer and HIDDEN not in new.dealer:
            self.state = "over"

    def _kind(self, question: Prompt, new_table: bool, dealer_moved: bool) -> Kind:
        if self.state == "between" or self.table is None:
            return "other"
        asked = any(map(self.reader.turn, question.lines))
        if questions.offers_a_turn(question) or (asked and self.reader.turn(question.lines[-1])):
            return "move"
        if not asked and any(map(self.reader.result, question.lines)):
            self.state = "over"
        if question.wants == "enter" or not (question.lines or new_table):
            return "other"
        if self._shows_the_end(question, self.table):
            self.state = "over"
        if self.state == "over":
            return "again" if self._may_offer_another_game(question) else "other"
        if asked:
            return "move"
        if questions.mentions_withdrawing(question.lines):
            return "offer"
        if dealer_moved or question.wants in ("name", "number"):
            return "other"
        if (question.name, question.options) in self.dialogue.offers:
            return "offer"
        # Once the turn's keys are known, a question that offers others is about something else.
        offered = {key.lower() for key in (*question.keys, *questions.numbers_offered(question))}
        moves = {self.dialogue.keys[move].lower() for move in "hs"}
        known = self.dialogue.knows_the_turn or self.choices
        return "other" if known and offered and not offered & moves else "move"

    def _shows_the_end(self, question: Prompt, table: Table) -> bool:
        """Without a card that was face down, the first sign of it may be the question itself."""
        if not self.choices and questions.mentions_withdrawing(question.lines):
            return False
        both_21 = all(is_known(hand) and best_score(hand) == 21 for hand in table[2:4])
        return questions.offers_another_game(question) or (both_21 and self.handout.part == EXTRA)

    def _may_offer_another_game(self, question: Prompt) -> bool:
        early = any(each.deal < 0 and each.question.repeats(question) for each in self.exchanges)
        if early and questions.mentions_withdrawing([question.line]):
            return False
        is_a_result = self.reader.handouts_result(question.line)
        return bool(question.line) and not is_a_result and question.wants not in ("name", "number")

    def _is_for_the_dealer(self, question: Prompt) -> bool:
        named = next(filter(None, map(who_in, reversed(question.lines[-2:]))), None)
        return named == DEALER and self.handout.part >= 6

    def _is_a_tie_to_replay(self) -> bool:
        """In part 7 a new game is due after a tie, even if the program asks first."""
        assert self.table
        hands = self.table.player, self.table.dealer
        tied = all(map(is_known, hands)) and best_score(hands[0]) == best_score(hands[1])
        return tied and self.handout.part < EXTRA

    def _decide(self, kind: Kind, question: Prompt) -> tuple[Intent, str]:
        keys = self.dialogue.keys
        if kind == "other" or self.table is None:
            return "other", self._get_past(question)
        choice = self.strategy(self.deal, self.choices, self.table)
        intent: Intent = "h" if choice == "h" else "s"
        if kind == "offer":
            intent = "withdraw" if choice == "w" else "stay"
        elif kind == "again":
            more = self.finished + 1 < self.games or self._is_a_tie_to_replay()
            intent = "again" if more else "quit"
        elif self._is_for_the_dealer(
            question
        ):  # it should not have asked; choose as it should have
            hand = self.table.dealer
            intent = "h" if is_known(hand) and self.handout.dealers_move(hand) == "h" else "s"
        elif choice == "w":
            listed = questions.mentions_withdrawing(question.lines) and "stay" not in keys
            unlisted = self.dialogue.unlisted_withdrawal and not self.redealt
            intent = "withdraw" if listed or unlisted else "s"
        if intent in keys:
            return intent, keys[intent]
        return intent, keys_by_likelihood(question, intent in ("stay", "again"))[0].key

    def _get_past(self, question: Prompt) -> str:
        """Answer a question that is no part of the game, as it was answered in the opening."""
        opening, asked = self.dialogue.opening, len(self.exchanges)
        known = opening[asked:][:1] if self.table is None else ()
        known = known or [step for step in opening if question.repeats(step.prompt)]
        if self.finished >= self.games and question.wants == "key":
            sure = question.says(r"\bsure\b|really|confirm") and question.yes
            return sure or keys_by_likelihood(question, going_on=False)[0].key
        if known and (self.table is None or not self.repeats):
            prompt, answer = known[0]
            given = self.handout.settings.opening_question
            seeds = not prompt.line or prompt.says("seed|random|shuffl") or given
            more = self.seed + self.deal + 1 if seeds and answer.kind == "number" else 0
            more *= known[0] is opening[0] or not given
            return re.sub(r"\d+", lambda number: str(int(number[0]) + more), answer.text)
        if not question.line:
            return "y" if self.repeats else ""
        answers = questions.answers_to(question, (), self.handout.settings.bet)
        return answers[min(self.repeats, len(answers) - 1)].text
