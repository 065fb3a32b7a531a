"""What all of a program's games, and its own text, say about a line: the grounds for `wording`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from grader.judge.wording_lines import (
    WORD,
    Pair,
    gaps,
    is_drawing,
    numbers,
    operators,
    respellings,
    shape,
    symbols,
    words,
)


class Sample(NamedTuple):
    """One game: its lines, as `align` pairs them, and all the input that it was given."""

    pairs: Sequence[Pair]
    given: str = ""
    usual: bool = True  # False if it need not show what every other game does, such as the menu


class Own:
    """The program's own text, from its string literals."""

    def __init__(self, literals: Collection[str]) -> None:
        self.text = "\n".join(literals)
        self.phrases = {tuple(WORD.findall(text)) for text in literals}
        self._words = set(WORD.findall(self.text))
        self._neighbours = {two for phrase in self.phrases for two in pairwise(phrase)}
        self._with_numbers = sorted(text for text in literals if numbers(text) and words(text))

    def worked_out(self, line: str, given: Collection[str]) -> list[str]:
        """The stretches of a printed line whose words the student did not write."""
        found = list(WORD.finditer(line))
        together = [two for two in pairwise(found) if (two[0][0], two[1][0]) in self._neighbours]
        written = {word for two in together for word in two}

        def is_value(word: re.Match[str]) -> bool:
            repeated = word[0].casefold() in given and (word[0],) not in self.phrases
            return word not in written and (repeated or word[0] not in self._words)

        runs = [list(run) for valued, run in groupby(found, is_value) if valued]
        return [line[run[0].start() : run[-1].end()] for run in runs]

    def unglued(self, line: str, expected: str) -> str:
        """The `USD` of `USD1.50` is the student's word, and the rest is a number."""

        def apart(found: re.Match[str]) -> str:
            glued = found[1] in self._words and found[0] not in self._words
            return f"{found[1]} {found[2]}" if glued and found[0] not in expected else found[0]

        return re.sub(r"\b([^\W\d_]+)(\d+)\b", apart, line)

    def without_own_numbers(self, line: str) -> str:
        """The 3 of `Enter 3 numbers` is no result."""
        for text in self._with_numbers:
            line = line.replace(text, " ")
        return line


class Games:
    """The expected lines of all the games. Each set of numbers is a set of games."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self.usual = {game for game, sample in enumerate(samples) if sample.usual}
        self.given = [frozenset(words(sample.given)) for sample in samples]
        self.expecting_line: dict[str, set[int]] = defaultdict(set)
        self.expecting_shape: dict[str, set[int]] = defaultdict(set)
        self.expecting_word: dict[str, set[int]] = defaultdict(set)
        self.printing_word: dict[str, set[int]] = defaultdict(set)
        self.printing_extra: dict[str, set[int]] = defaultdict(set)  # by the line's shape
        # By a line's words, and the gap between its numbers.
        self.operators: dict[tuple[tuple[str, ...], int], set[str]] = defaultdict(set)
        self.answered: set[str] = set()  # expected lines for which something was ever printed
        self._alike: dict[str, set[str]] = defaultdict(set)  # lines that differ only in numbers
        self._meanings: dict[str, list[str]] = {}
        for game, sample in enumerate(samples):
            for pair in set(sample.pairs):
                self._note(pair, game)
        lines = self.expecting_line
        self.results = [line for line in lines if not self.is_fixed(line)]
        self._drawn_with = {s for line in self.results if is_drawing(line) for s in symbols(line)}
        self._rivals = {(words(line), symbols(line)) for line in lines}
        self.phrases = {phrase for phrase, _ in self._rivals if phrase}

    def _note(self, pair: Pair, game: int) -> None:
        for word in words(pair.seen or ""):
            self.printing_word[word].add(game)
        if (line := pair.expected) is None:
            self.printing_extra[self.shape_in(pair.seen or "", game)].add(game)
            return
        self.expecting_line[line].add(game)
        self.expecting_shape[self.shape_in(line, game)].add(game)
        self._alike[shape(line)].add(line)
        for at, gap in enumerate(gaps(line)):
            self.operators[words(line), at] |= {operators(gap)} - {""}
        self.answered |= {line} if pair.seen is not None else set()
        for word in words(line):
            self.expecting_word[word].add(game)

    def shape_in(self, line: str, game: int) -> str:
        return shape(line, self.given[game])

    def are_all(self, games: set[int]) -> bool:
        return len(self.usual) > 1 and self.usual <= games

    def is_usual(self, word: str) -> bool:
        """Every game expects it, so it tells no result from another."""
        return self.are_all(self.expecting_word.get(word, set()))

    def meant(self, line: str) -> set[str]:
        """The line's words, and the expected words that its new ones lengthen, cut or misspell."""
        meant, known = set(words(line)), self.expecting_word
        for word in meant - known.keys():
            if word not in self._meanings:
                stems = [k for k in known if k.startswith(word) or word.startswith(k)]
                stems = [k for k in stems if min(len(k), len(word)) > 2]
                self._meanings[word] = stems or respellings(word, known)
            meant.update(self._meanings[word])
        return meant

    def counts(self, line: str) -> bool:
        """Whether the line's numbers change from place to place."""
        return bool(numbers(line)) and len(self._alike[shape(line)]) > 1

    def is_fixed(self, line: str) -> bool:
        """Every game has it, with the same numbers: a banner or a menu."""
        return self.are_all(self.expecting_line[line]) and not self.counts(line)

    def is_ornament(self, drawing: str, games: set[int]) -> bool:
        """It is in every game, and is no part of a picture that depends on the input."""
        everywhere = self.are_all(games) or (games == self.usual and not self._drawn_with)
        return everywhere and self._drawn_with.isdisjoint(symbols(drawing))

    def differences(self, line: str) -> Iterator[tuple[set[str], set[str]]]:
        """For each other expected line: what only this one has, and what only the other has."""
        own_words, own_symbols = words(line), symbols(line)
        for other_words, other_symbols in self._rivals:
            if other_words != own_words:
                yield set(own_words) - set(other_words), set(other_words) - set(own_words)
            elif len(other_symbols) == len(own_symbols):
                yield set(own_symbols) - set(other_symbols), set(other_symbols) - set(own_symbols)
