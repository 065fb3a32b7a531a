"""Slips in wording, layout, clears and pauses, each charged once however many lines show them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from grader.explore.explaining import Explainer
from grader.explore.matching import Slip
from grader.explore.steps import answers_in
from grader.explore.telling import slip_finding
from grader.explore.trial import Played, Trial
from grader.judge.finding import Finding, passed
from grader.judge.program import GaveUp
from grader.spec.explore_rules import TIMING, WORDING

_MOST_CHECKED = 8


def judge_slips(trial: Trial, explainer: Explainer | None) -> Iterator[Finding]:
    for rule in (WORDING, TIMING):
        found = [
            (played, slip)
            for played in trial.played
            if played.result and (slip := _first_slip(played, rule))
        ]
        if any(each.result and not each.differs for each in trial.played):
            # A value in the wrong column, just before the play goes wrong, is part of that mistake.
            found = [pair for pair in found if not (pair[0].differs and _is_moved(*pair))]
        found.sort(key=lambda pair: (len(pair[0].piped or ""), pair[1].seen))
        real = (pair for pair in found[:_MOST_CHECKED] if _is_real(trial, explainer, *pair))
        if pair := next(real, None):
            finding = slip_finding(trial, rule, *pair)
            with suppress(GaveUp):  # the game that is replayed stops at the slip
                played, slip = pair
                answers = answers_in(played.steps[: slip.seen + 1])
                shorter = trial.play(played.game.setup, played.planned, answers=answers)
                finding = replace(finding, game=shorter.game, screen=-1)
            yield finding
        elif any(played.result for played in trial.played):
            yield passed(rule)


def reworded_kinds(trial: Trial) -> set[str]:
    """The kinds of line that this program words in its own way, with or without leave."""
    matcher, kinds = trial.matcher, set()
    for played in trial.played:
        if played.result:
            due = played.verdict.run.steps
            places = [slip.due for slip in played.verdict.match.slips]
            places += [at for at in range(len(due) - 1) if matcher.is_free(due, at)]
            kinds |= {matcher.read(due[at].text).kind for at in places}
    unprinted = trial.exploration.kinds.keys() - matcher.printed
    return kinds | unprinted if matcher.printed - trial.exploration.kinds.keys() else kinds


def _first_slip(played: Played, rule: str) -> Slip | None:
    slips = played.verdict.match.slips
    return next((s for s in slips if (s.sort in ("clear", "pause")) == (rule == TIMING)), None)


def _is_moved(played: Played, slip: Slip) -> bool:
    want, got = played.verdict.run.steps[slip.due], played.steps[slip.seen]
    return slip.sort == "wording" and want.text.split() == got.text.split()


def _is_real(trial: Trial, explainer: Explainer | None, played: Played, slip: Slip) -> bool:
    """What looks like a slip may be the right line for other luck, as a piece one square along."""
    if not played.verdict.run.steps[slip.due].made:
        return True
    moved = _is_moved(played, slip)
    if explainer is None:
        return not moved and played.verdict.match.whole
    luck = played.verdict.run.luck
    result = explainer.explain(played.steps, luck, played.piped, thorough=moved, strictly=True)
    return (
        not result.match.whole
        and result.match.seen <= slip.seen
        and not (moved and result.how == "open")
    )
