"""Secrets: a few draws that are made together, stay hidden, and are told by a later line.

The line says which draws the reference needs, however the program made its own, so a game of
many rounds costs the search one run for each.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.explore.exploration import Exploration, Luck, Run, Secret
from grader.explore.lines import Line, Reader
from grader.explore.steps import Steps, answers_in
from grader.world.world import Draw


class Drawn(NamedTuple):
    at: int  # the step that follows the draws
    kind: str  # its kind
    start: int
    end: int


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


def values_told(steps: Steps, exploration: Exploration, read: Reader) -> list[tuple[str, ...]]:
    return [tuple(values) for _, values in _lines_told(steps, exploration, read)]


def _lines_told(
    steps: Steps, exploration: Exploration, read: Reader
) -> list[tuple[str, list[str]]]:
    """Each line that tells a secret: its kind, and the values that do so."""
    places = {k: t.places for each in exploration.secrets.values() for k, t in each.lines.items()}
    lines = (read(step.text) for step in steps if step.what == "line")
    return [
        (line.kind, [line.values[at] for at in places[line.kind] if at < len(line.values)])
        for line in lines
        if line.kind in places
    ]


def _told(
    run: Run, due: int, seen: Steps, exploration: Exploration, read: Reader
) -> Iterator[tuple[Drawn, Secret, Luck | None]]:
    for drawn in drawn_in(run, read) if exploration.secrets else ():
        if drawn.at <= due and (secret := exploration.secrets.get(drawn.kind)):
            lines = _lines_after(drawn, run.steps, seen, secret, read)
            yield drawn, secret, _draws_for(lines, secret, run.luck[drawn.start : drawn.end])


def _draws_for(lines: Iterator[Line], secret: Secret, own: Luck) -> Luck | None:
    """Each draw as the first line that tells it says; the rest stay as they are."""
    told: dict[int, Draw] = {}
    met: set[str] = set()
    for line in lines:
        if line.kind in met or len(told) == secret.length:
            break
        if telling := secret.lines.get(line.kind):
            met.add(line.kind)
            luck = secret.draws.get(key_of(line, telling.places))
            if secret.exact:
                return luck
            told = {at: luck[at] for at in telling.draws} | told if luck else told
    return (
        tuple(told.get(at, draw) for at, draw in enumerate(own[: secret.length])) if told else None
    )


def _lines_after(
    drawn: Drawn, ours: Steps, seen: Steps, secret: Secret, read: Reader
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


def drawn_in(run: Run, read: Reader) -> Iterator[Drawn]:
    before = 0
    for at, step in enumerate(run.steps):
        if step.what == "line" and step.made > before:
            yield Drawn(at, read(step.text).kind, before, step.made)
            before = step.made


def key_of(line: Line, places: Sequence[int]) -> str:
    return " ".join((line.kind, *(line.values[at] for at in places if at < len(line.values))))
