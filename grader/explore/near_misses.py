"""Games that just miss something rare, each in its own way.

A student's condition for a rare ending is often too wide, and that shows only beside the ending:
with one round lost, or one tied, or one not played.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import chain, zip_longest

from grader.explore.exploration import Run
from grader.explore.features import Found, Near
from grader.explore.lines import Reader
from grader.explore.sights import kinds_of

_RARE = 0.1  # of the games, in which a test's sides come within one of each other
_MOST = 12


class NearMisses:
    def __init__(self, read: Reader) -> None:
        self._read = read
        self._close: Counter[int] = Counter()  # by the site of the test
        self._ways: dict[Near, dict[frozenset[str], Run]] = defaultdict(dict)
        self._games = 0

    def add(self, found: Found) -> None:
        """A way is known by the kinds of line in it. The shortest game of each is kept."""
        run, self._games = found.run, self._games + 1
        gaps = {key: -level for key, (level, _) in found.records.items() if isinstance(key, Near)}
        self._close.update({near.site for near, gap in gaps.items() if gap <= 1})
        way = frozenset(kinds_of(run.steps, self._read))
        for near, gap in gaps.items():
            if gap == 1 and len(run.steps) <= len(self._ways[near].get(way, run).steps):
                self._ways[near][way] = run

    def choose(self) -> list[Run]:
        """The rarest tests first and in turn, and for each its plainest ways."""
        rare = [near for near in self._ways if self._close[near.site] <= _RARE * self._games]
        rare.sort(key=lambda near: self._close[near.site])
        each = ([self._ways[n][way] for way in sorted(self._ways[n], key=len)] for n in rare)
        return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*each)))))[:_MOST]
