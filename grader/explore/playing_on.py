"""More games for a program that cannot be steered, which meets a rare game only by chance."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from grader.explore.explaining import Explainer
from grader.explore.exploration import Run
from grader.explore.settling import glance, settle
from grader.explore.sights import kinds_of
from grader.explore.steering import BLIND
from grader.explore.trial import Trial

_ENOUGH = 50  # games that show a kind of line
_MOST_GAMES = {"java": 20}, 120
_GLANCES = 3  # the runs of the reference for all of these games, in units of one game's


def play_on(trial: Trial, explainer: Explainer) -> None:
    """Until a game is wrong. Where explaining has been costly, few more could be judged."""
    reference, allowed = explainer.reference, _GLANCES * explainer.runs(thorough=False)
    if reference.runs > allowed or any(each.differs for each in trial.played):
        return
    until = reference.runs + allowed
    most = _MOST_GAMES[0].get(trial.program.language, _MOST_GAMES[1])
    for number, plan in enumerate(islice(_plans(trial), most)):
        setup = BLIND.setup(trial.program.world(("more", number)), plan)
        played = trial.keep(trial.play(setup, None, Random(f"more {number}"), plan.answers))
        glance(trial, explainer, [played])
        if played.differs or played.game.ending.cut_short or reference.runs >= until:
            break
    settle(trial, explainer)


def _plans(trial: Trial) -> Iterator[Run]:
    """For each kind of line that few games have shown, in turn: a kept game that led to it.

    Each is to be played before the next is asked for.
    """
    read = trial.matcher.read
    leading: dict[str, list[Run]] = defaultdict(list)
    for run in trial.exploration.games:
        for kind in kinds_of(run.steps, read):
            leading[kind].append(run)
    seen = Counter(kind for played in trial.played for kind in kinds_of(played.steps, read))
    wanted = {kind: cycle(runs) for kind, runs in leading.items()}
    while wanted := {kind: runs for kind, runs in wanted.items() if seen[kind] < _ENOUGH}:
        for runs in wanted.values():
            yield next(runs)
            seen.update(kinds_of(trial.played[-1].steps, read))
