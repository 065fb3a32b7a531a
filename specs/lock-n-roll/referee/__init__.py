"""The Lock N Roll referee.

The handout fixes no wording, so the referee first learns the program: the answers that reach its
first roll (opening), its keys (learning), and where it shows its dice (layout, reading). It then
plays every roll and every way to lock (plan, sitting), and judges what was shown.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import replace

from grader.api import Finding, Program, blocked, failed, review

from . import flow, history, locks, luck
from .dice import Throw
from .learning import Lesson, learn_locking
from .notation import values_in
from .opening import Role, is_own_fault, learn_opening
from .plan import Table, designed_throws, locking_throw
from .reading import Played, read_turns
from .requirements import judge_source
from .scores import judge_scores, required_bonuses

_NATURAL_TURNS = 40


def judge(program: Program, part: str) -> Iterator[Finding]:
    # From the spec alone: a submission's own hints must not change what is required of it.
    required = required_bonuses(program.assignment.spec.hints)
    yield from judge_source(program)
    findings = []
    for finding in _play(program, required):
        findings.append(finding)
        yield finding
    troubled = any(finding.status in ("failed", "review") for finding in findings)
    if troubled or any(game.ending.cut_short for game in program.games):
        for name, rule in program.assignment.rules[part].items():
            if rule.topic not in ("source", "build", "crash", "hang", "format"):
                yield blocked(name, "Another problem kept this from being seen to work.")


def _play(program: Program, required: dict[str, int]) -> Iterator[Finding]:
    attempts = learn_opening(program)
    opening = attempts[0]
    game = opening.game
    if is_own_fault(attempts) or not game.ending.cut_short:
        program.count(game)
    if opening.after is None:
        if opening.draws:
            yield from flow.judge_setup(program, opening, flow.introduction(opening, []))
        if is_own_fault(attempts):
            return
        if opening.draws or not opening.steps:
            message = "The program ends without asking which dice to lock."
            yield failed("locked-die-stays", message, game)
        else:
            yield review(
                "one-to-six", "No answers were found that lead to a roll of the dice.", game
            )
        return
    lesson = learn_locking(program, opening)
    if lesson.habits is None:
        yield from flow.judge_setup(program, opening, flow.introduction(opening, []))
        if lesson.sure:
            program.count(lesson.game)
        else:
            message = "No answers were found that lock and roll the dice."
            yield review("locked-die-stays", message, lesson.game)
        return
    yield from _judge_games(Table(program, lesson.habits), lesson, required)


def _judge_games(table: Table, lesson: Lesson, required: dict[str, int]) -> Iterator[Finding]:
    program, opening = table.program, table.habits.opening
    twice = table.play_twice()
    yield from flow.judge_replay(twice)
    if (once := table.play_once()).matches[0].answer is not None and not once.game.ending.cut_short:
        yield flow.judge_no(once)
    turns = _play_all(table)
    introduction = flow.introduction(opening, table.sittings)
    yield from flow.judge_setup(program, opening, introduction)
    if opening.having(Role.TURNS):
        yield from flow.judge_turns(table.sittings)
    for sitting in table.sittings:
        if sitting.end == "lost" or (sitting.guessed and sitting.game.ending.cut_short):
            yield review("as-many-turns", "A question was not understood.", sitting.game)
    if not turns:
        if not any(game.ending.cut_short for game in program.games):
            yield review("one-to-six", "The dice could not be found on the screen.", once.game)
        return
    for played in turns:
        if not played.first.dice or not played.second.dice:
            yield review(
                "locked-die-stays", "The dice of some turns could not be read.", played.game
            )
            break

    assert opening.after
    locking = list(locks.judge_locks(turns, table.habits.manner, opening.after))
    locks_fail = any(finding.status == "failed" for finding in locking)
    if locks_fail and not lesson.sure:
        locking = [replace(f, status="review") if f.status == "failed" else f for f in locking]
    yield from locking
    yield from luck.judge_luck(turns)
    scores = judge_scores(turns, set(values_in(introduction)), required)
    yield from scores.findings
    histories = history.read_histories(turns, scores)
    pair = [each for each in histories if each.turns[0].game is twice.game]
    if len(pair) == 2:
        yield (freshness := history.judge_freshness(*pair))
        if freshness.status == "failed":
            firsts = [sitting.matches[0] for sitting in table.sittings]
            histories = [each for each in histories if each.turns[0].match in firsts]
    yield from history.judge_history(histories)


def _play_all(table: Table) -> list[Played]:
    """The designed turns and some natural ones; then more of whatever is still in doubt."""
    program = table.program
    faces = program.hints.get("faces", "")
    table.play([*designed_throws(program.seed), *[Throw()] * _NATURAL_TURNS])
    turns = read_turns(table.sittings, faces)
    chance = random.Random(program.seed)
    doubtful = dict.fromkeys(
        answer
        for (answer, _), group in locks.stuck_dice(turns).items()
        if len(group) < locks.ENOUGH_TURNS
    )
    more = [locking_throw(answer, chance) for answer in doubtful for _ in range(locks.ENOUGH_TURNS)]
    if gaps := [throws for _, _, throws in luck.missing_faces(turns)]:
        more += [Throw()] * (luck.ENOUGH_THROWS - min(gaps))
    if not more:
        return turns
    table.play(more)
    return read_turns(table.sittings, faces)
