"""From the games that differ to the mistakes behind them: one mistake, however many games.

Two differences are taken for one mistake unless they have nothing to do with each other. So a
student may be charged once for two mistakes, but hardly twice for one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from grader.explore.lines import NUMBER, Line, words_of
from grader.explore.matching import Matcher
from grader.explore.steps import Steps, turns_of
from grader.explore.trial import Played

_ALWAYS = 0.8  # of the games: a line that is wrong so often is wrong beside any other


@dataclass(eq=False)
class Group:
    """Games that go wrong in related lines, the shortest first."""

    games: list[Played]
    subjects: set[str]

    @property
    def proof(self) -> Played | None:
        return next((game for game in self.games if game.is_refuted), None)


def groups_of(matcher: Matcher, played: Sequence[Played]) -> list[Group]:
    wrong = [each for each in played if each.differs and not each.verdict.twice]
    groups = _merged([Group([each], subjects_of(matcher, each)) for each in wrong])
    # A wrong value that mostly comes with another, in the same reply, has the same cause.
    beside = {each: _wrong_values(matcher, each) for each in wrong}
    everywhere = Counter(kind for kinds in beside.values() for kind in kinds)
    judged = sum(each.result is not None for each in played)
    for group in groups:
        for kind, times in Counter(kind for each in group.games for kind in beside[each]).items():
            if 2 * times >= len(group.games) and everywhere[kind] < _ALWAYS * judged:
                group.subjects.add(kind)
        group.subjects |= set.intersection(*(_situation(matcher, each) for each in group.games))
    groups = _merged(groups)
    for group in groups:
        group.games.sort(key=size_of)
    return sorted(groups, key=lambda group: size_of(group.games[0]))


def size_of(played: Played) -> tuple[int, int, int]:
    return len(played.piped or ""), played.verdict.match.seen, len("".join(played.game.typed))


def subjects_of(matcher: Matcher, played: Played) -> set[str]:
    """What the first difference is about: the kinds of its lines, their words and their form."""
    due, seen = _rest_of_turns(matcher, played)
    ours, theirs = [line.kind for line in due], [line.kind for line in seen]
    if ours[:1] != theirs[:1] and ours and ours[0] in theirs:  # a line too many
        kinds = {theirs[0]}
    elif ours[:1] != theirs[:1] and theirs and theirs[0] in ours:  # or too few
        kinds = {ours[0]}
    else:
        kinds = {*ours[:1], *theirs[:1]}
    match = played.verdict.match
    ends = {played.verdict.run.steps[match.due].what, played.steps[match.seen].what} & {"end"}
    words = {word for kind in kinds for word in _stems(kind)} - _common_words(tuple(matcher.kinds))
    subjects = kinds | words | {f"<{what}>" for what in ends} or {"<wait>"}
    if due and ours[:1] == theirs[:1]:
        if len(due[0].values) > 2:  # the rows of a table differ in their words
            subjects.add(" ".join(word for word in ours[0].split() if not word.isalpha()))
        pairs = zip(due[0].numbers, seen[0].numbers, strict=False)
        subjects |= {"<sign>" for a, b in pairs if a != b and a.lstrip("-") == b.lstrip("-")}
    return subjects


def _merged(groups: Sequence[Group]) -> list[Group]:
    merged: list[Group] = []
    for group in groups:
        related = [other for other in merged if other.subjects & group.subjects]
        games = [game for other in (*related, group) for game in other.games]
        subjects = group.subjects.union(*(other.subjects for other in related))
        merged = [*(other for other in merged if other not in related), Group(games, subjects)]
    return merged


def _rest_of_turns(matcher: Matcher, played: Played) -> tuple[list[Line], list[Line]]:
    """The reference's lines and the program's, from the difference to the next answer."""

    def rest(steps: Steps) -> list[Line]:
        return [matcher.read(step.text) for step in turns_of(steps)[0]]

    match = played.verdict.match
    return rest(played.verdict.run.steps[match.due :]), rest(played.steps[match.seen :])


def _situation(matcher: Matcher, played: Played) -> set[str]:
    """What the reply has said before the difference, where not every game says that."""
    lines = turns_of(played.verdict.run.steps[: played.verdict.match.due])[-1][:2]
    kinds = {matcher.read(step.text).kind for step in lines}
    return {f"after {k}" for k in kinds if k in matcher.kinds and not matcher.kinds[k].always}


def _wrong_values(matcher: Matcher, played: Played) -> set[str]:
    kinds = set()
    for ours, theirs in zip(*_rest_of_turns(matcher, played), strict=False):
        if ours.kind != theirs.kind and (not kinds or NUMBER not in ours.kind):
            break
        if ours.values != theirs.values:
            kinds.add(ours.kind)
    return kinds


def _stems(kind: str) -> set[str]:
    return {word.removesuffix("s") for word in words_of(kind) if len(word) > 3}


@lru_cache(maxsize=4)
def _common_words(kinds: tuple[str, ...]) -> frozenset[str]:
    times = Counter(word for kind in kinds for word in _stems(kind))
    return frozenset(word for word, n in times.items() if n > max(3, 0.4 * len(kinds)))
