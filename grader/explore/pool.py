"""The games found so far: which to build on, and in the end which to keep."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from random import Random

from grader.explore.exploration import Run
from grader.explore.features import Found, Near

_HOLDERS = 4  # the games kept for each feature
_GAME_COST = 40  # starting a program, in lines of play
_WORTH = (1, 0.3, 0.1)  # of the first game with a feature, the second and the third


class Pool:
    def __init__(self) -> None:
        self.played: list[Run] = []
        self.found: list[Found] = []  # those that hold a feature or a record
        self.times: Counter[Hashable] = Counter()
        self._holders: dict[Hashable, list[tuple[Found, int]]] = defaultdict(list)
        self._best: dict[Hashable, int] = {}
        self._keys: list[Hashable] = []
        self._news: list[tuple[Found, int]] = []
        self._far: dict[Hashable, None] = {}  # the records of tests whose sides were never equal
        self._seen: set[Hashable] = set()

    def add(self, found: Found) -> bool:
        """Whether it holds anything new."""
        run = found.run
        if (key := (run.answers, run.piped, *(step.text for step in run.steps))) in self._seen:
            return False
        self._seen.add(key)
        self.played.append(run)
        held, news = dict(found.features), []
        for name, (level, turn) in found.records.items():
            if name in self._best and level > self._best[name]:
                self._holders[name].clear()
                self.times[name] = 0
            if level >= self._best.get(name, level):
                self._best[name], held[name] = level, turn
        for name in found.records:
            if isinstance(name, Near):
                met = any(self._best.get(Near(name.site, side)) == 0 for side in (False, True))
                self._far[name] = None
                for side in (False, True) if met else ():
                    self._far.pop(Near(name.site, side), None)
        kept = False
        for name, turn in held.items():
            if name not in self.times:
                self._keys.append(name)
            self.times[name] += 1
            if self.times[name] == 1:
                news.append(turn)
            holders = self._holders[name]
            if len(holders) < _HOLDERS:
                holders.append((found, turn))
                kept = True
            elif _cost(run) < _cost(holders[-1][0].run):
                holders[-1], kept = (found, turn), True
        if kept:
            self.found.append(found)
        if news:
            self._news += [(found, max(news))] * 3
        return bool(news)

    def parent(self, chooser: Random) -> tuple[Run, int]:
        """A game with something new or rare, and the turn at which to vary it."""
        if self._news and chooser.random() < 0.5:
            found, turn = self._news.pop()
        elif self._far and chooser.random() < 0.3:
            found, turn = chooser.choice(self._holders[chooser.choice(list(self._far))])
        else:
            name = min(chooser.choices(self._keys, k=12), key=self.times.__getitem__)
            found, turn = chooser.choice(self._holders[name])
        turns = len(found.run.answers)
        if turn < 0 or chooser.random() < 0.25:
            return found.run, chooser.randint(0, turns)
        return found.run, max(0, turn - chooser.choice((0, 0, 1)))

    def choose(self, first: Sequence[Found], most: int, most_lines: int) -> list[Found]:
        """Those given, and then the games that add the most for what they cost."""
        had: Counter[Hashable] = Counter()
        chosen: dict[int, Found] = {}

        def held(found: Found) -> Iterable[Hashable]:
            tops = (name for name, (n, _) in found.records.items() if n == self._best[name])
            return [*found.features, *tops]

        def merit(found: Found) -> float:
            # What few games have is what a student's own tries will have missed.
            worth = (_WORTH[had[n]] / self.times[n] ** 0.5 for n in held(found) if had[n] < 3)
            return -float(sum(worth)) / _cost(found.run)

        def take(found: Found) -> None:
            if id(found) not in chosen:
                chosen[id(found)] = found
                had.update(held(found))

        for found in first:
            take(found)
        heap = [
            (merit(found), at) for at, found in enumerate(self.found) if id(found) not in chosen
        ]
        heapq.heapify(heap)
        lines = sum(len(found.run.steps) for found in chosen.values())
        while heap and len(chosen) < most and lines < most_lines:
            _, at = heapq.heappop(heap)
            now = merit(self.found[at])
            if heap and now > heap[0][0]:
                heapq.heappush(heap, (now, at))
            elif now:
                take(self.found[at])
                lines += len(self.found[at].run.steps)
        return list(chosen.values())


def _cost(run: Run) -> int:
    return _GAME_COST + len(run.steps) + len(run.piped or "") // 40
