"""Checking that each round's money is reported, and that a running total moves as it should."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from grader.toolkit.money.amounts import amounts_in, is_a_balance, says_even
from grader.toolkit.money.figures import Figures, Runs, figures_in, varying
from grader.toolkit.money.statements import check_statements
from grader.toolkit.money.totals import Step, running_total
from grader.toolkit.money.wager import MoneyCheck

_IN_WORDS = re.compile(
    r"(?i)\b(?:half|five|ten)\b|\b(?:lose|lost|keeps|takes|forfeit) .*\b(?:bet|stake|wager)"
)


def check_runs(runs: Runs) -> Iterator[MoneyCheck]:
    figures = figures_in(runs, lambda each: each.closing)
    if not any(varying(figures).values()):  # perhaps the last table has it in its heading
        heading = figures_in(runs, lambda each: each.heading)
        if (steps := running_total(runs, heading)) and all(step.is_right for step in steps):
            figures = heading
    yield from _check_reports(figures)
    steps = running_total(runs, figures) or _total_at_the_next_deal(runs)
    # After single games, there is no telling a total from the round's own amount.
    may_run = steps or all(len(run) == 1 for run in runs)
    totals = {step.wager: step.after for step in steps} if may_run else None
    yield from _check_steps(steps)
    yield from check_statements(runs, figures, totals)


def _check_reports(figures: Figures) -> Iterator[MoneyCheck]:
    reports = varying(figures)
    for each, found in reports.items():
        in_words = any(_IN_WORDS.search(line) for line in each.closing) or says_even(each.closing)
        if found or (in_words and any(reports.values())):
            yield MoneyCheck("reported", each)
        elif each.result and each.cost != 0 and not any(map(is_a_balance, figures[each])):
            yield MoneyCheck("unreported", each)


def _total_at_the_next_deal(runs: Runs) -> list[Step]:
    after = {old: new.opening for run in runs for old, new in pairwise(run)}
    shortened = [run[:-1] for run in runs]
    figures = figures_in(shortened, after.__getitem__)
    marked = {each: [a for a in found if a.marked] for each, found in figures.items()}
    return running_total(shortened, marked)


def _check_steps(steps: list[Step]) -> Iterator[MoneyCheck]:
    steps = _without_help(steps)
    wrong = [step for step in steps if not step.is_right]
    if not wrong:
        return
    if not _is_understood(steps):
        yield MoneyCheck("unclear", wrong[0].wager)
        return
    if all(step.wager.is_redealt for step in wrong):
        for step in wrong:
            yield MoneyCheck("tie charged", step.wager, str(step))
        return
    # One wrong total can upset the step after it, so a result that is mostly right is let off.
    played = Counter(step.wager.result for step in steps)
    share = {r: n / played[r] for r, n in Counter(step.wager.result for step in wrong).items()}
    whole = {step.wager.result for step in wrong if step.wager.is_lost or not step.wager.cost}
    worst = max(share, key=lambda result: (share[result], result in whole))
    for step in wrong:
        if step.wager.result == worst or share[step.wager.result] > 0.5:
            yield MoneyCheck("wrong", step.wager, str(step))


def _without_help(steps: list[Step]) -> list[Step]:
    """What a program does for a player who cannot lay the next bet is its own affair."""

    def is_helped(step: Step, earlier: Step) -> bool:
        told = step.wager.mentions_ruin or earlier.wager.mentions_ruin
        return told and -step.wager.bet < step.before < 2 * step.wager.bet

    pairs = zip(steps, [*steps[:1], *steps], strict=False)
    return [step for step, earlier in pairs if step.is_right or not is_helped(step, earlier)]


def _is_understood(steps: list[Step]) -> bool:
    """The number followed is the money: it mostly moves as it should, or always by a few bets."""
    changes = [step.after - step.before for step in steps]
    in_bets = all(change % 50 == 0 and abs(change) <= 6 * steps[0].wager.bet for change in changes)
    named = all(any(map(is_a_balance, amounts_in(step.wager.closing))) for step in steps)
    return in_bets or named or 2 * sum(step.is_right for step in steps) > len(steps)
