"""Reading all of a program's games together: what one leaves open, the others settle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.api import Finding, failed

from .asides import Aside, asides, without_stock
from .cards import DECK, PLAYERS, is_whole
from .dialogue import Run
from .listings import split_decks, without, without_examples
from .notation import TOKEN
from .reading import Page, Reader, Spots, Way, breaks_in, cards_of

_MOST_STRAY = 16  # words and numbers that may change with the shuffle, such as a hand's points
_LONGEST_LABEL = 5  # words and numbers between two cards, such as `(red) Card 7 is the`
_LEAST_NAMES = 10  # fewer, such as the suits and `none`, are too few to write cards with


@dataclass(frozen=True)
class Table:
    """One game: its listings of the deck, and the cards shown after them."""

    run: Run
    decks: Sequence[Spots]
    hands: Spots
    gaps: Sequence[Sequence[str]]  # the words and numbers between one card and the next

    @property
    def size(self) -> int:
        return self.run.size

    @property
    def finished(self) -> bool:
        """If not, what it never printed says nothing of it."""
        return not self.run.game.ending.cut_short

    @property
    def showings(self) -> float:
        """How many times over the cards would fill four hands."""
        return len(self.hands) / (PLAYERS * self.size)

    def fail(self, rule: str, message: str, spots: Spots = ()) -> Finding:
        """A failure that shows the lines with these cards, under their heading."""
        game = self.run.game
        lines = game.lines[max(spots[0].row - 1, 0) : spots[-1].row + 1] if spots else None
        return failed(rule, message, game, actual=lines)


def read_tables(runs: Sequence[Run], reader: Reader) -> list[Table]:
    """The plainest reading under which the cards add up, or else that leaves none unread."""
    readings = []
    for tables in _readings(runs, reader):
        if _fit(tables) == 3 * len(tables):
            return tables
        readings.append(tables)
    fits = [*map(_fit, readings)]
    best = [tables for tables, fit in zip(readings, fits, strict=True) if fit == max(fits)]
    return min(best, key=hides_cards) if best[1:] else best[0]


def _readings(runs: Sequence[Run], reader: Reader) -> Iterator[list[Table]]:
    read: list[list[Page]] = []
    seen: list[list[Spots]] = []
    for way in Way:
        pages = [reader.read(run.game.lines, way) for run in runs]
        if pages in read:
            continue
        read.append(pages)
        # Without a seed, even the hands are the same in every game, just as examples are.
        for anywhere in (True, False):
            games = without_examples([page.spots for page in pages], anywhere=anywhere)
            if games in seen:
                continue
            seen.append(games)
            tables = _tables(runs, pages, games)
            yield tables
            for aside in asides([(t.size, t.hands) for t in tables if t.finished]):
                yield [_without(table, aside) for table in tables]


def usual_showings(tables: Sequence[Table]) -> float:
    return max(Counter(t.showings for t in tables).most_common(1), default=(0, 0))[0]


def hides_cards(tables: Sequence[Table]) -> bool:
    """Whether much text that was not read changes with the shuffle, and so may well be cards."""
    by_size: dict[int, Table] = {}
    changes, names = 0, set[str]()
    for table in (table for table in tables if table.finished):
        games = table, by_size.setdefault(table.size, table)
        own, other = (_unread(game, _LONGEST_LABEL) for game in games)
        changes = max(changes, sum(a != b for a, b in zip(own, other, strict=False)))
        names |= _varying(own, other) & _varying(*(_unread(game, 0) for game in games))
    return changes > _MOST_STRAY and len(names) >= _LEAST_NAMES


def _unread(table: Table, longer_than: int) -> list[str]:
    return [token for gap in table.gaps if len(gap) > longer_than for token in gap]


def _varying(own: list[str], other: list[str]) -> set[str]:
    return {name for name, _ in Counter(own).items() ^ Counter(other).items()}


def _fit(tables: Sequence[Table]) -> int:
    usual = usual_showings(tables)
    hands = sum(table.showings == usual for table in tables) if usual in (2, 3, 4) else 0
    decks = sum(is_whole(cards_of(deck)) for table in tables for deck in table.decks[:2])
    return decks + (hands if hands > len(tables) / 2 else 0)


def _tables(runs: Sequence[Run], pages: Sequence[Page], games: Sequence[Spots]) -> list[Table]:
    # Four large hands look like a deck, so the games with small ones say how many decks there are.
    splits = [
        split_decks(spots, run.size_row)
        for run, spots in zip(runs, games, strict=True)
        if not run.game.ending.cut_short
    ]
    most = min((len(decks) for decks, hands in splits if hands), default=2)
    tables = []
    for run, page, spots in zip(runs, pages, games, strict=True):
        decks, rest = split_decks(spots, run.size_row, most)
        gaps = [TOKEN.findall(gap) for gap in (*(spot.gap for spot in page.spots), page.rest)]
        hands = without_stock(_one_game(rest, decks, run.size), run.size, decks)
        tables.append(Table(run, decks, hands, gaps))
    return tables


def _one_game(spots: Spots, decks: Sequence[Spots], size: int) -> Spots:
    """A deck that is shown again after the hands, and in the same way, starts a second game."""
    cards, shown = cards_of(spots), {cards_of(deck): breaks_in(deck) for deck in decks}
    earliest = 2 * DECK if PLAYERS * size == DECK else 1  # full hands may be in the deck's order
    for at in range(earliest, len(cards) - DECK + 1):
        breaks = shown.get(cards[at : at + DECK])
        if breaks and breaks == breaks_in(spots[at : at + DECK]):
            return spots[:at]
    return spots


def _without(table: Table, aside: Aside) -> Table:
    hands = without_stock(without(table.hands, aside), table.size, table.decks)
    return replace(table, hands=hands)
