"""Secrets: a few draws that are made together, stay hidden, and are told by a later line.

The line says which draws the reference needs, however the program made its own, so a game of
many rounds costs the search one run for each.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.explore.exploration import Exploration, Luck, Run, Secret
from grader.explore.lines import Line, Reader
from grader.explore.steps import Steps, answers_in

_LEAST_REPEATS, _LEAST_TOLD = 12, 3  # before a line is believed to tell the draws
_LESS_TELLING = 1.5  # times as many ways as the most telling line leaves open


class _Drawn(NamedTuple):
    at: int  # the step that follows the draws
    kind: str  # its kind
    start: int
    end: int


def learn_secrets(runs: Sequence[Run], blind: Sequence[Run], read: Reader) -> dict[str, Secret]:
    """By the kind of line that follows the draws. `blind` runs share no luck but by chance."""
    lines = Counter(read(s.text).kind for run in runs for s in run.steps if s.what == "line")
    after_draws = Counter(drawn.kind for run in runs for drawn in _drawn_in(run, read))
    opening = {kind for kind, times in after_draws.items() if times == lines[kind]}
    everywhere, by_chance = _samples(runs, opening, read), _samples(blind, opening, read)
    secrets = {}
    for opener, kinds in everywhere.items():
        length = min(len(luck) for samples in kinds.values() for luck, _ in samples)
        places = {kind: _fixed_places(samples) for kind, samples in kinds.items()}
        told = {k: [(_key(line, places[k]), luck) for luck, line in kinds[k]] for k in kinds}
        varied = [kind for kind in kinds if len({key for key, _ in told[kind]}) >= _LEAST_TOLD]
        exact = [
            kind
            for kind in varied
            if _is_one_to_one(told[kind], length)
            and _repeats(by_chance[opener][kind], length) >= _LEAST_REPEATS
        ]
        ways = {kind: len({*told[kind]}) / len({key for key, _ in told[kind]}) for kind in varied}
        likely = [
            kind
            for kind in varied
            if ways[kind] <= _LESS_TELLING * min(ways.values())
            and _repeats(kinds[kind], length) >= _LEAST_REPEATS
        ]
        if telling := exact or likely:
            pairs = sorted((p for kind in telling for p in told[kind]), key=lambda p: -len(p[1]))
            by_kind = {kind: places[kind] for kind in telling}
            secrets[opener] = Secret(opener in opening, bool(exact), length, by_kind, dict(pairs))
    return secrets


def with_told(
    run: Run, due: int, seen: Steps, exploration: Exploration, read: Reader, kept: int
) -> Iterator[tuple[int, Luck]]:
    """For each secret up to step `due` that `seen` tells otherwise: its place, and the luck then.

    Where a line leaves several ways open, it is only a guess, and the first `kept` draws stay.
    """
    for drawn, secret, told in _told(run, due, seen, exploration, read):
        free = secret.exact or drawn.start >= kept
        if free and told and told != run.luck[drawn.start : drawn.end]:
            yield drawn.start, (*run.luck[: drawn.start], *told, *run.luck[drawn.end :])


def settled_draws(
    run: Run, due: int, seen: Steps, exploration: Exploration, read: Reader
) -> set[int]:
    """Those not worth changing: a secret that is told, and draws that only replace a repeat."""
    return {
        at
        for drawn, secret, told in _told(run, due, seen, exploration, read)
        for at in range(drawn.start + (0 if told else secret.length), drawn.end)
        if secret.exact
    }


def tells_the_same(run: Run, due: int, seen: Steps, exploration: Exploration, read: Reader) -> bool:
    """Whether the first secret that the run tells from step `due` on is the one in `seen`."""
    earlier = len(_lines_told(run.steps[:due], exploration, read))
    ours, theirs = (_lines_told(steps, exploration, read)[earlier:] for steps in (run.steps, seen))
    return bool(ours) and ours[:1] == theirs[:1]


def values_told(steps: Steps, exploration: Exploration, read: Reader) -> list[str]:
    return [value for _, values in _lines_told(steps, exploration, read) for value in values]


def _lines_told(
    steps: Steps, exploration: Exploration, read: Reader
) -> list[tuple[str, list[str]]]:
    """Each line that tells a secret: its kind, and the values that do so."""
    places = {k: p for secret in exploration.secrets.values() for k, p in secret.places.items()}
    lines = (read(step.text) for step in steps if step.what == "line")
    return [
        (line.kind, [line.values[at] for at in places[line.kind] if at < len(line.values)])
        for line in lines
        if line.kind in places
    ]


def _told(
    run: Run, due: int, seen: Steps, exploration: Exploration, read: Reader
) -> Iterator[tuple[_Drawn, Secret, Luck | None]]:
    for drawn in _drawn_in(run, read) if exploration.secrets else ():
        if drawn.at <= due and (secret := exploration.secrets.get(drawn.kind)):
            lines = _lines_after(drawn, run.steps, seen, secret, read)
            line = next((line for line in lines if line.kind in secret.places), None)
            yield drawn, secret, line and secret.draws.get(_key(line, secret.places[line.kind]))


def _lines_after(
    drawn: _Drawn, ours: Steps, seen: Steps, secret: Secret, read: Reader
) -> Iterator[Line]:
    """The program's lines from where the reference made these draws."""
    turn = len(answers_in(ours[: drawn.at]))
    typed = [-1, *(at for at, step in enumerate(seen) if step.what == "typed"), len(seen)]
    lines = (read(step.text) for step in seen[typed[turn] + 1 :] if step.what == "line")
    begun = max((at for at in range(drawn.at) if ours[at].what == "typed"), default=-1)
    earlier = sum(read(step.text).kind == drawn.kind for step in ours[begun + 1 : drawn.at])
    within = (read(step.text).kind for step in seen[typed[turn] + 1 : typed[turn + 1]])
    if sum(kind == drawn.kind for kind in within) > earlier:
        for _ in range(earlier + 1):
            next(line for line in lines if line.kind == drawn.kind)
        for line in lines:
            if secret.opens_round and line.kind == drawn.kind:
                return
            yield line


