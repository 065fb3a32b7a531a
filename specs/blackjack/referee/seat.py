"""Answering whatever a program asks, and noting what each answer meant."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from . import questions
from .cards import DEALER, EXTRA, HIDDEN, Hand, best_score, is_known
from .lines import Table, find_tables, read_prompt, read_result, read_scores

Kind = Literal["move", "offer", "again", "other"]
Intent = Literal["h", "s", "stay", "withdraw", "again", "quit", "other"]

# From the number of the deal, the choices made in it so far and the table: `h`, `s`, or `w` to
# withdraw if that is offered.
Strategy = Callable[[int, int, Table], str]

_MOST_ANSWERS_A_DEAL = 24
_MOST_REPEATS = 3
_SPARE_DEALS = 3  # ties may add these


class Exchange(NamedTuple):
    kind: Kind
    intent: Intent
    question: tuple[str, ...]  # all that was printed since the last table or answer
    deal: int
    choices: int  # hits and stands typed before it, in this deal


@dataclass
class Seat:
    stage: int
    keys: Mapping[str, str]
    strategy: Strategy
    games: int
    unlisted_withdrawal: bool
    redealt: bool = False
    exchanges: list[Exchange] = field(default_factory=list)
    table: Table | None = None
    deal: int = -1
    choices: int = 0
    answers: int = 0  # of any kind, in this deal
    state: Literal["between", "playing", "over"] = "between"
    finished: int = 0
    repeats: int = 0

    def answer(self, fresh: tuple[str, ...]) -> str | None:
        """What to type, or None to walk away."""
        tables = find_tables(fresh)
        for table in tables:
            self._see(table)
        below = (tables[-1].rest, *fresh[tables[-1].end :]) if tables else fresh
        question = tuple(line for line in below if line)
        last = self.exchanges[-1] if self.exchanges else None
        unmoved = last and not tables and (not question or question[-1:] == last.question[-1:])
        self.repeats = self.repeats + 1 if unmoved else 0
        self.answers += 1
        if self.repeats > _MOST_REPEATS or self.answers > _MOST_ANSWERS_A_DEAL:
            return None
        if self.deal >= 2 * self.games + _SPARE_DEALS or (self.finished >= self.games and tables):
            return None
        kind, intent, key = self._decide(question, bool(tables))
        self.exchanges.append(Exchange(kind, intent, question, self.deal, self.choices))
        if intent in ("h", "s"):
            self.choices += 1
        elif intent == "withdraw":
            self.state = "over"
        elif kind == "again":
            self.state, self.finished = "between", self.finished + 1
        return key

    def _see(self, table: Table) -> None:
        old, self.table = self.table, table
        if old is None or self.state == "between" or _starts_anew(old, table, self.state):
            self.redealt = self.state != "between"
            self.deal, self.choices, self.answers, self.state = self.deal + 1, 0, 0, "playing"
        elif HIDDEN in old.dealer and HIDDEN not in table.dealer:
            self.state = "over"

    def _decide(self, question: tuple[str, ...], new_table: bool) -> tuple[Kind, Intent, str]:
        if self.state == "between" or self.table is None:
            return "other", "other", self._small_talk(question)
        prompts = [prompt for line in question if (prompt := read_prompt(line))]
        asked = prompts[-1] if prompts and not prompts[-1].choice else None
        text = tuple(line for line in question if read_scores(line) == (None, None))
        if not asked and any(read_result(line) for line in question):
            self.state = "over"
        if questions.only_wants_enter(question) or not (question or new_table):
            return "other", "other", self._small_talk(question)
        if asked and read_prompt(question[-1]):
            return self._move(question, asked.who, self.table)
        if self._shows_the_end(text, self.table):
            self.state = "over"
        if self.state == "over":
            return self._after_the_game(text)
        if asked:
            return self._move(question, asked.who, self.table)
        if _is_offer(text, self.choices):
            intent: Intent = "withdraw" if self._choice(self.table) == "w" else "stay"
            return "offer", intent, self._key(intent, text)
        if text and (prompts or questions.asks_for_a_value(text[-1])):
            return "other", "other", self._small_talk(text)
        return self._move(text, None, self.table)

    def _shows_the_end(self, text: tuple[str, ...], table: Table) -> bool:
        """Without a card that was face down, the first sign of it may be the question itself."""
        if not self.choices and questions.mentions_withdrawing(text):
            return False
        hands = table.player, table.dealer
        both_21 = all(is_known(hand) and best_score(hand) == 21 for hand in hands)
        return questions.offers_another_game(text) or (both_21 and self.stage == EXTRA)

    def _after_the_game(self, text: tuple[str, ...]) -> tuple[Kind, Intent, str]:
        before_the_deal = [each.question[-1:] for each in self.exchanges if each.deal < 0]
        early_offer = text[-1:] in before_the_deal and questions.mentions_withdrawing(text[-1:])
        unasked = not text or read_result(text[-1]) in text
        if unasked or early_offer or questions.asks_for_a_value(text[-1]):
            return "other", "other", self._small_talk(text)
        intent: Intent = "again" if self.finished + 1 < self.games else "quit"
        return "again", intent, self._key(intent, text)

    def _choice(self, table: Table) -> str:
        return self.strategy(self.deal, self.choices, table)

    def _move(
        self, question: tuple[str, ...], who: str | None, table: Table
    ) -> tuple[Kind, Intent, str]:
        choice = self._choice(table)
        if who == DEALER and self.stage >= 6:  # it should not have asked; play as it should have
            choice = "h" if _needs_a_card(table.dealer) else "s"
            self.choices -= 1
        offered = questions.mentions_withdrawing(question) and "stay" not in self.keys
        offered |= self.unlisted_withdrawal and not self.redealt
        if choice == "w" and offered:
            return "move", "withdraw", self.keys["withdraw"]
        intent: Intent = "h" if choice == "h" else "s"
        return "move", intent, self.keys.get(intent) or questions.move_keys(question)[intent]

    def _key(self, intent: Intent, question: tuple[str, ...]) -> str:
        if intent in self.keys:
            return self.keys[intent]
        return questions.by_likelihood(question, intent in ("stay", "again"))[0].key

    def _small_talk(self, question: tuple[str, ...]) -> str:
        """Get past a question that is no part of the game."""
        if not question:
            return "y" if self.repeats else ""
        if questions.only_wants_enter(question):
            return ""
        if value := questions.asks_for_a_value(question[-1]):
            return value
        if self.finished >= self.games:  # such as: are you sure?
            return next((o.key for o in questions.options_in(question) if o.key in "yesYes"), "y")
        if part := questions.furthest_part(question):
            return self.keys.get("start", part)
        options = questions.by_likelihood(question[-6:], going_on=True)
        return self.keys.get("start") or options[min(self.repeats, len(options) - 1)].key


def _needs_a_card(dealer: Hand) -> bool:
    return is_known(dealer) and best_score(dealer) < 17


def _starts_anew(old: Table, new: Table, state: str) -> bool:
    hidden_again = HIDDEN in new.dealer and HIDDEN not in old.dealer and state == "over"
    return hidden_again or (len(new.player) == 2 and new.player != old.player[:2])


def _is_offer(text: tuple[str, ...], choices: int) -> bool:
    if questions.mentions_withdrawing(text):
        return True
    about_cards = any(re.search(r"\bcard\b|\bh\W?it\b", line, re.IGNORECASE) for line in text)
    return not choices and not about_cards and len(questions.options_in(text)) > 1
