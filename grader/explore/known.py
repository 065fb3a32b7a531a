"""Naming a mistake, where the reference makes the same one once the instructor's edit is in it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.explore.explaining import Explainer
from grader.explore.reference import edited, opened
from grader.explore.trial import Played
from grader.intake.submission import Submission
from grader.spec.explore import Mistake

_TRIED = 40  # games that differ
_CONTROLS = 20  # games that are right, which the edit must mostly leave so


def known_mistakes(
    explainer: Explainer, submission: Submission, part: str, played: Sequence[Played]
) -> dict[Mistake, list[Played]]:
    """For each known mistake that the program makes, the games that it explains."""
    reference, found = explainer.reference, {}
    wrong = [each for each in played if each.differs and not each.verdict.twice]
    right = [each for each in played if each.result and not each.differs]
    for mistake in reference.spec.mistakes if wrong else ():
        with opened(
            edited(submission, reference.assignment, mistake), reference.assignment, part
        ) as mistaken:
            mistaken.cards, mistaken.reshuffles = reference.cards, reference.reshuffles
            other = replace(explainer, reference=mistaken)
            explained = [each for each in wrong[:_TRIED] if _gets_further(other, each)]
            if explained and all(_gets_further(other, each) for each in right[:_CONTROLS]):
                explained += [each for each in wrong[_TRIED:] if _gets_further(other, each)]
                found[mistake] = explained
                wrong = [each for each in wrong if each not in explained]
    return found


def _gets_further(mistaken: Explainer, played: Played) -> bool:
    """Past the difference is enough, since another mistake may follow."""
    match = mistaken.explain(played.steps, played.verdict.run.luck, played.piped).match
    return match.whole or match.seen > played.verdict.match.seen
