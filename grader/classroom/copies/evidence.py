"""similar.csv, and similar.html with the closest pairs side by side. Both are the instructor's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from grader.classroom.copies.pairs import Entry, Pair, find_pairs
from grader.classroom.copies.traits import Starter, runs, shapes
from grader.classroom.store import Store
from grader.classroom.tables import as_text, to_csv
from grader.report.listing import Listing, listing
from grader.report.pages import render

FILES = ("similar.csv", "similar.html")

_SHOWN, _ALSO_SHOWN = 25, 15  # the most alike, and those further down that play alike
_PASSAGE = 10  # tokens
_STRIKING = 0.8

Place = tuple[int, int]  # a file's number, and a line in it


@dataclass(frozen=True)
class _Side:
    listings: list[Listing]
    lines: set[Place]  # with code that was compared
    passages: dict[tuple[int, ...], list[list[Place]]]  # each token's place, each time it occurs

    def twins(self, other: _Side) -> dict[Place, Place]:
        """The lines of the passages that both have, each with its place in the other."""
        found: dict[Place, Place] = {}
        for passage, own in self.passages.items():
            theirs = other.passages.get(passage, [])
            for here, there in zip(own, theirs, strict=False):
                found |= {a: b for a, b in zip(here, there, strict=True) if a not in found}
        return found


def write_similar(
    store: Store, title: str, entries: Sequence[Entry], starter: Starter
) -> list[str]:
    """Returns the pairs that stand out from the class, in words."""
    pairs, usual = find_pairs(entries)
    header = ("student_a", "student_b", "similarity", "same_rare_mistakes", "same_rare_deals")
    store.write(store.root / FILES[0], to_csv([header, *map(_row, pairs)]))

    by_name = {entry.student: entry for entry in entries}
    side = cache(lambda student: _side(by_name[student], starter))
    further = [pair for pair in pairs[_SHOWN:] if pair.mistakes and pair.same_deals]
    further += [pair for pair in pairs[_SHOWN:] if bool(pair.mistakes) != bool(pair.same_deals)]
    shown = [
        (pair, side(pair.a.student), side(pair.b.student))
        for pair in (*pairs[:_SHOWN], *further[:_ALSO_SHOWN])
    ]
    page = render("similar", title=title, pairs=shown, usual=usual, compared=len(pairs))
    store.write(store.root / FILES[1], page)
    least = max(_STRIKING, (1 + (usual or 0)) / 2)
    return [
        f"{pair.a.title} and {pair.b.title}: {int(round(100 * pair.similarity, 1))}% alike"
        for pair in pairs
        if pair.similarity >= least
    ]


def _row(pair: Pair) -> tuple[object, ...]:
    names = (as_text(pair.a.student), as_text(pair.b.student))
    deals = "yes" if pair.same_deals else ""
    return *names, pair.similarity, as_text("; ".join(pair.mistakes)), deals


def _side(entry: Entry, starter: Starter) -> _Side:
    sources, side = entry.sources(), _Side([], set(), {})
    for number, name in enumerate(name for name in entry.traits.files if name in sources):
        code = starter.own_code(name, sources[name])
        places = [(number, token.row + 1) for token in code]
        side.listings.append(listing(name, sources[name]))
        side.lines.update(places)
        for at, passage in enumerate(runs(shapes(code), _PASSAGE)):
            side.passages.setdefault(passage, []).append(places[at : at + _PASSAGE])
    return side
