"""The pairs of a class, most alike first. A large class compares only likely pairs."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from rapidfuzz.distance import Indel

from grader.classroom.copies.traits import Traits

_ALL_PAIRS_UP_TO = 80  # submissions
_NEAREST, _RAREST_RUNS, _SHARERS = 6, 60, 8  # for each submission of a larger class
_RARE, _LEAST_CLASS = 0.03, 6  # below that size nothing is known to be rare


@dataclass(frozen=True)
class Entry:
    student: str  # as grades.csv has it; the members of a team, or an earlier year's folder too
    title: str
    traits: Traits
    sources: Callable[[], Mapping[str, str]]
    team: str = ""
    earlier: bool = False


@dataclass(frozen=True)
class Pair:
    a: Entry
    b: Entry
    similarity: float  # the share of their runs that both have
    mistakes: tuple[str, ...] = ()  # the rare ones that both make, with the same output
    same_deals: int = 0  # how many deal like these two, if that is rare


def find_pairs(entries: Sequence[Entry]) -> tuple[list[Pair], float | None]:
    """The pairs, and the similarity of two submissions taken at random."""
    entries = [entry for entry in entries if entry.traits.runs]
    size = sum(not entry.earlier for entry in entries)
    most = max(min(3, size // 3), _RARE * size) if size >= _LEAST_CLASS else 0
    rare = {
        trait: holders
        for trait, holders in _holders(
            (*e.traits.mistakes, *e.traits.deals) for e in entries
        ).items()
        if 1 < len(holders) <= most
    }
    few = len(entries) <= _ALL_PAIRS_UP_TO
    chosen = set(combinations(range(len(entries)), 2) if few else _likely(entries))
    chosen.update(pair for holders in rare.values() for pair in pairwise(holders))
    pairs = []
    for first, second in sorted(chosen):
        a, b = entries[first], entries[second]
        if not a.earlier and not (a.team and a.team == b.team):
            alike = (
                t
                for key, t in a.traits.mistakes.items()
                if key in b.traits.mistakes and key in rare
            )
            deals = [len(rare[deal]) for deal in a.traits.deals & b.traits.deals if deal in rare]
            pairs.append(Pair(a, b, _similarity(a, b), tuple(alike), min(deals, default=0)))
    pairs.sort(key=lambda pair: (-pair.similarity, -len(pair.mistakes), not pair.same_deals))
    if size < _LEAST_CLASS:
        return pairs, None
    ordered = sorted(entries[:size], key=lambda entry: entry.student[::-1])  # as good as shuffled
    return pairs, statistics.median(
        _similarity(*two) for two in pairwise(ordered[:_ALL_PAIRS_UP_TO])
    )


def _similarity(a: Entry, b: Entry) -> float:
    """What two sorted lists have in common, in order, is all that they have in common."""
    return round(Indel.normalized_similarity(a.traits.runs, b.traits.runs), 3)


def _likely(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """Each with those who share most of its rarest runs, at a cost that no class makes grow."""
    holders = _holders(set(entry.traits.runs) for entry in entries)
    turns: Counter[Hashable] = Counter()
    twins = _holders([entry.traits.runs.tobytes()] for entry in entries)
    for same in twins.values():
        yield from combinations(same, 2) if len(same) <= _SHARERS else pairwise(same)
    for index, entry in enumerate(entries):
        own = set(entry.traits.runs)
        turns.update(own)
        alike = len(twins[entry.traits.runs.tobytes()])
        shared = sorted((len(holders[run]), run) for run in own if len(holders[run]) > alike)
        votes: Counter[int] = Counter()
        for _, run in shared[:_RAREST_RUNS]:
            votes.update(holders[run][max(0, turns[run] - 1 - _SHARERS) : turns[run] + _SHARERS])
        del votes[index]
        for other, _ in votes.most_common(_NEAREST):
            yield min(index, other), max(index, other)


def _holders(traits: Iterable[Iterable[Hashable]]) -> dict[Hashable, list[int]]:
    holders = defaultdict(list)
    for index, own in enumerate(traits):
        for trait in own:
            holders[trait].append(index)
    return holders
