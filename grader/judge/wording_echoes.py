"""Numbers in a result that only repeat the input, as 2 and 3 do in `2 and 3 make 5`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from grader.judge.wording_facts import Games, Sample
from grader.judge.wording_lines import gaps, numbers, same_numbers, shape, symbols, words
from grader.judge.wording_sense import Sort


class Echoes:
    """For each shape of line, the places that hold the same piece of the input in every game."""

    def __init__(self, samples: Sequence[Sample], side: int) -> None:
        self._sources: dict[tuple[str, int], set[int]] = {}
        self._lines: dict[str, set[str]] = defaultdict(set)
        for sample in samples:
            places: dict[float, set[int]] = defaultdict(set)
            for place, number in enumerate(numbers(sample.given)):
                places[float(number)].add(place)
            for line in {(pair.expected, pair.seen)[side] or "" for pair in sample.pairs}:
                self._lines[form := shape(line)].add(line)
                for at, number in enumerate(numbers(line)):
                    found = places[float(number)]
                    self._sources[form, at] = self._sources.get((form, at), found) & found

    def split(self, line: str) -> tuple[list[float], list[str]]:
        """The numbers that are repeated, and the rest. One of a list is never just repeated."""
        listed = [not gap.strip(" ,;") for gap in gaps(line)]
        repeated, rest, form = [], [], shape(line)
        for at, number in enumerate(numbers(line)):
            if self._sources.get((form, at)) and not any(listed[max(0, at - 1) : at + 1]):
                repeated.append(float(number))
            else:
                rest.append(number)
        return repeated, rest

    def is_shown(self, line: str) -> bool:
        """In one line alone, a result may equal the input by chance."""
        return len(self._lines[shape(line)]) > 1


def but_for_echoes(games: Games, due: Echoes, printed: Echoes, expected: str, seen: str) -> Sort:
    """Whether the numbers are the same, once the input that only one line repeats is left out."""
    (ours, wanted), (theirs, found) = due.split(expected), printed.split(seen)
    if len(ours) == len(theirs) or not same_numbers(" ".join(wanted), " ".join(found)):
        return "substance"
    fewer, more = sorted((ours, theirs), key=len)
    remaining = iter(more)
    if not all(number in remaining for number in fewer):
        return "substance"
    if more is theirs:
        if {*words(seen), *symbols(seen)} <= {*words(expected), *symbols(expected)}:
            return "substance"  # nothing says what the further number is
        return "wording" if printed.is_shown(seen) and (wanted or not ours) else "unsure"
    if wanted:
        return "wording" if due.is_shown(expected) else "unsure"
    own_words = set(words(expected))
    if all(map(games.is_usual, own_words)):
        return "substance"  # the number was all that the line had to tell
    rivals = (set(words(line)) for line in games.results if due.split(line)[0])
    chosen = any(other != own_words and other & own_words for other in rivals)
    return "wording" if chosen and not theirs else "unsure"
