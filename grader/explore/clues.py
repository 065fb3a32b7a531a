"""Reading the luck off a game's lines, as far as the reference's own games show how."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from grader.explore.exploration import Clue, Exploration, Luck, Reveal, Run
from grader.explore.lines import Line, Reader
from grader.explore.steps import Step, Steps
from grader.world.world import Draw

_LEAST_OUTCOMES, _LEAST_LINES = 3, 12  # before a number is believed to show a draw
_MOST_EXAMPLES, _MOST_DRAWS = 200, 12


def learn_clues(runs: Iterable[Run], read: Reader) -> dict[str, Clue]:
    samples: dict[str, list[tuple[Line, Luck]]] = defaultdict(list)
    after: dict[str, dict[str, Luck]] = defaultdict(dict)
    for run in runs:
        before = 0
        for step, line, leads in _led_to(run.steps, read):
            samples[line.kind].append((line, luck := run.luck[before : step.made]))
            before = step.made
            for lead in leads if len(after[line.kind]) < _MOST_EXAMPLES else ():
                after[line.kind].setdefault(lead, luck)
    clues = {}
    for kind, pairs in samples.items():
        ((count, times),) = Counter(len(luck) for _, luck in pairs).most_common(1)
        if 0 < count <= _MOST_DRAWS:
            usual = [(line, luck) for line, luck in pairs if len(luck) == count]
            examples = {_first(line): luck for line, luck in usual[:_MOST_EXAMPLES][::-1]}
            sure = times == len(pairs) >= _LEAST_LINES
            offsets = tuple(_offset(usual, at) if sure else None for at in range(count))
            steady = len({tuple(n for _, n in luck) for _, luck in usual}) == 1
            clues[kind] = Clue(examples, offsets, steady, after[kind] if times < len(pairs) else {})
    return clues


def _led_to(steps: Steps, read: Reader) -> Iterator[tuple[Step, Line, tuple[str, str]]]:
    """Each line with what led to it: the line before and the answer between, or that line alone."""
    before = answer = ""
    for step in steps:
        if step.what == "line":
            line = read(step.text)
            yield step, line, (f"{before}\n{answer}\n{_first(line)}", f"{before}\n{_first(line)}")
            before, answer = line.kind, ""
        else:
            answer = step.text


def learn_reveals(
    runs: Iterable[Run], clues: Mapping[str, Clue], read: Reader
) -> dict[str, tuple[Reveal, ...]]:
    samples: dict[str, list[tuple[Line, Luck]]] = defaultdict(list)
    for run in runs:
        for key, line, _ in numbered(run.steps, read):
            if line.numbers and not (line.kind in clues and any(clues[line.kind].offsets)):
                samples[key].append((line, run.luck[: 2 * _MOST_DRAWS]))
    reveals = {}
    for key, pairs in samples.items():
        draws = range(min(len(luck) for _, luck in pairs) * (len(pairs) >= _LEAST_LINES))
        found = [
            Reveal(at, *offset, pairs[0][1][at][1])
            for at in draws
            if len({luck[at][1] for _, luck in pairs}) == 1 and (offset := _offset(pairs, at))
        ]
        if found:
            reveals[key] = tuple(found)
    return reveals


def numbered(steps: Steps, read: Reader) -> Iterator[tuple[str, Line, str]]:
    """Each line with its text, and a key that says which of its kind it is in this game."""
    times: Counter[str] = Counter()
    for step in steps:
        if step.what == "line":
            line = read(step.text)
            times[line.kind] += 1
            yield f"{times[line.kind]}:{line.kind}", line, step.text


def guess_luck(steps: Steps, exploration: Exploration, read: Reader) -> Luck:
    luck: list[Draw] = []
    revealed = {}
    for (key, line, _), (*_, leads) in zip(
        numbered(steps, read), _led_to(steps, read), strict=True
    ):
        clue = exploration.clues.get(line.kind)
        if clue and (like := [clue.after[lead] for lead in leads if lead in clue.after]):
            luck += like[0]
        elif clue:
            example = clue.examples.get(_first(line)) or next(iter(clue.examples.values()))
            for (k, n), offset in zip(example, clue.offsets, strict=True):
                shown = _less(line, *offset) if offset else None
                luck.append((k, n) if shown is None or shown < 0 else _within(shown, n, clue))
        for each in exploration.reveals.get(key, ()):
            shown = _less(line, each.place, each.offset) or 0
            revealed[each.draw] = max(0, min(shown, each.outcomes - 1)), each.outcomes
    return tuple(revealed.get(at, draw) for at, draw in enumerate(luck))


def shown_draws(steps: Steps, exploration: Exploration, read: Reader) -> set[int]:
    """The draws whose outcomes stand in these lines, so that no others could give the same."""
    keys = (key for key, _, _ in numbered(steps, read)) if exploration.reveals else ()
    shown = {each.draw for key in keys for each in exploration.reveals.get(key, ())}
    for step in steps:
        if step.what == "line" and (clue := exploration.clues.get(read(step.text).kind)):
            first = step.made - len(clue.offsets)
            shown.update(first + at for at, offset in enumerate(clue.offsets) if offset)
    return shown


def ranges_on(key: str, kind: str, exploration: Exploration) -> list[tuple[int, int, int]]:
    """For each number on this line that shows a draw of one range: its place, lowest and count."""
    found = [(r.place, r.offset, r.outcomes) for r in exploration.reveals.get(key, ())]
    if clue := exploration.clues.get(kind):
        for at, offset in enumerate(clue.offsets):
            if offset and clue.steady:
                found.append((*offset, next(iter(clue.examples.values()))[at][1]))
    return found


def out_of_range(steps: Steps, exploration: Exploration, read: Reader) -> str:
    """What is wrong with the last of these steps, if it shows a draw that cannot come up."""
    for key, line, _ in list(numbered(steps, read))[-1:] if steps[-1].what == "line" else ():
        for place, lowest, count in ranges_on(key, line.kind, exploration):
            if (k := _less(line, place, lowest)) is not None and not 0 <= k < count:
                return f"That number is drawn from {lowest} to {lowest + count - 1}."
    return ""


def _within(k: int, n: int, clue: Clue) -> tuple[int, int]:
    """The range may vary from turn to turn; a program that names its own takes k as it is."""
    return (min(k, n - 1), n) if clue.steady else (k, max(n, k + 1))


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
        offsets = (_less(line, place, luck[at][0]) for line, luck in pairs)
        if (offset := next(offsets)) is not None and all(other == offset for other in offsets):
            return place, offset
    return None
