"""From the games that differ to the mistakes behind them: one mistake, however many games.

Two differences are taken for one mistake unless they have nothing to do with each other. So a
student may be charged once for two mistakes, but hardly twice for one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from grader.explore.explaining import Explainer
from grader.explore.lines import words_of
from grader.explore.matching import Matcher
from grader.explore.steps import Step
from grader.explore.trial import Played, Trial

_TRIED_IN_EACH = 3  # games of one group that may stay open before a person is asked
_GLANCES, _SEARCHES = 12, 3  # the runs of the reference for each, in units of one game's


@dataclass
class Group:
    """Games that go wrong in related lines, the shortest first."""

    games: list[Played]
    subjects: set[str] = field(default_factory=set)

    @property
    def proof(self) -> Played | None:
        return next((g for g in self.games if g.verdict.how in ("impossible", "refuted")), None)


def glance(trial: Trial, explainer: Explainer, games: Sequence[Played], share: float = 1) -> None:
    """Look briefly for each game's luck. Games that are left over stay unjudged."""
    until = explainer.reference.runs + share * _GLANCES * explainer.runs(thorough=False)
    for played in games:
        if explainer.reference.runs < until:
            start = played.planned.luck if played.planned else None
            played.result = explainer.explain(played.steps, start, played.piped)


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
        start = played.verdict.run.luck
        played.result = explainer.explain(played.steps, start, played.piped, thorough=True)
        searched.add(played)
    for group in groups_of(trial.matcher, trial.played):
        if not group.proof and not searched & {*group.games}:  # nothing speaks against these
            for played in group.games:
                played.result = None


def groups_of(matcher: Matcher, played: Sequence[Played]) -> list[Group]:
    groups: list[Group] = []
    for each in played:
        if each.differs and not each.verdict.twice:
            subjects = subjects_of(matcher, each)
            related = [group for group in groups if group.subjects & subjects]
            merged = Group([g for group in related for g in group.games] + [each], subjects)
            merged.subjects.update(*(group.subjects for group in related))
            groups = [group for group in groups if group not in related] + [merged]
    for group in groups:
        group.games.sort(key=size_of)
    return sorted(groups, key=lambda group: size_of(group.games[0]))


def size_of(played: Played) -> tuple[int, int, int]:
    return len(played.piped or ""), played.verdict.match.seen, len("".join(played.game.typed))


def subjects_of(matcher: Matcher, played: Played) -> set[str]:
    """The kinds of the two lines that differ, and the words that say what those are about."""
    result = played.verdict
    steps = result.run.steps[result.match.due], played.steps[result.match.seen]
    kinds = {_kind(matcher, step) for step in steps}
    common = _common_words(tuple(matcher.kinds))
    return kinds | {word for kind in kinds for word in _stems(kind) if word not in common}


def _kind(matcher: Matcher, step: Step) -> str:
    return matcher.read(step.text).kind if step.what == "line" else f"<{step.what}>"


def _stems(kind: str) -> set[str]:
    return {word.removesuffix("s") for word in words_of(kind) if len(word) > 3}


def _common_words(kinds: tuple[str, ...]) -> set[str]:
    times = Counter(word for kind in kinds for word in _stems(kind))
    return {word for word, n in times.items() if n > max(3, 0.4 * len(kinds))}
