"""Naming a mistake, where the reference makes the same one once the instructor's edit is in it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.explore.explaining import Explainer
from grader.explore.grouping import Group
from grader.explore.reference import edited, opened
from grader.explore.trial import Played
from grader.intake.submission import Submission
from grader.spec.explore import Mistake

_TRIED = {"java": 8}, 40  # wrong games of a group, and right games, by the reference's language


def known_mistakes(
    explainer: Explainer,
    submission: Submission,
    part: str,
    groups: Sequence[Group],
    right: Sequence[Played],
) -> dict[Group, Mistake]:
    """An edit must explain all of a group's games, and leave the program's right games right."""
    reference, assignment = explainer.reference, explainer.reference.assignment
    most = _TRIED[0].get(reference.program.language, _TRIED[1])
    found: dict[Group, Mistake] = {}
    for mistake in reference.spec.mistakes:
        if not (unnamed := [group for group in groups if group not in found]):
            break
        with opened(edited(submission, assignment, mistake), assignment, part) as mistaken:
            mistaken.cards, mistaken.reshuffles = reference.cards, reference.reshuffles
            other = replace(explainer, reference=mistaken)
            # An open game's luck is not known, so it would say nothing for or against.
            proven = {group: [g for g in group.games if g.is_refuted] for group in unnamed}
            named = [group for group, games in proven.items() if _explains(other, games, most)]
            if named and _explains(other, right[:most], most):
                found |= dict.fromkeys(named, mistake)
    return found


def _explains(mistaken: Explainer, games: Sequence[Played], most: int) -> bool:
    """To get past the difference is enough, since another mistake may follow."""
    for played in games[:: -(-len(games) // most) or 1]:
        match = mistaken.explain(played.steps, played.verdict.run.luck, played.piped).match
        if not match.whole and match.seen <= played.verdict.match.seen:
            return False
    return True
