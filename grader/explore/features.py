"""What makes one game of the reference worth keeping beside the others.

A feature is something that a game has or lacks, such as a test that met equal sides. A record is
something to have more of, such as rolls in a row. Exploring builds on the games that hold either.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from grader.explore.exploration import Run
from grader.explore.instrument import EQUAL, FIRST_EDGE, TAGS, Site
from grader.explore.lines import Reader
from grader.explore.steps import turns_of
from grader.spec.explore_answers import Answers, Span

_LONGEST_RUN = 13
_MOST_KINDS = 24  # among which runs are counted
_MOST_OUTCOMES = 24  # each outcome of a smaller range is a feature


class Near(NamedTuple):
    """The record of how near a test's two sides came, from one direction."""

    site: int
    from_above: bool


@dataclass(frozen=True)
class Found:
    run: Run
    probes: frozenset[int]
    features: dict[Hashable, int]  # the turn at which each came; -1 if that is not known
    records: dict[Hashable, tuple[int, int]]  # how much, and at which turn


class Surveyor:
    def __init__(self, read: Reader, answers: Answers, sites: Sequence[Site]) -> None:
        self.read, self.answers, self.sites = read, answers, sites
        self._kinds: dict[str, int] = {}
        self._of_line = lru_cache(None)(self._of_line_anew)
        self._of_answer = lru_cache(None)(self._of_answer_anew)

    def survey(self, run: Run, log: bytes, cards: bool) -> Found:
        probes = frozenset(array("i", log[: len(log) // 4 * 4]))
        found = Found(run, probes, {}, {})
        self._add_probes(found)
        features, turns, answers = found.features, turns_of(run.steps), run.answers
        kinds: list[tuple[int, int]] = []
        before: tuple[int, ...] = ()
        for number, turn in enumerate(turns):
            lines = [self._of_line(step.text) for step in turn]
            reply = tuple(dict.fromkeys(kind for kind, _ in lines))
            kinds += [(kind, number) for kind, _ in lines]
            own: list[Hashable] = [feature for _, features in lines for feature in features]
            own += [("reply", reply[:6]), ("replies", before[:1], reply[:1])]
            if number:
                key = self.answers.key_for([step.text for step in turns[number - 1]])
                traits = self._of_answer(key, answers[number - 1])
                own += [(trait, reply[:2]) for trait in traits]
            for feature in own:
                features.setdefault(feature, number)
            before = reply
        self._add_runs(found, kinds)
        if run.steps[-1].what == "end":
            ending = tuple(kind for kind, _ in kinds[-2:])
            features["ends", ending, min(len(kinds), 8 + len(kinds) // 4, 14)] = len(answers)
        for k, n in () if cards else run.luck:
            if n <= _MOST_OUTCOMES or k in (0, n - 1):
                features.setdefault(("luck", k, n), -1)
        return found

    def _add_probes(self, found: Found) -> None:
        for code in found.probes:
            test, tag = divmod(code, TAGS)
            if tag >= FIRST_EDGE or tag == 0 or self.sites[test // 2].sort == "division":
                found.features[code] = -1
                continue
            far = tag - EQUAL
            found.features["test", test, max(-2, min(2, far))] = -1
            key = Near(test // 2, far > 0)
            found.records[key] = max(found.records.get(key, (-99, -1)), (-abs(far), -1))

    def _add_runs(self, found: Found, kinds: Sequence[tuple[int, int]]) -> None:
        """The most lines of one kind with none of another between them, and the most in all."""
        present = {kind for kind, _ in kinds if kind < _MOST_KINDS}
        others = range(min(len(self._kinds), _MOST_KINDS))
        for kind in present:
            counts, best = [0] * len(others), [(0, 0)] * len(others)
            for each, turn in kinds:
                if each == kind:
                    for other in others:
                        counts[other] += 1
                        if best[other][0] < counts[other] <= _LONGEST_RUN:
                            best[other] = counts[other], turn
                elif each < _MOST_KINDS:
                    counts[each] = 0
            for other in others:
                found.records["run", kind, other] = best[other]
        for kind, times in Counter(kind for kind, _ in kinds).items():
            found.records["many", kind] = times // 4, kinds[-1][1] // 2

    def _of_line_anew(self, text: str) -> tuple[int, list[Hashable]]:
        line = self.read(text)
        kind = self._kinds.setdefault(line.kind, len(self._kinds))
        features: list[Hashable] = [("kind", kind), ("values", kind, min(len(line.values), 8))]
        features += [("card", card) for card in line.cards]
        for place, number in enumerate(line.numbers[:4]):
            whole, _, fraction = number.lstrip("-").partition(".")
            size = len(whole) if whole != "0" else 0
            features.append(("number", kind, place, number[0] == "-", size, len(fraction[:3])))
        return kind, features

    def _of_answer_anew(self, key: str | None, answer: str) -> list[Hashable]:
        return [*self._traits(key, answer)] if key is not None else []

    def _traits(self, key: str, answer: str) -> Iterator[Hashable]:
        """Which entry it is of, which holes are at their ends, and the order of its numbers."""
        for template in self.answers.templates[key]:
            if (values := template.read(answer)) is None:
                continue
            yield key, template
            numbers = []
            for at, (hole, value) in enumerate(zip(template.holes, values, strict=True)):
                if isinstance(hole, Span):
                    numbers.append(Decimal(value))
                    if hole.units(value) in (hole.low, 0, hole.high):
                        yield key, at, value
                elif len(value) == 1 and any(
                    not template.read(template.fill([*values[:at], other, *values[at + 1 :]]))
                    for other in (chr(ord(value) - 1), chr(ord(value) + 1))
                ):
                    yield key, at, value
            if 1 < len(numbers) <= 4:
                yield key, tuple(sorted(set(numbers)).index(number) for number in numbers)
