"""Spending the reference's runs where they decide something."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from grader.explore.explaining import Explainer
from grader.explore.grouping import groups_of, size_of, subjects_of
from grader.explore.sights import kinds_of
from grader.explore.trial import Played, Trial

_TRIED_IN_EACH = 3  # games of one group that may stay open before a person is asked
_ENOUGH = 2  # games that are proven to differ from their plan in the same way
_FOR_EACH_WORD = 5  # games that show a word, which go before the rest
_GLANCES, _SEARCHES = 5, 2  # the runs of the reference for each, in units of one game's


def in_turn(trial: Trial, games: Sequence[Played]) -> list[Played]:
    """The smallest first, but the runs must not be used up before a rare word has had its turn."""
    shown: Counter[str] = Counter()
    waits: dict[Played, bool] = {}
    for played in sorted(games, key=size_of):
        words = {w for kind in kinds_of(played.steps, trial.matcher.read) for w in kind.split()}
        waits[played] = all(shown[word] >= _FOR_EACH_WORD for word in words)
        shown.update(words)
    return sorted(waits, key=waits.__getitem__)


def glance(trial: Trial, explainer: Explainer, games: Sequence[Played], share: float = 1) -> None:
    """Look briefly for each game's luck. Games that are left over stay unjudged."""
    until = explainer.reference.runs + share * _GLANCES * explainer.runs(thorough=False)
    proven: Counter[frozenset[str]] = Counter()
    for played in games:
        planned = played.result
        subjects = frozenset(subjects_of(trial.matcher, played) if planned else ())
        if proven[subjects] >= _ENOUGH:
            continue  # it stays open, beside those that are like it
        played.result = None
        if explainer.reference.runs < until:
            played.result = explainer.explain(
                played.steps, planned and planned.run.luck, played.piped
            )
            if planned and played.is_refuted and played.verdict.match[:3] == planned.match[:3]:
                proven[subjects] += 1


def settle(trial: Trial, explainer: Explainer) -> None:
    """Search in earnest, until each group has a game that no luck explains, or none is left."""
    until = explainer.reference.runs + _SEARCHES * explainer.runs(thorough=True)
    searched: set[Played] = set()
    while True:
        waiting = [
            next(game for game in group.games if game not in searched)
            for group in groups_of(trial.matcher, trial.played)
            if not group.proof
            and len(searched & {*group.games}) < min(_TRIED_IN_EACH, len(group.games))
        ]
        if not waiting or explainer.reference.runs >= until:
            break
        played = waiting[0]
        start = played.planned.luck if played.planned else None
        played.result = explainer.explain(played.steps, start, played.piped, thorough=True)
        searched.add(played)
    for group in groups_of(trial.matcher, trial.played):
        if not group.proof and not searched & {*group.games}:  # nothing speaks against these
            for played in group.games:
                played.result = None
