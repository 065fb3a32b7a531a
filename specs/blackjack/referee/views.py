"""A sitting as views: each a table, with all that followed it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property

from grader.api import Mark, Screen

from .cards import DEALER, HIDDEN, PLAYER, Hand
from .driver import Sitting
from .lines import find_tables, read_prompt, read_scores
from .seat import Exchange

# A prompt or a dealer's choice that was still in the program's buffer when the screen was cleared.
_LATE = re.compile(r"(\w+: \(h\)it or \(s\)tand\? ?[hs]?|[hs])(Player +Dealer)?")


@dataclass
class Said:
    """One line outside the tables."""

    text: str
    screen: int
    seen: bool  # it was on screen at a moment when the user could read it
    asked: str | None = None  # the part before the typing, where the user typed on it
    exchange: Exchange | None = None
    pause_before: float = 0  # seconds, while the line was not yet complete
    pause_after: float = 0


@dataclass
class Move:
    who: str | None
    choice: str | None
    lines: list[Said]  # the prompt, with any repeats of it and the line that answers it
    typed: bool = False


@dataclass
class View:
    """Nothing changes it once `read_views` has returned."""

    screen: int
    lines: tuple[str, ...]  # the table as printed
    player: Hand
    dealer: Hand
    cleared: bool  # no earlier table is on its screen
    seen: bool
    above: list[Said]
    below: list[Said] = field(default_factory=list)
    stops: list[Mark] = field(default_factory=list)

    @cached_property
    def moves(self) -> list[Move]:
        return _moves(self.below)

    @cached_property
    def rest(self) -> list[Said]:
        """The lines below that are no part of a move."""
        taken = {id(said) for move in self.moves for said in move.lines}
        return [said for said in self.below if id(said) not in taken]

    @cached_property
    def scores(self) -> tuple[int | None, int | None]:
        found = [read_scores(said.text) for said in (*self.above, *self.rest)]
        player, dealer = ([pair[i] for pair in found if pair[i] is not None] for i in (0, 1))
        return player[0] if player else None, dealer[0] if dealer else None

    def answered(self, *intents: str) -> bool:
        return not self._intents.isdisjoint(intents)

    @cached_property
    def _intents(self) -> set[str]:
        return {said.exchange.intent for said in self.below if said.exchange}


Deal = list[View]


def read_views(sitting: Sitting) -> tuple[list[Said], list[View]]:
    """What came before the first table's screen, and the views."""
    opening: list[Said] = []
    views: list[View] = []
    exchanges = iter(sitting.exchanges)
    screens = sitting.game.screens
    for index, screen in enumerate(screens):
        lines = list(screen.lines)
        late = _LATE.fullmatch(lines[0]) if views and lines else None
        if late and (late[2] or (views[-1].stops and late[1][-1] in "hs")):
            lines[0] = late[2] or ""
            seconds = views[-1].stops[-1].seconds if views[-1].stops else 0
            views[-1].below.append(Said(late[1], index - 1, False, pause_before=seconds))
        saids = _saids(screen, lines, index, index == len(screens) - 1)
        for mark in screen.marks:
            if mark.kind == "typed":
                said = saids[min(mark.row, len(saids) - 1)]
                said.asked = said.text[: mark.column].ljust(mark.column)
                said.exchange = next(exchanges)
        tables = find_tables(lines)
        if not tables:
            (views[-1].below if views else opening).extend(saids)
        # Where the clear comes after a table, its prompt stands above the next one.
        top = saids[: tables[0].start] if tables and views else []
        turn = max((row + 1 for row, said in enumerate(top) if _is_a_stop(said)), default=0)
        if turn:
            views[-1].below.extend(top[:turn])
        for number, table in enumerate(tables):
            until = tables[number + 1].start if number + 1 < len(tables) else len(lines)
            last = saids[table.end - 1]
            view = View(
                screen=index,
                lines=tuple(lines[table.start : table.end]),
                player=table.player,
                dealer=table.dealer,
                cleared=number == 0,
                seen=saids[table.start].seen,
                above=[] if number else saids[turn : table.start],
                below=saids[table.end : until],
                stops=[mark for mark in screen.marks if table.start < mark.row <= until],
            )
            if table.rest or last.exchange:  # the program forgot to end the last row
                cut = len(last.text) - len(table.rest)
                last.text, last.asked = table.rest, last.asked and last.asked[cut:]
                view.below.insert(0, last)
            views.append(view)
    return opening, views


def _is_a_stop(said: Said) -> bool:
    prompt = read_prompt(said.text)
    return bool(said.exchange or said.pause_after or (prompt and prompt.choice))


def _saids(screen: Screen, lines: list[str], index: int, last: bool) -> list[Said]:
    reach = max((m.row + (m.column > 0 or m.kind == "typed") for m in screen.marks), default=0)
    saids = [Said(line, index, last or row < reach) for row, line in enumerate(lines)]
    for mark in screen.marks:
        if mark.kind != "pause":
            continue
        row = min(mark.row, len(lines) - 1)
        if lines[row] and mark.column >= len(lines[row]):
            saids[row].pause_after += mark.seconds
            continue
        saids[row].pause_before += mark.seconds
        if not mark.column or not lines[row]:
            saids[
                next((r for r in range(row - 1, -1, -1) if lines[r]), row)
            ].pause_after += mark.seconds
    return saids


def _moves(below: list[Said]) -> list[Move]:
    moves: list[Move] = []
    for said in below:
        prompt = read_prompt(said.text if said.asked is None else said.asked)
        waiting = moves[-1] if moves and moves[-1].choice is None else None
        if said.exchange and said.exchange.kind == "move":
            who = prompt.who if prompt else None
            if waiting and (who is None or waiting.who in (None, who)):
                who, lines = who or waiting.who, moves.pop().lines
            else:
                lines = []
            moves.append(Move(who, said.exchange.intent, [*lines, said], typed=True))
        elif said.exchange:
            if said.exchange.kind in ("again", "offer") and waiting and waiting.who != DEALER:
                moves.pop()  # only instructions
        elif waiting and not prompt and re.fullmatch(r"\s*(h|s|hit|stand)\W*", said.text.lower()):
            waiting.choice = said.text.strip()[0].lower()
            waiting.lines.append(said)
        elif prompt and waiting and prompt.who in (None, waiting.who):
            waiting.choice = prompt.choice
            waiting.lines.append(said)
        elif prompt and not (moves and moves[-1].who == prompt.who == DEALER):
            moves.append(Move(prompt.who, prompt.choice, [said]))
    return moves


def same_cards(old: Hand, new: Hand) -> bool:
    """Whether `new` starts with the cards of `old`, face down or up."""
    if new[: len(old)] == old:
        return True
    pairs = zip(old, new, strict=False)
    return len(new) >= len(old) and all(a == b or HIDDEN in (a, b) for a, b in pairs)


def with_hidden_card(deal: Deal, hand: Hand) -> Hand:
    """The dealer's hand, with the card that any table of this deal showed in each hidden place."""
    for view in reversed(deal) if HIDDEN in hand else ():
        shown = zip(hand, view.dealer, strict=False)
        hand = (
            *(seen if card == HIDDEN else card for card, seen in shown),
            *hand[len(view.dealer) :],
        )
        if HIDDEN not in hand:
            break
    return hand


def name_of(who: str) -> str:
    return "the player" if who == PLAYER else "the dealer"
