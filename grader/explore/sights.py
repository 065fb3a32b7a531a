"""What the reference's games show as a whole: its kinds of line, and what its luck brings up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from grader.explore.exploration import Kind, Run, Sight
from grader.explore.lines import Reader
from grader.explore.steps import Steps
from grader.toolkit.cards import rank_of, suit_of

Key = tuple[str, int, str]  # of a `Sight`

UNLIKE = -2  # as a place: the line's number is not the first of the line before, of kind `value`
VARIES = -3  # as a place: one game has two different lines of this kind

_LEAST_GAMES = 16  # that something rarer never came would take too many games to show
_MOST_SIGHTS, _MOST_VALUES = 400, 6


def kinds_of(steps: Steps, read: Reader) -> list[str]:
    """The kinds of line in one game, each once."""
    return list(dict.fromkeys(read(step.text).kind for step in steps if step.what == "line"))


def kinds_in(runs: Sequence[Run], read: Reader) -> dict[str, Kind]:
    texts: dict[str, dict[str, None]] = defaultdict(dict)
    games: Counter[str] = Counter()
    for run in runs:
        lines = dict.fromkeys(step.text.rstrip() for step in run.steps if step.what == "line")
        games.update({read(text).kind for text in lines})
        for text in lines:
            texts[read(text).kind][text] = None
    kinds = {}
    for kind, found in texts.items():
        steady = set.intersection(*(set(read(text).values) for text in found))
        example = min(found, key=len)
        kinds[kind] = Kind(example, tuple(sorted(steady)), len(found), games[kind] == len(runs))
    return kinds


def sights_in(steps: Steps, read: Reader) -> dict[Key, str]:
    """Each with a line that shows it."""
    found: dict[Key, str] = {}
    for text in dict.fromkeys(step.text for step in steps if step.what == "line"):
        line = read(text)
        first = found.setdefault((line.kind, -1, ""), text)
        if read(first).values != line.values:
            found.setdefault((line.kind, VARIES, ""), f"{first.strip()}` and `{text}")
        for card in line.cards:
            for value in (card, rank_of(card), suit_of(card)):
                found.setdefault(("", -1, value), text)
        for place, value in enumerate(() if line.cards else line.values[:_MOST_VALUES]):
            found.setdefault((line.kind, place, value), text)
    lines = [step.text for step in steps if step.what == "line"]
    for above, text in dict.fromkeys(pairwise(lines)):  # one draw must not be a copy of the last
        one, other = read(above), read(text)
        if len(other.numbers) == 1 and one.numbers and one.numbers[0] != other.numbers[0]:
            found.setdefault((other.kind, UNLIKE, one.kind), f"{text.strip()}` after `{above}")
    return found


def common_sights(blind: Sequence[Run], read: Reader) -> tuple[Sight, ...]:
    counts: Counter[Key] = Counter()
    examples: dict[Key, str] = {}
    for run in blind:
        found = sights_in(run.steps, read)
        counts.update(found.keys())
        examples = found | examples
    # A card needs fewer sightings: every card is as likely as the rest.
    least = {True: _LEAST_GAMES // 2, False: _LEAST_GAMES}
    common = [(key, n) for key, n in counts.most_common(_MOST_SIGHTS) if n >= least[not key[0]]]
    return tuple(Sight(*key, examples[key], games) for key, games in common)
