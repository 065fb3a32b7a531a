"""Wording apart from substance: which differences between lines are only slips of wording.

Apart from negation, no word's meaning is used. Wording is what the student wrote into the program
as text, and what the expected output has whatever the input. Substance is all that the program
works out, and every word that tells one expected line from another, as `high` does from `low`.
What could be either is left to a person.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from grader.judge.wording_echoes import Echoes, but_for_echoes
from grader.judge.wording_facts import Games, Own, Sample
from grader.judge.wording_lines import (
    WORD,
    Pair,
    align,
    is_drawing,
    numbers,
    respellings,
    same_numbers,
    shape,
    symbols,
    words,
)
from grader.judge.wording_literals import literals
from grader.judge.wording_sense import Sort, sense, worst

__all__ = ["Pair", "Sample", "align", "literals", "sort_differences"]

_MOST_EFFORT = 3_000_000  # lines looked at, which is about a second's work


def sort_differences(samples: Sequence[Sample], own: Collection[str]) -> dict[Pair, Sort]:
    """Which differing pairs are only wording. `own` are the program's `literals`.

    Pass the games that matched too: they show what stays the same from game to game.
    """
    games, text = Games(samples), Own(own)
    echoes = Echoes(samples, 0), Echoes(samples, 1)
    results = set(games.results)
    pairs = [(n, pair) for n, sample in enumerate(samples) for pair in dict.fromkeys(sample.pairs)]
    effort = 10 * len(games.phrases) + max((len(sample.pairs) for sample in samples), default=0)
    differing = [(game, pair) for game, pair in pairs if pair.expected != pair.seen]
    del differing[_MOST_EFFORT // (1 + effort) :]  # so many differences are no slips
    attempts = any(
        pair.expected == pair.seen
        or _Reading(games, text, echoes, game, False).sort(pair) != "substance"
        for game, pair in (
            *(each for each in pairs if each[1].expected == each[1].seen),
            *differing,
        )
        if pair.expected in results and pair.seen and not pair.prompt
    )
    sorts: dict[Pair, Sort] = {}
    for game, pair in differing:
        if (so_far := sorts.get(pair, "wording")) != "substance":
            sorts[pair] = worst(so_far, _Reading(games, text, echoes, game, attempts).sort(pair))
    return sorts


@dataclass(frozen=True)
class _Reading:
    """One game's lines, in the light of all."""

    games: Games
    own: Own
    echoes: tuple[Echoes, Echoes]  # in the expected lines, and in the printed ones
    game: int
    # Until it gets some result right, nothing shows that a program attempts this assignment.
    attempts: bool

    def sort(self, pair: Pair) -> Sort:
        expected, seen = pair.expected, pair.seen
        if pair.rebroken:
            return self._sort_rebroken(pair)
        if expected is None or seen is None or pair.prompt:
            return "wording" if self._is_slip(expected, seen, pair.prompt) else "substance"
        seen = self.own.unglued(seen, expected)
        if not self._is_slip(expected, seen, False):
            return "substance"
        values: Sort = "wording"
        if not self._keeps_the_numbers(expected, seen):
            values = but_for_echoes(self.games, *self.echoes, expected, seen)
        return worst(values, sense(self.games, self.game, expected, seen))

    def _sort_rebroken(self, pair: Pair) -> Sort:
        """Where lines have no labels, as in a grid or a list, their breaks are the result."""
        if pair.expected is None:
            return "wording" if pair.rebroken == "text" else "unsure"
        if not set(words(pair.expected)) - self.games.given[self.game]:
            return "substance"
        written = set(words(pair.expected)) & set(words(self.own.text))
        return "wording" if pair.rebroken == "text" and written else "unsure"

    def _is_slip(self, expected: str | None, seen: str | None, prompt: bool) -> bool:
        games = self.games
        if expected is None:
            return self.attempts and self._is_harmless_extra(seen or "")
        if prompt:
            return self._is_reworded_prompt(expected, seen or "")
        if is_drawing(expected) and not games.is_ornament(expected, games.expecting_line[expected]):
            return False
        if seen is None:
            return self.attempts and games.is_fixed(expected) and expected not in games.answered
        if seen in games.expecting_line or self._takes_a_rivals_side(expected, seen):
            return False
        return self._keeps_the_values(expected, seen) and self._is_reworded(expected, seen)

    def _values(self, seen: str) -> list[str]:
        return self.own.worked_out(seen, self.games.given[self.game])

    def _is_reworded_prompt(self, expected: str, seen: str) -> bool:
        stated = set(numbers(seen)) <= set(numbers(self.own.text))
        asks = not seen[-1:].isalnum() and shape(seen) not in self.games.expecting_shape
        numbered = asks and not numbers(expected)
        free = (stated or numbered) and not self.games.counts(expected)
        return (
            (self._same_numbers(expected, seen) or free)
            and _holds(expected, self._values(seen))
            and not (seen in self.games.expecting_line and words(seen) != words(expected))
            and not self._takes_a_rivals_side(expected, seen)
        )

    def _same_numbers(self, expected: str, seen: str) -> bool:
        readings = (seen, self.own.without_own_numbers(seen))
        return any(same_numbers(expected, reading) for reading in readings)

    def _keeps_the_values(self, expected: str, seen: str) -> bool:
        values, given = self._values(seen), self.games.samples[self.game].given
        if not set(symbols(seen)) <= {*expected, *self.own.text} or not _holds(expected, values):
            return False
        if self.games.is_fixed(expected):
            return True
        # In text that is passed on from the input, punctuation and spaces are values too.
        passed_on = values and (set(symbols(expected)) - set(seen)) & set(symbols(given))
        only_spaced = values and seen.strip() == expected.strip() == values[0]
        return not passed_on and not only_spaced

    def _keeps_the_numbers(self, expected: str, seen: str) -> bool:
        written = seen.strip() in self.own.text and set(numbers(expected)) <= set(numbers(seen))
        return (written and self.games.is_fixed(expected)) or self._same_numbers(expected, seen)

    def _is_reworded(self, expected: str, seen: str) -> bool:
        games, given = self.games, self.games.given[self.game]
        wanted, found = set(words(expected)), set(words(seen))
        new = [word for word in found if word not in games.expecting_word]
        kept = {w for w in wanted if w in found or respellings(w, new)}
        lost = wanted - kept
        most_is_kept = 2 * len(lost) < len(wanted) or not lost
        if games.is_fixed(expected) and Pair(expected, expected) in games.samples[self.game].pairs:
            return most_is_kept  # a menu that is written out twice, once with a slip
        if self._took_another_branch(expected, seen):
            return False
        if games.is_fixed(expected):
            return most_is_kept or self.attempts
        if lost & given:
            return False
        values = {*numbers(seen), *words(" ".join(self._values(seen)))}
        worked_out = values - given - set(numbers(games.samples[self.game].given))
        always_due = games.are_all(games.expecting_shape[games.shape_in(expected, self.game)])
        if values and (always_due or worked_out) and seen.strip() not in self.own.text:
            # The values carry the result. But a word that is only dropped may have been one.
            recurring = all(len(games.expecting_word[word]) > 1 for word in lost)
            return bool(found - wanted) or most_is_kept or recurring
        shown = {*kept, *found, *symbols(seen)}
        # What every game has is the frame round the word that tells this result from the others.
        only_the_frame = all(map(games.is_usual, lost)) and not all(map(games.is_usual, kept))
        return (most_is_kept or only_the_frame) and not any(
            (ours and not ours & shown) or (theirs and theirs <= shown and wanted)
            for ours, theirs in games.differences(expected)
        )

    def _took_another_branch(self, expected: str, seen: str) -> bool:
        """The program holds the expected text, and printed other words."""
        wanted, found = set(words(expected)), set(words(seen))
        always_added = all(self.games.are_all(self.games.printing_word[w]) for w in found - wanted)
        if wanted <= found and always_added:
            return False
        values = WORD.findall(" ".join(self._values(seen)))
        phrase = tuple(word for word in WORD.findall(expected) if word not in values)
        missing = tuple(word for word in phrase if word.casefold() not in found)
        return any(each and each in self.own.phrases for each in (phrase, missing))

    def _takes_a_rivals_side(self, expected: str, seen: str) -> bool:
        """It has what tells another expected line from this one, and nothing of the reverse."""
        shown = {*self.games.meant(seen), *symbols(seen)}
        return any(
            (theirs or (ours and words(seen) in self.games.phrases))
            and theirs <= shown
            and not ours & shown
            and (ours or words(expected))
            for ours, theirs in self.games.differences(expected)
        )

    def _is_harmless_extra(self, seen: str) -> bool:
        """It is no result, and it comes whenever one of its neighbours is due."""
        games = self.games
        printing = games.printing_extra[games.shape_in(seen, self.game)]
        if is_drawing(seen):
            return games.is_ornament(seen, printing) and set(symbols(seen)) <= set(self.own.text)
        if seen in games.expecting_line:
            return games.is_fixed(seen) and games.are_all(printing)
        found = set(words(seen))
        only_values = found <= set(words(" ".join(self._values(seen))))
        if only_values or any(set(words(result)) == found for result in games.results):
            return False
        pairs = games.samples[self.game].pairs
        at = pairs.index(Pair(None, seen))
        sides = (reversed(pairs[:at]), pairs[at:])
        neighbours = [next((p.expected for p in side if p.expected), None) for side in sides]
        due = [games.expecting_shape[games.shape_in(n, self.game)] for n in neighbours if n]
        return any(each and each <= printing for each in (games.usual, *due))


def _holds(line: str, values: list[str]) -> bool:
    """Whether the line has these stretches of text, whole and in order."""
    start = 0
    for value in values:
        if not (found := re.compile(rf"(?<!\w){re.escape(value)}(?!\w)").search(line, start)):
            return False
        start = found.end()
    return True
