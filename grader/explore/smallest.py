"""The smallest game that shows a mistake: fewer turns, with their luck, and plainer numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.explore.dealing import SIZE
from grader.explore.explaining import Explainer
from grader.explore.exploration import Luck, Run
from grader.explore.grouping import Group, size_of, subjects_of
from grader.explore.search import Result
from grader.explore.steering import Steering
from grader.explore.steps import answers_in
from grader.explore.trial import Played, Trial
from grader.explore.varying import made_by_turn
from grader.spec.explore_answers import Answers, Span
from grader.toolkit.shrinking import shorter, shrink, simpler, towards

_TRIES = {"java": 16}, 48  # by the slower language of the two programs

Turn = tuple[str, tuple[int, ...]]  # an answer, and the places of the luck that follows it


class _Plan(NamedTuple):
    opening: tuple[int, ...]
    turns: tuple[Turn, ...]


def smallest(trial: Trial, explainer: Explainer | None, steering: Steering, group: Group) -> Played:
    """Every game that is shown was really played, and no luck explains it."""
    first = group.proof
    assert first
    languages = [trial.program.language]

    def shows_it(played: Played) -> Played | None:
        wrong = played.is_refuted and not played.verdict.twice
        return played if wrong and subjects_of(trial.matcher, played) & group.subjects else None

    if first.piped is not None:
        return _among_inputs(trial, steering, first, shows_it)
    if explainer is None:
        return first
    languages.append(explainer.reference.program.language)
    tries = min(_TRIES[0].get(language, _TRIES[1]) for language in languages)
    whole, cards = first.verdict.run, trial.exploration.cards is not None
    until = explainer.reference.runs + explainer.runs(thorough=True) // 4
    steered = steering.confirmed or bool(first.planned and first.planned.luck == whole.luck)

    def fails(plan: _Plan) -> Played | None:
        if explainer.reference.runs > until:
            return None
        run = explainer.reference.run(
            [answer for answer, _ in plan.turns], _luck(plan, whole.luck, cards)
        )
        setup = steering.setup(first.game.setup.world, run) if steered else first.game.setup
        played = trial.play(setup, run)
        match = trial.against_plan(played)
        if match.whole or match.seen > first.verdict.match.seen:
            return None
        lucky = trial.exploration.lucky
        played.result = (
            explainer.explain(played.steps, run.luck) if lucky else Result("impossible", run, match)
        )
        return shows_it(played)

    def smaller(plan: _Plan) -> Iterator[_Plan]:
        yield plan._replace(turns=plan.turns[:asked])
        yield from (plan._replace(turns=turns) for turns in shorter(plan.turns))
        plainer = simpler(
            plan.turns, lambda turn: ((a, turn[1]) for a in _plainer(trial.answers, turn[0]))
        )
        yield from (plan._replace(turns=turns) for turns in plainer)

    asked = len(answers_in(first.steps[: first.verdict.match.seen]))
    _, found = shrink(_plan(whole, answers_in(first.steps), cards), first, smaller, fails, tries)
    return min(found, first, key=size_of)


def _among_inputs(
    trial: Trial, steering: Steering, first: Played, shows_it: Callable[[Played], Played | None]
) -> Played:
    """Only the instructor's maker knows which inputs are fair, so none is cut down."""
    shorter_ones = [
        r for r in trial.exploration.spare if len(r.piped or "") < len(first.piped or "")
    ]
    tries = 2 * _TRIES[0].get(trial.program.language, _TRIES[1])
    for run in shorter_ones[:tries]:
        played = trial.play(steering.setup(first.game.setup.world, run), run)
        if not (match := trial.against_plan(played)).whole:
            played.result = Result("impossible", run, match)
            if shows_it(played):
                return played
    return first


def _plan(run: Run, answers: tuple[str, ...], cards: bool) -> _Plan:
    made = made_by_turn(run, cards)
    made += made[-1:] * (len(answers) + 1 - len(made))
    places = [tuple(range(start, end)) for start, end in pairwise(made)]
    return _Plan(tuple(range(made[0])), tuple(zip(answers, places, strict=False)))


def _luck(plan: _Plan, whole: Luck, cards: bool) -> Luck:
    """Cards that are left out go to the bottom of their deck."""
    kept = [*plan.opening, *(place for _, places in plan.turns for place in places)]
    if cards:
        last = max(kept, default=-1)
        order = dict.fromkeys([*kept, *range(last + 1, len(whole)), *range(len(whole))])
        kept = sorted(order, key=lambda place: place // SIZE)
    return tuple(whole[place] for place in kept)


def _plainer(answers: Answers, answer: str) -> Iterator[str]:
    for template in dict.fromkeys(t for each in answers.templates.values() for t in each):
        values = template.read(answer)
        for at, hole in enumerate(template.holes) if values else ():
            if values and isinstance(hole, Span) and (units := hole.units(values[at])) is not None:
                goal = max(hole.low, min(hole.high, 10**hole.places))
                for other in list(towards(units, goal))[:3]:
                    yield template.fill([*values[:at], hole.written(other), *values[at + 1 :]])
        if values:
            return
