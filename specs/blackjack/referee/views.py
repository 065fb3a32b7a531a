"""A game as views, each a table with all that followed it; and the views cut into deals."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.api import Game, Screen

from .model import DEALER, HIDDEN, Hand
from .reader import Reader, who_in, wording_of
from .user import Exchange


@dataclass(eq=False)
class Line:
    """One line outside the tables."""

    text: str
    screen: int
    seen: bool  # it was on screen at a moment when the user could read it
    asked: str | None = None  # the part before the typing, where the user typed on it
    exchange: Exchange | None = None
    pause_before: float = 0  # seconds, while the line was not yet complete
    pause_after: float = 0

    @property
    def printed(self) -> str:
        return self.text if self.asked is None else self.asked


@dataclass
class Move:
    who: str | None
    choice: str | None
    lines: list[Line]  # the prompt, with any repeats of it and the line that answers it
    typed: bool = False


@dataclass(eq=False)
class View:
    """A table, with the lines above and below it."""

    reader: Reader
    screen: int
    table: tuple[str, ...]  # as printed
    player: Hand
    dealer: Hand
    cleared: bool  # no earlier table is on its screen
    seen: bool
    above: list[Line]
    below: list[Line] = field(default_factory=list)

    @cached_property
    def moves(self) -> list[Move]:
        return _moves(self.below, self.reader)

    @cached_property
    def rest(self) -> list[Line]:
        """The lines below that are no part of a move."""
        taken = {line for move in self.moves for line in move.lines}
        return [line for line in self.below if line not in taken]

    @cached_property
    def scores(self) -> tuple[int | None, int | None]:
        found = [self.reader.scores(line.printed) for line in (*self.above, *self.rest)]
        player, dealer = ([pair[i] for pair in found if pair[i] is not None] for i in (0, 1))
        return player[0] if player else None, dealer[0] if dealer else None

    @cached_property
    def announces_a_result(self) -> bool:
        return any(self.reader.result(line.text) for line in self.rest)

    @cached_property
    def intents(self) -> set[str]:
        return {line.exchange.intent for line in self.below if line.exchange}

    def answered(self, *intents: str) -> bool:
        return not self.intents.isdisjoint(intents)

    @property
    def shown(self) -> list[str]:
        """The table and what is under it, as the user saw them."""
        lines = [*self.table, *(line.text for line in self.below if line.screen == self.screen)]
        while not lines[-1]:
            lines.pop()
        return lines


Deal = list[View]


def read_views(
    game: Game, exchanges: Sequence[Exchange], reader: Reader
) -> tuple[list[Line], list[View]]:
    """What came before the first table's screen, and the views."""
    opening: list[Line] = []
    views: list[View] = []
    answers = iter(exchanges)
    for index, screen in enumerate(game.screens):
        texts = list(screen.lines)
        if views and texts and (late := _left_in_the_buffer(texts[0], views[-1], reader)):
            paused = sum(line.pause_before + line.pause_after for line in views[-1].below)
            views[-1].below.append(Line(late, index - 1, False, pause_before=paused))
            texts[0] = texts[0].removeprefix(late).lstrip()
        lines = _lines(screen, texts, index, index == len(game.screens) - 1)
        for mark in screen.marks:
            if mark.kind == "typed":
                line = lines[min(mark.row, len(lines) - 1)]
                line.asked = line.text[: mark.column].ljust(mark.column)
                line.exchange = next(answers)
        tables = reader.tables(texts)
        top = lines[: tables[0].start] if tables else lines
        # Where the clear comes after a table, its prompt stands above the next one.
        stops = [row + 1 for row, line in enumerate(top) if views and _is_a_stop(line, reader)]
        cut = max(stops, default=0) if tables else len(top)
        (views[-1].below if views else opening).extend(top[:cut])
        above = top[cut:]
        for table, following in zip(tables, [*tables[1:], None], strict=False):
            below, last = lines[table.end : following and following.start], lines[table.end - 1]
            if table.rest or last.exchange:  # the program forgot to end the last row
                start = len(last.text) - len(table.rest)
                last.text, last.asked = table.rest, last.asked and last.asked[start:]
                below.insert(0, last)
            printed, seen = tuple(texts[table.start : table.end]), lines[table.start].seen
            views.append(View(reader, index, printed, *table[2:4], table is tables[0], seen, above))
            # On a screen that is never cleared, what headed the first table heads the next too.
            heading = {wording_of(line.text) for line in views[0].above if not line.exchange}
            cut = len(below)
            while following and cut and any(heading) and wording_of(below[cut - 1].text) in heading:
                cut -= 1
            views[-1].below, above = below[:cut], below[cut:]
    return opening, views


def _left_in_the_buffer(first: str, last: View, reader: Reader) -> str:
    """A prompt or the dealer's choice that reached the screen only after it had been cleared."""
    late = first.removesuffix(reader.settings.header.partition("\n")[0].strip()).rstrip()
    turn = reader.turn(late)
    chosen = reader.choice(late) or (turn and turn.choice)
    stopped = any(line.exchange or line.pause_before or line.pause_after for line in last.below)
    return late if (late != first and (turn or chosen)) or (chosen and stopped) else ""


def _is_a_stop(line: Line, reader: Reader) -> bool:
    turn = reader.turn(line.text)
    return bool(line.exchange or line.pause_after or (turn and turn.choice))


