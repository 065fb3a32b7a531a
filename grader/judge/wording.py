"""Wording apart from substance: which differences between lines are only slips of wording.

No word's meaning is used. Wording is what the student wrote into the program as text, and what the
expected output has whatever the input. Substance is all that the program works out or repeats from
its input, and every word that tells one expected line from another, as `high` does from `low`.
What cannot be shown to be wording is substance.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby, pairwise
from typing import NamedTuple

from grader.judge.wording_lines import WORD, Pair, align, numbers, same_numbers, shape, symbols
from grader.judge.wording_lines import words as words_of
from grader.judge.wording_literals import literals

__all__ = ["Pair", "Sample", "align", "find_slips", "literals"]

_RESPELT = 0.75  # how alike two spellings of one word are


class Sample(NamedTuple):
    """One game: its lines, as `align` pairs them, and all the input that it was given."""

    pairs: Sequence[Pair]
    given: str = ""
    usual: bool = True  # False if it need not show what every other game does, such as the menu


def find_slips(samples: Sequence[Sample], own: Collection[str]) -> set[Pair]:
    """The differing pairs that are only wording. `own` are the program's `literals`.

    Pass the games that matched too: they show what stays the same from game to game.
    """
    known = _Known(samples, own)
    verdicts: dict[Pair, bool] = {}
    for game, sample in enumerate(samples):
        for pair in dict.fromkeys(sample.pairs):
            if pair.expected != pair.seen and verdicts.get(pair, True):
                verdicts[pair] = known.is_slip(pair, game)
    return {pair for pair, is_slip in verdicts.items() if is_slip}


class _Known:
    """What all the games together, and the program's own text, say about a line."""

    def __init__(self, samples: Sequence[Sample], own: Collection[str]) -> None:
        self.samples = samples
        self.usual = {game for game, sample in enumerate(samples) if sample.usual}
        self.given = [frozenset(words_of(sample.given)) for sample in samples]
        self.own_text = "\n".join(own)
        self.own_words = set(WORD.findall(self.own_text))
        self.own_phrases = {tuple(WORD.findall(text)) for text in own}
        self.own_neighbours = {two for phrase in self.own_phrases for two in pairwise(phrase)}
        # The games that expect each line, each shape of line, and each word.
        self.lines: dict[str, set[int]] = defaultdict(set)
        self.shapes: dict[str, set[int]] = defaultdict(set)
        self.words: dict[str, set[int]] = defaultdict(set)
        self.alike: dict[str, set[str]] = defaultdict(set)  # lines that differ only in numbers
        self.extras: dict[str, set[int]] = defaultdict(set)
        for game, sample in enumerate(samples):
            for line, seen, _ in set(sample.pairs):
                if line is None:
                    self.extras[shape(seen or "", self.given[game])].add(game)
                    continue
                self.lines[line].add(game)
                self.shapes[shape(line, self.given[game])].add(game)
                self.alike[shape(line)].add(line)
                for word in words_of(line):
                    self.words[word].add(game)
        pairs = {pair for sample in samples for pair in sample.pairs if pair.expected is not None}
        self.paired = {pair.expected for pair in pairs if pair.seen is not None}
        varying = [line for line in self.lines if not self._everywhere(self.lines[line])]
        self.drawn_with = {s for line in varying if _is_drawing(line) for s in symbols(line)}
        self.rivals = {(words_of(line), symbols(line)) for line in self.lines}
        # Until a program gets a result right, nothing shows that it attempts this assignment.
        self.attempts = False
        self.attempts = any(
            pair.expected == pair.seen or self.is_slip(pair, game)
            for game, sample in enumerate(samples)
            for pair in sample.pairs
            if pair.expected and pair.seen and not pair.prompt and not self._fixed(pair.expected)
        )

    def is_slip(self, pair: Pair, game: int) -> bool:
        expected, seen, prompt = pair
        if expected is None:
            return self._is_harmless_extra(seen or "", game)
        if prompt:
            return self._is_reworded_prompt(expected, seen or "", game)
        if _is_drawing(expected) and not self._is_ornament(expected, self.lines[expected]):
            return False
        if seen is None:
            return self.attempts and self._fixed(expected) and expected not in self.paired
        return self._is_reworded(expected, seen, game)

    def _everywhere(self, games: set[int]) -> bool:
        return len(self.usual) > 1 and self.usual <= games

    def _fixed(self, line: str) -> bool:
        """Every game has it, with the same numbers: a banner or a menu."""
        return self._everywhere(self.lines[line]) and (
            len(self.alike[shape(line)]) == 1 or not numbers(line)
        )

    def _is_ornament(self, line: str, games: set[int]) -> bool:
        return self._everywhere(games) and self.drawn_with.isdisjoint(symbols(line))

    def _is_reworded_prompt(self, expected: str, seen: str, game: int) -> bool:
        counts = len(self.alike[shape(expected)]) > 1
        stated = not numbers(seen) or set(numbers(seen)) <= set(numbers(self.own_text))
        return (
            (same_numbers(expected, seen) or (stated and not counts))
            and _holds(expected, self._worked_out(seen, game))
            and not (seen in self.lines and words_of(seen) != words_of(expected))
            and not self._takes_a_rivals_side(expected, seen)
        )

    def _is_reworded(self, expected: str, seen: str, game: int) -> bool:
        fixed, values = self._fixed(expected), self._worked_out(seen, game)
        written = seen.strip() in self.own_text
        keeps_numbers = same_numbers(expected, seen) or (
            fixed and written and set(numbers(expected)) <= set(numbers(seen))
        )
        if seen in self.lines or not keeps_numbers or not _holds(expected, values):
            return False
        wanted, found = words_of(expected), words_of(seen)
        new = [word for word in found if word not in self.words]
        kept = {w for w in wanted if w in found or get_close_matches(w, new, 1, _RESPELT)}
        lost = set(wanted) - kept
        most_is_kept = 2 * len(lost) < len(set(wanted)) or not lost
        if self._takes_a_rivals_side(expected, seen):
            return False
        if fixed and Pair(expected, expected) in self.samples[game].pairs:
            return most_is_kept  # a menu that is written out twice, once with a slip
        if wanted != found and self._has_the_right_words(expected, seen, values):
            return False
        if fixed:
            return most_is_kept or self.attempts
        if lost & self.given[game]:
            return False
        given = {*numbers(self.samples[game].given), *self.given[game]}
        results = {*numbers(seen), *(word for value in values for word in words_of(value))}
        always_due = self._everywhere(self.shapes[shape(expected, self.given[game])])
        if not written and results and (always_due or results - given):
            # The values carry the result. But a word that is only dropped may have been one.
            replaced = not set(found) <= set(wanted)
            return replaced or most_is_kept or all(len(self.words[word]) > 1 for word in lost)
        return most_is_kept and self._stays_apart_from_rivals(expected, seen, kept)

    def _worked_out(self, seen: str, game: int) -> list[str]:
        """The stretches of a printed line whose words the student did not write."""
        found = list(WORD.finditer(seen))
        written = {
            word
            for one, other in pairwise(found)
            if (one[0], other[0]) in self.own_neighbours
            for word in (one, other)
        }

        def is_value(word: re.Match[str]) -> bool:
            repeated = word[0].casefold() in self.given[game] and (word[0],) not in self.own_phrases
            return word not in written and (repeated or word[0] not in self.own_words)

        runs = [list(run) for valued, run in groupby(found, is_value) if valued]
        return [seen[run[0].start() : run[-1].end()] for run in runs]

    def _has_the_right_words(self, expected: str, seen: str, values: list[str]) -> bool:
        """A program that holds the expected text, and prints another, took a wrong branch."""
        repeated = set(WORD.findall(" ".join(values)))
        phrase = tuple(word for word in WORD.findall(expected) if word not in repeated)
        missing = tuple(word for word in phrase if word.casefold() not in words_of(seen))
        return any(each and each in self.own_phrases for each in (phrase, missing))

    def _differences(self, expected: str) -> Iterator[tuple[set[str], set[str]]]:
        """For each other expected line: what only this one has, and what only the other has."""
        own_words, own_symbols = words_of(expected), symbols(expected)
        for other_words, other_symbols in self.rivals:
            if other_words != own_words:
                yield set(own_words) - set(other_words), set(other_words) - set(own_words)
            elif len(other_symbols) == len(own_symbols):
                yield set(own_symbols) - set(other_symbols), set(other_symbols) - set(own_symbols)

    def _takes_a_rivals_side(self, expected: str, seen: str) -> bool:
        found = {*words_of(seen), *symbols(seen)}
        return any(
            (theirs or (ours and words_of(seen) in {words for words, _ in self.rivals if words}))
            and theirs <= found
            and not ours & found
            and (ours or words_of(expected))
            for ours, theirs in self._differences(expected)
        )

    def _stays_apart_from_rivals(self, expected: str, seen: str, kept: set[str]) -> bool:
        found = {*kept, *words_of(seen), *symbols(seen)}
        return not any(
            (ours and not ours & found) or (theirs and theirs <= found and words_of(expected))
            for ours, theirs in self._differences(expected)
        )

    def _is_harmless_extra(self, seen: str, game: int) -> bool:
        """It is no result, and it comes whenever one of its neighbours is due."""
        games = self.extras[shape(seen, self.given[game])]
        if not self.attempts:
            return False
        if _is_drawing(seen):
            return self._is_ornament(seen, games)
        if seen in self.lines:
            return self._fixed(seen) and self._everywhere(games)
        found = set(words_of(seen))
        repeated = set(words_of(" ".join(self._worked_out(seen, game))))
        results = (line for line in self.lines if not self._fixed(line))
        if found <= repeated or any(words_of(r) and set(words_of(r)) == found for r in results):
            return False
        pairs = self.samples[game].pairs
        at = pairs.index(Pair(None, seen))
        sides = (reversed(pairs[:at]), pairs[at:])
        neighbours = [next((p.expected for p in side if p.expected), None) for side in sides]
        due = [self.shapes[shape(line, self.given[game])] for line in neighbours if line]
        return any(each and each <= games for each in (self.usual, *due))


def _is_drawing(line: str) -> bool:
    return not any(character.isalnum() for character in line)


def _holds(line: str, values: list[str]) -> bool:
    """Whether the line has these stretches of text, whole and in order."""
    start = 0
    for value in values:
        if not (found := re.compile(rf"(?<!\w){re.escape(value)}(?!\w)").search(line, start)):
            return False
        start = found.end()
    return True