def _drawn_in(run: Run, read: Reader) -> Iterator[_Drawn]:
    before = 0
    for at, step in enumerate(run.steps):
        if step.what == "line" and step.made > before:
            yield _Drawn(at, read(step.text).kind, before, step.made)
            before = step.made


_Samples = list[tuple[Luck, Line]]


def _samples(
    runs: Sequence[Run], opening: set[str], read: Reader
) -> Mapping[str, Mapping[str, _Samples]]:
    """For some draws, the first later line of each kind, in their round."""
    samples: dict[str, dict[str, _Samples]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        for drawn in _drawn_in(run, read):
            first: dict[str, Line] = {}
            for step in run.steps[drawn.at + 1 :]:
                if (line := read(step.text)).kind == drawn.kind and drawn.kind in opening:
                    break
                if step.what == "line":
                    first.setdefault(line.kind, line)
            for kind, line in first.items():
                samples[drawn.kind][kind].append((run.luck[drawn.start : drawn.end], line))
    return samples


def _fixed_places(samples: _Samples) -> tuple[int, ...]:
    """Those of the line's values that the draws alone decide."""
    places = set(range(min(len(line.values) for _, line in samples)))
    first: dict[Luck, Line] = {}
    for luck, line in samples:
        other = first.setdefault(luck, line)
        if not (places := {at for at in places if line.values[at] == other.values[at]}):
            break
    return tuple(at for at in sorted(places) if len({x.values[at] for x in first.values()}) > 1)


def _repeats(samples: _Samples, length: int) -> int:
    shortest = [luck for luck, _ in samples if len(luck) == length]
    return len(shortest) - len({*shortest})


def _is_one_to_one(told: Sequence[tuple[str, Luck]], length: int) -> bool:
    """Whether each line has one shortest way to be drawn, and the longer ways bring nothing new."""
    shortest = {pair for pair in told if len(pair[1]) == length}
    keys, others = {key for key, _ in shortest}, {key for key, luck in told if len(luck) > length}
    return len(keys) == len(shortest) and 2 * len(others - keys) <= len(others)


def _key(line: Line, places: Sequence[int]) -> str:
    return " ".join((line.kind, *(line.values[at] for at in places if at < len(line.values))))
