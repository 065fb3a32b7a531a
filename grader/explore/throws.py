"""Lines that show random numbers, where every outcome must come up sooner or later."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from grader.explore.clues import numbered, ranges_on
from grader.explore.exploration import Exploration, Run, Throw
from grader.explore.lines import Reader
from grader.explore.steps import Steps

_MOST_OUTCOMES = 40  # to see all of more would take a sound program too many games


def learn_throws(blind: Sequence[Run], exploration: Exploration, read: Reader) -> Iterator[Throw]:
    """Only those whose outcomes come evenly: a line may be printed for some more than others."""
    seen: dict[tuple[str, tuple[int, ...], int], list[tuple[str, str]]] = defaultdict(list)
    for run in blind:
        for key, line, text in numbered(run.steps, read):
            if ranges := ranges_on(key, line.kind, exploration):
                places = tuple(place for place, _, _ in ranges)
                name = key if key in exploration.reveals else line.kind
                outcome = " ".join(line.numbers[place] for place in places)
                seen[name, places, math.prod(n for _, _, n in ranges)].append((outcome, text))
    for (name, places, n), pairs in seen.items():
        times, due = Counter(outcome for outcome, _ in pairs), len(pairs) / n
        even = len(times) >= 0.9 * n and max(times.values()) <= due + 4 * math.sqrt(due)
        if n <= _MOST_OUTCOMES and due >= 4 and even:
            usual = {outcome: text for outcome, text in pairs if times[outcome] >= due / 4}
            yield Throw(name, places, usual, n)


def outcomes_in(steps: Steps, throws: Sequence[Throw], read: Reader) -> Iterator[tuple[int, str]]:
    """Which of the throws each is, and its outcome."""
    index = {throw.line: at for at, throw in enumerate(throws)}
    for key, line, _ in numbered(steps, read) if throws else ():
        at = index.get(key, index.get(line.kind))
        if at is not None and max(throws[at].places) < len(line.numbers):
            yield at, " ".join(line.numbers[place] for place in throws[at].places)
