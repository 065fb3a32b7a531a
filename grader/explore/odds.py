"""Studying the reference's luck, so that a program's can be read, steered and held against it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace as with_fields
from itertools import cycle, islice
from random import Random

from msgspec.structs import replace

from grader.explore.clues import learn_clues, learn_reveals
from grader.explore.explaining import Explainer
from grader.explore.exploration import Exploration, Run
from grader.explore.reference import Reference
from grader.explore.secret_study import learn_secrets
from grader.explore.sights import common_sights
from grader.explore.throws import learn_throws
from grader.explore.vetting import is_searchable

_MOST_OUTCOMES = 128


def study_luck(
    explainer: Explainer,
    runs: Sequence[Run],
    blind: Sequence[Run],
    inputs: Sequence[str | None],
    repeats: int,
) -> Exploration:
    """`blind` are those of the `runs` that had random answers and luck."""
    reference, read = explainer.reference, explainer.matcher.read
    alike: Counter[tuple[str, ...]] = Counter()
    for number in range(repeats):
        answerer = reference.following((), Random("alike"))
        run, _ = reference.play(answerer, (), inputs[0], f"alike {number}")
        alike[tuple(step.text for step in run.steps)] += 1
    exploration = explainer.exploration
    if not reference.cards:
        clues = learn_clues(runs, read)
        exploration = replace(exploration, clues=clues, reveals=learn_reveals(runs, clues, read))
        secrets = learn_secrets(runs, blind, read).items()
        hidden = {k: s for k, s in secrets if not (k in clues and all(clues[k].offsets))}
        exploration = replace(exploration, secrets=hidden)
    exploration = replace(
        exploration,
        throws=tuple(learn_throws(blind, exploration, read)),
        outcomes=_outcomes(reference, runs, inputs[0], most=len(blind)),
        blind=len(blind),
        sights=() if reference.spec.piped else common_sights(blind, read),
        repeats=(repeats - max(alike.values()), repeats),
        first_input=inputs[0],
    )
    explainer = with_fields(explainer, exploration=exploration)
    searchable = is_searchable(explainer, list(islice(cycle(inputs), repeats)))
    return replace(exploration, searchable=searchable)


def _outcomes(
    reference: Reference, runs: Sequence[Run], piped: str | None, most: int
) -> tuple[Run, ...]:
    """Where one draw decides all: a game for each outcome that the same answers tell apart.

    Where they cannot tell all apart, the two ends of the range get games of their own.
    """
    ranges = {tuple(n for _, n in run.luck) for run in runs}
    if len(ranges) != 1 or len(only := ranges.pop()) != 1 or (n := only[0]) > _MOST_OUTCOMES:
        return ()
    told = [
        reference.play(reference.following((), Random("outcomes")), ((k, n),), piped)[0]
        for k in range(n if n <= most else 0)
    ]
    times = Counter(run.steps for run in told)
    if len(times) == n:
        return tuple(told)
    finished = sorted((r for r in runs if r.steps[-1].what == "end"), key=lambda r: len(r.steps))
    ends = (next((r for r in finished if r.luck == ((k, n),)), None) for k in (0, n - 1))
    return (*(run for run in told if times[run.steps] == 1), *filter(None, ends))
