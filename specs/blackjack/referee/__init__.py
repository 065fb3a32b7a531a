"""The Blackjack referee.

It stacks the student's deck and plays the transcripts on it; where the deck cannot be stacked, it
searches seeded games for the same situations. Either way each game is judged from its screens.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from grader.api import (
    Finding,
    GaveUp,
    Program,
    blocked,
    failed,
    judge_transcript,
    passed,
    unreached,
)
from grader.source import outline, style_remarks

from . import shuffle, situations
from .bench import Bench, first_cards
from .cards import DECK, EXTRA, stage_of
from .causes import failures_by_cause
from .designed import Stacker, planned
from .driver import Driver, always_hit, following, hitting_below
from .marks import classify
from .search import search
from .stacking import Stack, learn_stack

__all__ = ["classify", "judge"]

_SEEDED_GAMES = 4  # besides the designed ones, so that `--seed` brings games nobody designed
_DECK_FAULTS = ("cards-are-distinct", "long-sitting")
# A flawless program may not show these either, so no fault is said to have blocked them.
_OFTEN_UNSEEN = (
    "two-hundred-swaps",
    "deal-order",
    "plays-for-real",
    "every-position-moves",
    "shows-output",
)


def judge(program: Program, part: str) -> Iterator[Finding]:
    bench = Bench(Driver(program, stage_of(part)))
    for transcript in program.assignment.transcripts[part] if bench.stage > 1 else ():
        planned(transcript, bench.stage)  # a bad deal is refused whether or not it can be played
    findings = bench.findings
    with suppress(GaveUp):
        for finding in _play(bench, part):
            findings.append(finding)
    if not any(finding.rule == "plays-for-real" for finding in findings):
        findings += failures_by_cause(bench.sheets)
        findings += map(passed, {rule for sheet in bench.sheets for rule in sheet.passes})
    yield from findings
    yield from _read_source(program, bench.stage)
    faulty = any(finding.status == "failed" for finding in findings)
    if faulty or bench.lost or any(game.ending.cut_short for game in program.games):
        rules = program.assignment.rules[part]
        message = "Another fault kept this from ever being seen to work."
        yield from (
            blocked(r, message)
            for r in rules
            if r not in _OFTEN_UNSEEN and rules[r].topic != "source"
        )


def _play(bench: Bench, part: str) -> Iterator[Finding]:
    program, stage = bench.driver.program, bench.stage
    if stage == 1:
        sheet = bench.play_fresh(always_hit)
        if not sheet.failures and not sheet.sitting.died:
            for transcript in program.assignment.transcripts[part]:
                yield judge_transcript(transcript, sheet.sitting.game)
        return
    if stage == EXTRA:
        from .dialogue import learn_keys

        yield from learn_keys(bench)
        if bench.lost:
            return
    shuffle.play_seconds_apart(bench)
    variety = shuffle.judge_variety(bench)
    one_deck = variety is not None and variety.status == "failed"
    if one_deck and stage >= 3 and _is_canned(bench, part):
        message = "The program prints the same game whatever is shuffled and whatever is typed."
        yield failed("plays-for-real", message, bench.fresh[0].sitting.game)
        return
    yield from filter(None, [variety])
    stack = learn_stack(bench)
    stack = stack if stack and shuffle.is_whole(bench, stack) else None
    yield from _play_situations(bench, part, stack, one_deck)
    if not one_deck and variety:
        yield from filter(None, [shuffle.judge_variety(bench)])
        yield from shuffle.judge_swaps(bench, stack)
        reach = [] if bench.has_failed(*_DECK_FAULTS) else list(shuffle.judge_reach(bench, stack))
        yield from [] if bench.has_failed(*_DECK_FAULTS) else reach
    if stage == EXTRA:
        from .extra import judge_extra

        yield from judge_extra(bench)


def _play_situations(
    bench: Bench, part: str, stack: Stack | None, one_deck: bool
) -> Iterator[Finding]:
    """By design where the deck can be stacked, and otherwise by search."""
    stacker = Stacker(bench, stack) if stack else None
    if stacker:
        if bench.stage >= 3:
            yield shuffle.judge_deal_order(bench, stacker.stack)
        yield from stacker.play_all(part)
    for number in range(_SEEDED_GAMES):
        bench.play_fresh(hitting_below(14 + number))
    if bench.stage >= 3 and not (stacker and stacker.reliable):
        search(bench, one_deck)
        every = situations.all_at(bench.stage)
        seen = situations.met(every, bench.sheets)
        if not any(sheet.failures for sheet in bench.sheets):
            yield from (unreached(name) for name in every if name not in seen)


def _is_canned(bench: Bench, part: str) -> bool:
    """Cards that owe nothing to random numbers, in a game that owes nothing to the answers."""
    program = bench.driver.program
    world = program.world("canned", [(7 * k % 52, 52) for k in range(400)])
    hit, stood = bench.fresh[0], bench.play(world, following([""]), probe=True)
    if first_cards(hit) != first_cards(stood):
        return False
    if bench.stage == 3:  # nothing is typed, but a deck that is merely unshuffled is no example's
        examples = (planned(t, 3)[0].dealt[:4] for t in program.assignment.transcripts[part])
        return first_cards(hit) in examples
    tables = ([(view.player, view.dealer) for view in sheet.views] for sheet in (hit, stood))
    return next(tables) == next(tables) and not hit.sitting.died


def _read_source(program: Program, stage: int) -> Iterator[Finding]:
    source = outline(program.sources)
    yield from style_remarks(source)
    if stage == 1 and source.could_store(len(DECK)):
        yield passed("cards-in-an-array")
    elif stage == 1:
        message = "The program has no array, or other container, that could hold the 52 cards."
        yield failed("cards-in-an-array", message, file=program.files[0])
