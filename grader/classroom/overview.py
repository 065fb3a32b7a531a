"""index.html: the class at a glance, for the instructor alone."""

from __future__ import annotations

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom.outcome import DOUBT, Mistake, Outcome, Results
from grader.report.pages import render
from grader.result import Points, points

_BINS = 10


@dataclass(frozen=True)
class Bin:
    label: str
    start: str
    students: int


def overview(results: Results) -> bytes:
    scores = results.scores
    return render(
        "class",
        results=results,
        median=points(statistics.median(scores)) if scores else None,
        mean=points(round(statistics.mean(scores), 1)) if scores else None,
        bins=histogram(scores, results.max_score),
        doubt=DOUBT,
        mistakes=_commonest(results.outcomes),
    )


def histogram(scores: Sequence[Points], most: Points) -> list[Bin]:
    """Tenths of the full score, and a last bin for full marks and above."""
    counts = Counter(min(int(round(score * _BINS / most, 6)), _BINS) for score in scores)
    edges = [points(most * step / _BINS) for step in range(_BINS + 1)]
    bins = [
        Bin(f"{edges[n]} to below {edges[n + 1]}", f"{edges[n]}", counts[n]) for n in range(_BINS)
    ]
    return [*bins, Bin(f"{most} or more", f"{most}", counts[_BINS])]


def _commonest(outcomes: Sequence[Outcome]) -> list[tuple[Mistake, list[Outcome]]]:
    makers: defaultdict[Mistake, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        for mistake in outcome.mistakes:
            makers[mistake].append(outcome)
    return sorted(makers.items(), key=lambda pair: -len(pair[1]))
