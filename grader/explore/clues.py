"""Reading the luck off a game's lines, as far as the reference's own games show how."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from grader.explore.exploration import Clue, Luck, Run
from grader.explore.lines import Line, Reader
from grader.explore.steps import Steps

_LEAST_OUTCOMES, _LEAST_LINES = 3, 12  # before a number is believed to show a draw
_MOST_EXAMPLES, _MOST_DRAWS = 200, 12


def learn_clues(runs: Iterable[Run], read: Reader) -> dict[str, Clue]:
    samples: dict[str, list[tuple[Line, Luck]]] = defaultdict(list)
    for run in runs:
        before = 0
        for step in run.steps:
            if step.what == "line":
                samples[read(step.text).kind].append(
                    (read(step.text), run.luck[before : step.made])
                )
                before = step.made
    clues = {}
    for kind, pairs in samples.items():
        ((count, times),) = Counter(len(luck) for _, luck in pairs).most_common(1)
        if 0 < count <= _MOST_DRAWS:
            usual = [(line, luck) for line, luck in pairs if len(luck) == count]
            examples = {_first(line): luck for line, luck in usual[:_MOST_EXAMPLES][::-1]}
            sure = times == len(pairs) >= _LEAST_LINES
            clues[kind] = Clue(
                examples, tuple(_offset(usual, at) if sure else None for at in range(count))
            )
    return clues


def guess_luck(steps: Steps, clues: Mapping[str, Clue], read: Reader) -> Luck:
    luck = []
    for step in steps:
        if step.what == "line" and (clue := clues.get((line := read(step.text)).kind)):
            example = clue.examples.get(_first(line)) or next(iter(clue.examples.values()))
            for (k, n), offset in zip(example, clue.offsets, strict=True):
                shown = _less(line, *offset) if offset else None
                luck.append((k, n) if shown is None or shown < 0 else _within(shown, n, clue))
    return tuple(luck)


def shown_draws(steps: Steps, clues: Mapping[str, Clue], read: Reader) -> set[int]:
    """The draws whose outcomes stand in these lines, so that no others could give the same."""
    shown: set[int] = set()
    for step in steps:
        if step.what == "line" and (clue := clues.get(read(step.text).kind)):
            first = step.made - len(clue.offsets)
            shown.update(first + at for at, offset in enumerate(clue.offsets) if offset)
    return shown


def _within(k: int, n: int, clue: Clue) -> tuple[int, int]:
    """The range may vary from turn to turn; a program that names its own takes k as it is."""
    varies = len({n for luck in clue.examples.values() for _, n in luck}) > 1
    return (k, max(n, k + 1)) if varies else (min(k, n - 1), n)


def _first(line: Line) -> str:
    return line.values[0] if line.values else ""


def _less(line: Line, place: int, offset: int) -> int | None:
    whole = place < len(line.numbers) and line.numbers[place].lstrip("-").isdigit()
    return int(line.numbers[place][:18]) - offset if whole else None


def _offset(pairs: Sequence[tuple[Line, Luck]], at: int) -> tuple[int, int] | None:
    """The number on the line that is always this draw plus the same amount."""
    if len({luck[at][0] for _, luck in pairs}) < _LEAST_OUTCOMES:
        return None
    for place in range(len(pairs[0][0].numbers)):
        offsets = {_less(line, place, luck[at][0]) for line, luck in pairs}
        if len(offsets) == 1 and (offset := offsets.pop()) is not None:
            return place, offset
    return None
