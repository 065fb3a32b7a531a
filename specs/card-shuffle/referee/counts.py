"""Naming the fault in games that do not show four hands of the chosen size twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from grader.api import Finding, blocked, passed, review

from .cards import MOST_NAMED, PLAYERS, listed
from .decks import UNREAD
from .layouts import Shape
from .order import Orders
from .reading import Break, break_at, cards_of
from .tables import Table, hides_cards

_STOPPED = "The program was stopped before it got this far."
_SHOW_FIRST = "Show each hand once before you sort it, and once after."
_LEAST_HEADINGS = PLAYERS  # lines after the last answer, which show that it was accepted


def judge_no_hands(tables: Sequence[Table]) -> Iterator[Finding]:
    """No game that ended by itself shows a hand."""
    table = next((table for table in tables if table.finished), None)
    if table is None:
        dealt = all(len(set(cards_of(t.hands))) == PLAYERS * t.size for t in tables)
        yield passed("four-hands") if dealt else blocked("four-hands", _STOPPED)
        if dealt and all(table.showings >= 2 for table in tables):
            yield passed("hands-shown-again")
    elif doubt := _doubt(table, tables):
        yield review("four-hands", f"No hands were found. {doubt}", table.run.game)
    elif len(table.decks) < 2 and not table.run.asked:
        yield blocked("four-hands", "The program ends before it asks for a size or deals.")
    else:
        yield table.fail("four-hands", "No hands are shown.")
    yield blocked("hands-shown-again", "No sorted hands were seen.")


def _doubt(table: Table, tables: Sequence[Table]) -> str:
    game = table.run.game
    if table.run.pending:
        return "No answer was found that leads to them."
    if game.typed and game.screens[-1].marks:
        after = game.screens[-1].lines[game.screens[-1].marks[-1].row + 1 :]
        if sum(map(bool, after)) < _LEAST_HEADINGS:
            return "The program ended after the last answer, which may not be one that it expects."
    return UNREAD if hides_cards(tables) else ""


def shape_of(table: Table) -> Shape | None:
    """The hands of a game that deals the wrong number, if it shows each of its cards twice."""
    times = Counter(cards_of(table.hands))
    if set(times.values()) == {2}:
        if len(times) in ((PLAYERS - 1) * table.size, (PLAYERS + 1) * table.size):
            return (table, len(times) // table.size, table.size) if len(times) % PLAYERS else None
        if len(times) % PLAYERS == 0:
            return table, PLAYERS, len(times) // PLAYERS
    return None


def judge_counts(
    odd: Sequence[Table], tables: Sequence[Table], orders: Orders, asks_size: bool
) -> Iterator[Finding]:
    """`odd` are those of the games in which the cards do not add up."""
    table = odd[len(odd) // 3]  # hands that are large enough to show the fault, and no larger
    if not table.hands:
        yield table.fail("four-hands", f"With a hand size of {table.size}, no hands are dealt.")
    elif not asks_size or len({len(t.hands) for t in tables}) == 1 < len({t.size for t in tables}):
        if table.run.lost:
            yield review("size-is-asked", "A question could not be answered.", table.run.game)
        else:
            asked = "Whatever size is typed," if asks_size else "No question sets the size:"
            message = f"{asked} the hands always hold {_dealt(table)} cards in all."
            yield table.fail("size-is-asked", message, table.hands)
    else:
        yield passed("size-is-asked")
        verdict = _wrong_count(table, odd, orders)
        if verdict.rule != "four-hands":
            yield passed("four-hands")
        if table.run.lost or hides_cards(tables):
            doubt = "A question could not be answered." if table.run.lost else UNREAD
            verdict = review(verdict.rule, f"{verdict.message} {doubt}", table.run.game)
        yield verdict


def _dealt(table: Table) -> int:
    return len(set(cards_of(table.hands)))


def _wrong_count(table: Table, odd: Sequence[Table], orders: Orders) -> Finding:
    size, spots = table.size, table.hands
    wanted, times = PLAYERS * size, Counter(cards_of(spots))
    repeated = sum(n > 1 for n in times.values())
    opening = f"With a hand size of {size},"
    if len(times) < wanted or (len(times) > wanted and len(set(times.values())) == 1):
        message = f"{opening} {len(times)} different cards are dealt, not 4 × {size} = {wanted}."
        sample = odd[: len(odd) // 2 + 2]  # large hands may run out of cards
        for hands in (1, 2, PLAYERS - 1, PLAYERS + 1):
            if all(_dealt(each) == hands * each.size for each in sample):
                message += f" That makes {hands} hand{'s' * (hands > 1)}."
        for change, word in ((-1, "few"), (1, "many")):
            if all(_dealt(each) == PLAYERS * (each.size + change) for each in sample):
                message += f" Each hand has one card too {word}."
        return table.fail("four-hands", message, spots)
    misfits = [each for each in odd if _misfit(each)]
    if repeated >= wanted and 2 * len(misfits) > len(odd) and (misfit := _misfit(table)):
        rule, when, length = misfit
        return table.fail(rule, f"{opening} a hand shows {length} cards {when} sorting.", spots)
    if repeated >= wanted:
        message = f"{opening} the {len(spots)} cards shown could not be sorted into hands."
        return review("four-hands", message, table.run.game)
    if not repeated:
        if _sorted_at_once(odd, orders):
            message = "The hands are shown only after sorting, never as they were dealt."
            return replace(table.fail("four-hands", message, spots), hint=_SHOW_FIRST)
        return table.fail("hands-shown-again", "The sorted hands are never shown.", spots)
    if sum(map(_opens_well, odd)) < len(odd) / 2:
        message = f"{opening} the hands as first shown are not four hands of {size} cards."
        return table.fail("four-hands", message, spots)
    once = listed([card for card, n in times.items() if n == 1], MOST_NAMED)
    message = f"{opening} only {repeated} of the {wanted} cards are shown again. Missing: {once}."
    return table.fail("hands-shown-again", message, spots)


def _misfit(table: Table) -> tuple[str, str, int] | None:
    """Eight headed hands, of which either the first four or the last four have another length."""
    spots, size = table.hands, table.size
    ends = [at for at in range(1, len(spots) + 1) if break_at(spots, at) is Break.HEADING]
    hands = [cards_of(spots[start:end]) for start, end in pairwise([0, *ends])]
    if len(hands) == 2 * PLAYERS and all(len(set(hand)) == len(hand) for hand in hands):
        halves = ("four-hands", "before", 0), ("hands-shown-again", "after", PLAYERS)
        for rule, when, start in halves:
            lengths = sorted(map(len, hands[start : start + PLAYERS]))
            if lengths[1] == lengths[-1] != size:  # one of them may run into garbage
                return rule, when, lengths[-1]
    return None


def _sorted_at_once(tables: Sequence[Table], orders: Orders) -> bool:
    games = [(cards_of(table.hands), table.size) for table in tables]
    rows = [cards[p * size : (p + 1) * size] for cards, size in games for p in range(PLAYERS)]
    columns = [cards[p::PLAYERS] for cards, _ in games for p in range(PLAYERS)]
    return not (orders.nearest(rows)[1] and orders.nearest(columns)[1])


def _opens_well(table: Table) -> bool:
    """Whether what comes before the first repeated card is one whole hand, or all four."""
    cards = cards_of(table.hands)
    repeat = next((at for at, card in enumerate(cards) if card in cards[:at]), len(cards))
    ends = (end for end in range(repeat, 0, -1) if break_at(table.hands, end) >= Break.BLANK)
    return next(ends, repeat) in (table.size, PLAYERS * table.size)