def _lines(screen: Screen, texts: list[str], index: int, last: bool) -> list[Line]:
    reach = max((m.row + (m.column > 0 or m.kind == "typed") for m in screen.marks), default=0)
    lines = [Line(text, index, last or row < reach) for row, text in enumerate(texts)]
    for mark in screen.marks:
        if mark.kind != "pause":
            continue
        row = min(mark.row, len(texts) - 1)
        if texts[row] and mark.column >= len(texts[row]):
            lines[row].pause_after += mark.seconds
            continue
        lines[row].pause_before += mark.seconds
        if not mark.column or not texts[row]:
            before = next((r for r in range(row - 1, -1, -1) if texts[r]), row)
            lines[before].pause_after += mark.seconds
    return lines


def _moves(below: list[Line], reader: Reader) -> list[Move]:
    moves: list[Move] = []
    for row, line in enumerate(below):
        turn, kind = reader.turn(line.printed), line.exchange and line.exchange.kind
        waiting = moves[-1] if moves and moves[-1].choice is None else None
        lines = [line] if waiting else [*_label(below[:row], line, reader), line]
        who = next(filter(None, (who_in(each.printed) for each in reversed(lines))), None)
        who = who if turn or kind == "move" else None
        if line.exchange and kind == "move":
            if waiting and (who is None or waiting.who in (None, who)):
                who, lines = who or waiting.who, [*moves.pop().lines, line]
            moves.append(Move(who, line.exchange.intent, lines, typed=True))
        elif kind:
            if kind in ("again", "offer") and waiting and waiting.who != DEALER:
                moves.pop()  # only instructions
        elif waiting and (choice := turn.choice if turn else reader.choice(line.text)):
            if who in (None, waiting.who):
                waiting.choice = choice
                waiting.lines.append(line)
            else:
                moves.append(Move(who, choice, lines))
        elif turn and waiting and who in (None, waiting.who):
            waiting.lines.append(line)
        elif turn and not (who == DEALER and _only_repeats(line, turn.choice, moves)):
            moves.append(Move(who, turn.choice, lines))
    return moves


def _label(before: list[Line], prompt: Line, reader: Reader) -> list[Line]:
    """The lines that belong to a prompt: the handout's own, or one such as `Dealer's turn`."""
    own = before[-len(reader.above_prompt) :] if reader.above_prompt else []
    if own and all(wording_of(line.text) in reader.above_prompt[n] for n, line in enumerate(own)):
        return own
    last = before[-1].text if before and not before[-1].exchange else ""
    other = reader.turn(last) or reader.result(last) or reader.scores(last) != (None, None)
    return before[-1:] if who_in(last) and not who_in(prompt.printed) and not other else []


def _only_repeats(line: Line, choice: str | None, moves: list[Move]) -> bool:
    """Whether the dealer's last choice is told once more, in other words."""
    told = [(m.choice, wording_of(m.lines[-1].text)) for m in moves[-1:] if m.who == DEALER]
    return any(same == choice and words != wording_of(line.text) for same, words in told)


def same_cards(old: Hand, new: Hand) -> bool:
    """Whether `new` starts with the cards of `old`, face down or up."""
    pairs = zip(old, new, strict=False)
    return new[: len(old)] == old or (
        len(new) >= len(old) and all(a == b or HIDDEN in (a, b) for a, b in pairs)
    )


def dealers_hand(deal: Deal, view: View) -> Hand:
    """With the card that any table of this deal showed in each hidden place."""
    hand = view.dealer
    for other in reversed(deal):
        if HIDDEN not in hand:
            break
        places = enumerate(hand)
        hand = tuple(other.dealer[n] if c == HIDDEN and other.dealer[n:] else c for n, c in places)
    return hand


def cut_into_deals(views: list[View]) -> list[Deal]:
    """Also where the play has gone wrong. A table that is only drawn twice is left out."""
    deals: list[Deal] = []
    for view, following in zip(views, [*views[1:], None], strict=False):
        if following and _only_redrawn(view, following):
            continue
        if deals and _continues(deals[-1][-1], view):
            deals[-1].append(view)
        else:
            deals.append([view])
    return deals


def _growth(old: View, new: View) -> int | None:
    if same_cards(old.player, new.player) and same_cards(old.dealer, new.dealer):
        return len(new.player) + len(new.dealer) - len(old.player) - len(old.dealer)
    return None


def _only_redrawn(view: View, following: View) -> bool:
    """Drawn again at once, as a loop does that skips the Enter after an answer."""
    if any(line.exchange or line.pause_before or line.pause_after for line in view.below):
        return False
    if _growth(view, following) != 0 or any(move.choice for move in view.moves):
        return False
    if view.announces_a_result or (HIDDEN in following.dealer and HIDDEN not in view.dealer):
        return False
    return not view.moves or [m.who for m in view.moves] == [m.who for m in following.moves[:1]]


def _continues(view: View, following: View) -> bool:
    growth = _growth(view, following)
    if view.answered("again", "quit"):
        return False
    if view.answered("withdraw") or (view.answered("stay") and growth == 0):
        return growth == 0
    if view.moves:
        fresh = growth is None and len(following.player) == len(following.dealer) == 2
        reported = view.announces_a_result or any(x.text and x.pause_after for x in view.rest)
        longer = len(view.player + view.dealer) > 4 and not set(following.player) & set(view.player)
        return not (fresh and (reported or longer))
    if view.announces_a_result:
        return growth == 0 and not following.moves
    if HIDDEN in following.dealer and HIDDEN not in view.dealer:
        return False
    return growth is not None and (growth < 2 or following.player == view.player)
