"""From the games that differ to the mistakes behind them: one mistake, however many games.

Two differences are taken for one mistake unless they have nothing to do with each other. So a
student may be charged once for two mistakes, but hardly twice for one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from grader.explore.lines import Line, label_of, words_of
from grader.explore.matching import Matcher
from grader.explore.steps import Steps, turns_of
from grader.explore.trial import Played

_ALWAYS = 0.8  # of the games: a line that is wrong so often is wrong beside any other


@dataclass(eq=False)
class Group:
    """Games that go wrong in related lines, the shortest first."""

    games: list[Played]
    subjects: set[str]
    effects: set[str] = field(default_factory=set)  # what is mostly wrong too, in the same reply

    @property
    def proof(self) -> Played | None:
        return next((game for game in self.games if game.is_refuted), None)


def groups_of(matcher: Matcher, played: Sequence[Played]) -> list[Group]:
    wrong = [each for each in played if each.differs and not each.verdict.twice]
    groups = _merged([Group([each], subjects_of(matcher, each)) for each in wrong])
    beside = {each: _wrong_values(matcher, each) for each in wrong}
    everywhere = Counter(label for labels in beside.values() for label in labels)
    judged = sum(each.result is not None for each in played)
    for group in groups:
        group.subjects |= set.intersection(*(_situation(matcher, each) for each in group.games))
        for label, times in Counter(x for each in group.games for x in beside[each]).items():
            if 2 * times >= len(group.games) and everywhere[label] < _ALWAYS * judged:
                group.effects |= _about(matcher, {label})
    groups = _merged(groups)
    for group in groups:
        group.games.sort(key=size_of)
    return sorted(groups, key=lambda group: size_of(group.games[0]))


def size_of(played: Played) -> tuple[int, int, int]:
    return len(played.piped or ""), played.verdict.match.seen, len("".join(played.game.typed))


def subjects_of(matcher: Matcher, played: Played) -> set[str]:
    """What the first difference is about: its lines' labels, their words, and its form."""
    due, seen = _rest_of_turns(matcher, played)
    ours, theirs = [label_of(x.kind) for x in due], [label_of(x.kind) for x in seen]
    if ours[:1] != theirs[:1] and ours and ours[0] in theirs:  # a line too many
        lines = seen[:1]
    elif ours[:1] != theirs[:1] and theirs and theirs[0] in ours:  # or too few
        lines = due[:1]
    else:
        lines = [*due[:1], *seen[:1]]
    subjects = _about(matcher, {matcher.label(line.kind) for line in lines})
    if played.verdict.by_secret:
        subjects.add("<the secret>")
    if not due or not seen:
        subjects.add("<where it stops>")
    elif matcher.label(due[0].kind) == matcher.label(seen[0].kind):
        if len(due[0].values) > 2:  # the rows of a table differ in their words
            subjects.add(" ".join(word for word in due[0].kind.split() if not word.isalpha()))
        pairs = zip(due[0].numbers, seen[0].numbers, strict=False)
        subjects |= {"<sign>" for a, b in pairs if a != b and a.lstrip("-") == b.lstrip("-")}
    return subjects


def _about(matcher: Matcher, labels: set[str]) -> set[str]:
    words = {word for label in labels for word in _stems(label)}
    return {f"`{label}`" for label in labels} | words - _common_words(matcher)


def _merged(groups: Sequence[Group]) -> list[Group]:
    merged: list[Group] = []
    for group in groups:
        related = [
            other
            for other in merged
            if other.subjects & (group.subjects | group.effects) or other.effects & group.subjects
        ]
        whole = Group([], set())
        for each in (*related, group):
            whole.games += each.games
            whole.subjects |= each.subjects
            whole.effects |= each.effects
        merged = [*(other for other in merged if other not in related), whole]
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
    """The labels of the reply's lines that both have, but with other values."""
    ours, theirs = _rest_of_turns(matcher, played)
    wrong = {line.kind for line in ours if line not in theirs}
    return {matcher.label(line.kind) for line in theirs if line.kind in wrong and line not in ours}


def _stems(label: str) -> set[str]:
    return {word.removesuffix("s") for word in words_of(label) if len(word) > 3}


@lru_cache(maxsize=4)
def _common_words(matcher: Matcher) -> frozenset[str]:
    labels = {matcher.label(kind) for kind in matcher.kinds}
    times = Counter(word for label in labels for word in _stems(label))
    return frozenset(word for word, n in times.items() if n > max(3, 0.4 * len(labels)))
