"""Finding the choices that take a menu through the lab's four steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from .cards import PLAYERS, is_regular
from .dialogue import Run, Script
from .listings import split_decks
from .reading import Spots, cards_of

Visit = Callable[[Script], tuple[Script, Run, Spots]]
Progress = tuple[bool, ...]  # for each step that was shown, whether it looks right

_STEPS = 4  # the ordered deck, the shuffled deck, the hands, the sorted hands
_MOST_SILENT = 2  # choices that show no cards, before one that does


def tour(script: Script, keys: Sequence[str], visit: Visit) -> Script:
    while len(_progress(*visit(script)[1:])) < _STEPS:
        further = _next_step(script, keys, visit)
        if further is None:
            break
        script = further
    return script


def _next_step(script: Script, keys: Sequence[str], visit: Visit) -> Script | None:
    """The fewest choices that show the next step done right, or failing that, shown at all."""
    _, run, before = visit(script)
    done = len(_progress(run, before))
    fallback, paths = None, [script]
    for _ in range(_MOST_SILENT + 1):
        silent = []
        for path in paths:
            for key in keys:
                if key in path.choices[len(script.choices) :]:
                    continue
                longer, run, spots = visit(replace(path, choices=(*path.choices, key)))
                progress = _progress(run, spots)
                if len(progress) > done and progress[done]:
                    return longer
                if len(progress) > done or run.game.ending.cut_short:
                    fallback = fallback or longer
                elif len(spots) == len(before) and run.pending and run.pending.name == script.menu:
                    silent.append(longer)
        paths = silent
    return fallback if fallback and visit(fallback)[1].asked != visit(script)[1].asked else None


def _progress(run: Run, spots: Spots) -> Progress:
    listings, rest = split_decks(spots, run.size_row, most=2)
    decks, hands = [cards_of(deck) for deck in listings], cards_of(rest)
    full = PLAYERS * run.size
    half = len(hands) // 2 if len(hands) % full else min(full, len(hands) // 2)
    dealt, again = hands[:half], hands[-half:]
    steps = [is_regular(decks[0])] if decks else []
    if len(decks) > 1:
        steps.append(decks[1] != decks[0])
        if 0 < len(hands) < len(decks[0]):
            steps.append(True)
            if len(hands) >= (PLAYERS + 2) * run.size:
                kept = (Counter(dealt) & Counter(again)).total()
                steps.append(dealt != again and kept > len(dealt) / 2)
    return tuple(steps)
