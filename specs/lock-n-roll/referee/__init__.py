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
from .learning import learn_locking
from .notation import values_in
from .opening import Role, is_own_fault, learn_opening
from .plan import Table, designed_throws, locking_throw
from .reading import Played, Roll, read_turns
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
        topics = {"setup", "dice", "score", "lock", "turns", "history", "replay"}
        if any(f.rule == "turns-asked" and f.status == "failed" for f in findings):
            topics.remove("turns")  # the same mistake
        for name, rule in program.assignment.rules[part].items():
            if rule.topic in topics:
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
    findings = list(_judge_games(Table(program, lesson.habits), required))
    lock_rules = ("locked-die-stays", "rolled-die-changes")
    # If guessed answers do not lock the dice, all that followed from them is in doubt.
    doubt = not lesson.sure and any(f.rule in lock_rules and f.status != "passed" for f in findings)
    for finding in findings:
        yield replace(finding, status="review") if doubt and finding.status == "failed" else finding


def _judge_games(table: Table, required: dict[str, int]) -> Iterator[Finding]:
    program, opening = table.program, table.habits.opening
    twice, once = table.play_twice(), table.play_once()
    turns = _play_all(table)
    introduction = flow.introduction(opening, table.sittings)
    yield from flow.judge_setup(program, opening, introduction)
    yield from flow.judge_yes(twice)
    yield from flow.judge_no([once, *([twice] if table.replays else [])])
    if opening.having(Role.TURNS):
        yield from flow.judge_turns(table.sittings, introduction)
    for sitting in table.sittings:
        if sitting.end == "lost" or (sitting.guessed and sitting.game.ending.cut_short):
            yield review("as-many-turns", "A question was not understood.", sitting.game)
    if turns:
        yield from _judge_dice(table, turns)
        scores = judge_scores(turns, set(values_in(introduction)), required)
        yield from scores.findings
        yield from history.judge_histories(turns, scores, twice)
    elif not any(game.ending.cut_short for game in program.games):
        yield review("one-to-six", "The dice could not be found on the screen.", once.game)


def _judge_dice(table: Table, turns: list[Played]) -> Iterator[Finding]:
    for played in turns:
        if not played.first.dice or not played.second.dice:
            yield review("locked-die-stays", "Some dice could not be read.", played.game)
            break
    locking = list(locks.judge_locks(turns, table.habits.manner))
    yield from locking
    yield from luck.judge_luck(turns)
    if any(f.status == "failed" for f in locking) and not all(p.second.adds_up for p in turns):
        for played in turns:  # the dice shown are not those that were scored
            played.second = Roll(row=played.second.row)


def _play_all(table: Table) -> list[Played]:
    """The designed turns and some natural ones; then more of whatever is still in doubt."""
    program = table.program
    faces = program.hints.get("faces", "")
    table.play([*designed_throws(program.seed), *[Throw()] * _NATURAL_TURNS])
    turns = read_turns(table.sittings, faces)
    chance = random.Random(program.seed)
    stuck = locks.stuck_dice(turns)
    proven = any(len(group) >= locks.ENOUGH_TURNS for group in stuck.values())
    doubtful = [] if proven else [*dict.fromkeys(answer for answer, _ in stuck)]
    more = [locking_throw(answer, chance) for answer in doubtful * locks.ENOUGH_TURNS]
    if gaps := [throws for _, _, throws in luck.missing_faces(turns)]:
        more += [Throw()] * (luck.ENOUGH_THROWS - min(gaps))
    if not more:
        return turns
    table.play(more)
    return read_turns(table.sittings, faces)
