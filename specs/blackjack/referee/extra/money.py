"""Judging the money, which may be a running total, a bank balance or each round's amount alone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from grader.api import Finding, passed, review

from ..model import TIE
from .amounts import amounts_in, is_a_balance, says_even
from .figures import Figures, Sittings, figures_in, varying
from .rounds import WITHDRAWN
from .statements import judge_statements
from .totals import Step, running_total

_IN_WORDS = re.compile(
    r"(?i)\b(?:half|five|ten)\b|\b(?:lose|lost|keeps|takes|forfeit) .*\b(?:bet|stake|wager)"
)


def judge_money(sittings: Sittings) -> Iterator[Finding]:
    figures = figures_in(sittings, lambda each: each.closing)
    if not any(varying(figures).values()):  # perhaps the last table has it in its heading
        heading = figures_in(sittings, lambda each: [line.text for line in each.view.above])
        if (steps := running_total(sittings, heading)) and all(step.is_right for step in steps):
            figures = heading
    yield from _judge_reports(figures)
    steps = running_total(sittings, figures) or _total_at_the_next_deal(sittings)
    # After single games, there is no telling a total from the round's own amount.
    may_run = steps or all(len(sitting) == 1 for sitting in sittings)
    totals = {step.round: step.after for step in steps} if may_run else None
    faults = [*_judge_steps(steps), *judge_statements(figures, totals)]
    # A wrong bet makes half of it wrong too.
    yield from [fault for fault in faults if fault.rule == "bet-settled"] or faults


def _judge_reports(figures: Figures) -> Iterator[Finding]:
    reports = varying(figures)
    for each, found in reports.items():
        in_words = any(_IN_WORDS.search(line) for line in each.closing) or says_even(each.closing)
        if found or (in_words and any(reports.values())):
            yield passed("money-reported")
            yield passed(each.rule)
        elif each.result not in (TIE, None) and not any(map(is_a_balance, figures[each])):
            yield each.fault("money-reported", "the program does not say what was won or lost.")


def _total_at_the_next_deal(sittings: Sittings) -> list[Step]:
    after = {old: new.opening for sitting in sittings for old, new in pairwise(sitting)}
    shortened = [sitting[:-1] for sitting in sittings]
    figures = figures_in(shortened, after.__getitem__)
    marked = {each: [a for a in found if a.marked] for each, found in figures.items()}
    return running_total(shortened, marked)


def _judge_steps(steps: list[Step]) -> Iterator[Finding]:
    steps = _without_help(steps)
    wrong = [step for step in steps if not step.is_right]
    if not wrong:
        return
    if not _is_understood(steps):
        message = "The grader cannot follow the money from game to game."
        yield review("bet-settled", message, wrong[0].round.notes.game)
        return
    if all(step.round.is_redealt for step in wrong):
        for step in wrong:
            yield step.round.fault("bet-settled", f"{step}. A tie costs nothing: the bet rides on.")
        return
    # One wrong total can upset the step after it, so a result that is mostly right is let off.
    played = Counter(step.round.result for step in steps)
    share = {r: n / played[r] for r, n in Counter(step.round.result for step in wrong).items()}
    worst = max(share, key=lambda result: (share[result], result != WITHDRAWN))
    for step in wrong:
        if step.round.result == worst or share[step.round.result] > 0.5:
            yield step.round.wrong_payment(str(step))


def _without_help(steps: list[Step]) -> list[Step]:
    """What a program does for a player who cannot lay the next bet is its own affair."""

    def is_helped(step: Step, earlier: Step) -> bool:
        told = step.round.mentions_ruin or earlier.round.mentions_ruin
        return told and -step.round.bet < step.before < 2 * step.round.bet

    pairs = zip(steps, [*steps[:1], *steps], strict=False)
    return [step for step, earlier in pairs if step.is_right or not is_helped(step, earlier)]


def _is_understood(steps: list[Step]) -> bool:
    """The number followed is the money: it mostly moves as it should, or always by a few bets."""
    changes = [step.after - step.before for step in steps]
    in_bets = all(change % 50 == 0 and abs(change) <= 6 * steps[0].round.bet for change in changes)
    named = all(any(map(is_a_balance, amounts_in(step.round.closing))) for step in steps)
    return in_bets or named or 2 * sum(step.is_right for step in steps) > len(steps)
