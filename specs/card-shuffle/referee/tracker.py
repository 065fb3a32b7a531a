"""Following each game through the lab's steps: the decks, the hands, and the hands again.

All games are read together, since what one leaves open the others settle. Of the ways to read
them, the one that speaks best for the program is taken.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from grader.api import (
    CardReader,
    Finding,
    Orders,
    Page,
    Spots,
    cards_of,
    failed,
    is_whole_deck,
    orders_of,
    tokens_in,
)

from .dialogue import Run
from .layouts import Hands, Layout, layouts_for
from .listings import split_decks
from .mentions import Without, ways_to_leave_out
from .model import DECK_SIZE, LARGEST_HAND, PLAYERS, Cards

_SAMPLE_SIZES = (7, 5, 13, 10, 3)
_NO_HANDS = -3  # the merit of a game that shows none: as for three faults
_LONGEST_LABEL = 5  # words and numbers between two cards, such as `(red) Card 7 is the`
_MOST_STRAY = 16  # words and numbers that may change with the shuffle, such as a hand's points
_LEAST_NAMES = 10  # fewer, such as the suits and `none`, are too few to write cards with


class _Split(NamedTuple):
    run: Run
    page: Page
    decks: Sequence[Spots]
    rest: Spots


@dataclass(frozen=True, eq=False)
class Seen:
    """What one game showed."""

    run: Run
    page: Page
    decks: Sequence[Spots]
    rest: Spots  # the cards after the decks, without those that are only mentioned
    dealt: Hands
    again: Hands

    @property
    def size(self) -> int:
        return self.run.size

    @property
    def finished(self) -> bool:
        """If not, what it never printed says nothing of it."""
        return bool(self.size) and not self.run.game.ending.cut_short

    @cached_property
    def dealt_cards(self) -> list[Cards]:
        return [cards_of(hand) for hand in self.dealt]

    @cached_property
    def sorted_cards(self) -> list[Cards]:
        return [cards_of(hand) for hand in self.again]

    @cached_property
    def keeps_hands(self) -> bool:
        """The players may be listed in another order the second time."""
        return sorted(map(sorted, self.dealt_cards)) == sorted(map(sorted, self.sorted_cards))

    @property
    def unshown(self) -> int:
        """By how many cards a listing of the deck is too short or too long."""
        return max((abs(DECK_SIZE - len(deck)) for deck in self.decks), default=0)

    def is_full(self, hands: Hands) -> bool:
        return [len(hand) for hand in hands] == [self.size] * PLAYERS

    @property
    def adds_up(self) -> bool:
        return self.is_full(self.dealt) and self.keeps_hands

    def fail(self, rule: str, message: str, *places: Spots) -> Finding:
        """A failure that shows the lines of these cards, each stretch under its heading."""
        game, rows = self.run.game, set[int]()
        for spots in filter(None, places):
            first, last = min(spot.row for spot in spots), max(spot.row for spot in spots)
            rows |= {*range(max(first - (not spots[0].words), 0), last + 1)}
        lines, shown = game.lines, list[str]()
        for row in sorted(rows):
            shown += ["…", lines[row]] if shown and row - 1 not in rows else [lines[row]]
        return failed(rule, message, game, actual=shown or None)


@dataclass(frozen=True)
class Reading:
    games: Sequence[Seen]  # the smallest hands first
    orders: Orders
    layout: Layout

    @cached_property
    def clear(self) -> tuple[bool, bool]:
        """Whether the dealt hands can be told apart, and the sorted ones.

        Either the screen sets them apart, or the cards bear the layout out by staying together.
        """
        dealing = [seen for seen in self.games if seen.dealt and seen.finished] or self.games
        borne_out = 2 * sum(bool(s.dealt) and s.keeps_hands for s in dealing) > len(dealing)
        four = 2 * sum(len(seen.dealt) == PLAYERS for seen in dealing) > len(dealing)
        first, second = self.layout.is_plain
        return borne_out or (first and (four or self.layout.has_gaps)), borne_out or second

    @cached_property
    def hides_cards(self) -> bool:
        """Whether text that was not read grows with the hands, or changes with the shuffle."""
        games = [seen for seen in self.games if seen.finished]
        first: dict[int, Seen] = {}
        changes, names = 0, set[str]()
        for seen in games[::3]:
            pair = seen, first.setdefault(seen.size, seen)
            own, other = (_unread(each, _LONGEST_LABEL) for each in pair)
            changes = max(changes, sum(a != b for a, b in zip(own, other, strict=False)))
            names |= _varying(own, other) & _varying(*(_unread(each, 0) for each in pair))
        if changes > _MOST_STRAY and len(names) >= _LEAST_NAMES:
            return True
        ends = [_unread(seen, _LONGEST_LABEL) for seen in (*games[:1], *games[-1:])]
        return bool(ends) and len(set(ends[1]) - set(ends[0])) > _MOST_STRAY


def follow(runs: Sequence[Run], reader: CardReader) -> Reading:
    runs = sorted(runs, key=lambda run: run.size)
    merits: list[tuple[tuple[int, float], Reading]] = []
    for loose in (False, True):
        games = _split(runs, [reader.read(run.game.lines, loose) for run in runs])
        whole = [_is_whole(deck, game.decks[0]) for game in games for deck in game.decks[:2]]
        for merit, reading in _readings(games):
            fits = [seen.adds_up for seen in reading.games if seen.finished]
            if fits and all(fits) and all(whole) and len(whole) > len(games):
                return reading
            overall = sum(_merit(s, reading.layout) if s.rest else _NO_HANDS for s in reading.games)
            merits.append(((sum(whole), merit + overall / len(games)), reading))
        some = games[len(games) // 2 :: len(games) // 8 + 1]
        if all(
            cards_of(reader.read(game.run.game.lines, True).spots) == cards_of(game.page.spots)
            for game in some
        ):
            break
    return max(merits, key=lambda each: each[0])[1]


def _is_whole(deck: Spots, first: Spots) -> bool:
    return is_whole_deck(cards := cards_of(deck)) and set(cards) == set(cards_of(first))


def _split(runs: Sequence[Run], pages: Sequence[Page]) -> list[_Split]:
    """Four large hands look like a deck, so games with small ones say how many decks there are."""
    found = [split_decks(page.spots, run.size_row) for run, page in zip(runs, pages, strict=True)]
    smallest = [len(decks) for decks, rest in found if rest][:7] or [2]
    most = max(smallest, key=smallest.count)
    return [
        _Split(run, page, *(split_decks(page.spots, run.size_row, most) if two[0][most:] else two))
        for run, page, two in zip(runs, pages, found, strict=True)
    ]


def _readings(games: Sequence[_Split]) -> Iterator[tuple[float, Reading]]:
    """For each guess at the mentioned cards, the layout that fits a few typical games best."""
    fullest = max(games, key=lambda game: (len(game.decks), len(game.rest)))
    orders = orders_of(cards_of([*(fullest.decks or [()])[0], *fullest.rest]))
    dealing = [game for game in games if game.rest]
    ended = [game for game in dealing if not game.run.game.ending.cut_short] or dealing
    by_size = {game.run.size: game for game in reversed(ended)}
    sample = [by_size[size] for size in _SAMPLE_SIZES if size in by_size] or ended[-3:] or games[:1]
    for without in ways_to_leave_out([(game.run.size, game.rest) for game in ended]):
        merit, layout = _best_layout(sample, without, orders)
        yield merit, Reading([_seen(g, without, layout) for g in games], orders, layout)


def _seen(game: _Split, without: Without, layout: Layout) -> Seen:
    rest = without(game.rest)
    dealt, again = layout.hands(game.run.size or 1, rest)
    return Seen(game.run, game.page, game.decks, rest, dealt, again)


def _best_layout(games: Sequence[_Split], without: Without, orders: Orders) -> tuple[float, Layout]:
    sample = [game._replace(rest=without(game.rest)) for game in games]
    merits: list[tuple[float, Layout]] = []
    for layout in layouts_for([(game.run.size or 1, game.rest) for game in sample]):
        seen = [_seen(game, list, layout) for game in sample]
        merit = sum(_merit(each, layout) for each in seen) / len(seen)
        if not merits or merit > max(best for best, _ in merits):
            hands = [hand for each in seen for hand in each.sorted_cards]
            unsorted = len(orders.nearest(hands)[1])
            if not unsorted and all(each.adds_up for each in seen):
                return merit, layout
            # Where half of the hands are out of order, the others are in order by chance.
            merits.append((merit - min(1, 2 * unsorted / (len(hands) or 1)), layout))
    return max(merits, key=lambda each: each[0])


def _merit(seen: Seen, layout: Layout) -> float:
    """Less one for each fault that a layout sees. Cards that stay together break a tie."""
    dealt, again = [set(hand) for hand in seen.dealt_cards], seen.sorted_cards
    kept = sum(max(len(hand.intersection(cards)) for hand in dealt) for cards in again)
    strangers = 2 * kept < sum(map(len, again))
    faults = (
        len(dealt) != PLAYERS,
        any(len(hand) != seen.size for hand in seen.dealt),
        len(set().union(*dealt)) < sum(map(len, dealt)),
        not seen.keeps_hands,
    )
    signs_of_misreading = (
        not dealt,
        not dealt or any(len(hand) > LARGEST_HAND + 1 for hand in seen.dealt),
        strangers and len(again) != len(dealt),
        len(dealt) == PLAYERS and len(set(seen.dealt_cards)) == 2 < seen.size,
    )
    unproven = (not layout.is_plain[0] and not seen.keeps_hands) + strangers / 2
    left_over = sum(map(len, (*seen.dealt, *seen.again))) < len(seen.rest)
    ties = kept / (len(seen.rest) or 1) + sum(layout.is_plain) / 8 - abs(len(dealt) - PLAYERS) / 20
    reordered = seen.keeps_hands and dealt != [set(hand) for hand in again]
    return ties - sum(faults) - unproven - left_over - reordered / 2 - 2 * sum(signs_of_misreading)


def _unread(seen: Seen, longer_than: int) -> list[str]:
    gaps = map(tokens_in, (*(spot.gap for spot in seen.page.spots), seen.page.rest))
    return [token for gap in gaps if len(gap) > longer_than for token in gap]


def _varying(own: list[str], other: list[str]) -> set[str]:
    return {name for name, _ in Counter(own).items() ^ Counter(other).items()}
