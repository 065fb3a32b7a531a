"""The Lock N Roll referee.

The handout fixes no wording, so the referee first learns the program: the answers that reach its
first roll (opening), its keys (learning), and where it shows its dice (layout, reading). It then
plays every roll and every way to lock (plan, player), and judges what was shown.
"""

from __future__ import annotations

import random
from collections.abc import Iterator

from grader.api import Finding, Program, blocked, failed, passed

from . import locks, luck
from .dice import Throw
from .doubts import doubted, unclear
from .first_roll import unread_first_roll
from .history import judge_histories
from .introduction import introduction, judge_setup
from .learning import Lesson, learn_locking
from .opening import PLAIN_DICE, Opening, Role, is_own_fault, learn_opening
from .plan import Table, designed_throws, locking_throw
from .reading import Played, Roll, read_turns
from .replay import judge_replay
from .requirements import judge_source
from .scores import judge_scores, required_bonuses
from .turns import judge_turns
from .unasked import learn_unasked

_NATURAL_TURNS, _UNSTEERED_TURNS = 40, 400
_DISTINCT_ROLLS = 56
_LOCK_RULES = ("each-die-asked", "locked-die-stays", "rolled-die-changes")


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
        topics = {name for name, topic in program.assignment.topics.items() if topic.unseen}
        if any(f.rule == "turns-asked" and f.status == "failed" for f in findings):
            topics.discard("turns")  # the same mistake
        for name, rule in program.assignment.rules[part].items():
            if rule.topic in topics:
                yield blocked(name, "Another problem kept this from being seen to work.")


def _play(program: Program, required: dict[str, int]) -> Iterator[Finding]:
    attempts = learn_opening(program)
    opening, own_fault = attempts[0], is_own_fault(attempts)
    if own_fault or not opening.game.ending.cut_short:
        program.count(opening.game)
    if own_fault and opening.draws:  # other dice may get further
        detour = learn_opening(program, PLAIN_DICE * 2)[0]
        opening = detour if detour.after else opening
    if opening.after is None:
        if opening.draws:
            yield from judge_setup(program, opening, introduction(opening, []))
        if not own_fault:
            yield _no_question(opening)
        return
    lesson = Lesson(None, opening.game) if opening.ran_through else learn_locking(program, opening)
    may_never_ask = opening.ran_through or (opening.after.looks_like_pause and not lesson.decisive)
    if may_never_ask and (unasked := learn_unasked(program, opening)):
        game, habits = unasked
        yield failed("each-die-asked", locks.NEVER_ASKS, game)
        if habits:
            yield from _judge_games(Table(program, habits), required)
        else:
            yield from judge_setup(program, opening, introduction(opening, []))
        return
    if lesson.habits is None:
        yield from judge_setup(program, opening, introduction(opening, []))
        if lesson.sure and lesson.game.ending.cut_short:
            program.count(lesson.game)
        else:
            yield unclear("keys", "No answers were found that lock and roll the dice.", lesson.game)
        return
    findings = list(_judge_games(Table(program, lesson.habits), required))
    verdicts = {finding.status for finding in findings if finding.rule in _LOCK_RULES}
    # If guessed answers are not seen to lock the dice, all that followed from them is in doubt.
    sure = lesson.sure and (verdicts or lesson.habits.manner.offered)
    yield from findings if sure or verdicts == {"passed"} else map(doubted, findings)


def _no_question(opening: Opening) -> Finding:
    if opening.draws or not opening.steps:
        return failed("each-die-asked", locks.NEVER_ASKS, opening.game)
    message = "No answers were found that lead to a roll of the dice."
    return unclear("opening", message, opening.game)


def _judge_games(table: Table, required: dict[str, int]) -> Iterator[Finding]:
    program, opening = table.program, table.habits.opening
    twice, once = table.play_twice(), table.play_once()
    turns = _play_all(table)
    if not turns:
        seconds = read_turns(table.sittings, program.hints.get("faces", ""), seconds_only=True)
        if seconds and (failure := unread_first_roll(seconds, table.habits)):
            yield failure
            turns = seconds
    rules = introduction(opening, table.sittings)
    yield from judge_setup(program, opening, rules)
    yield from judge_replay(table.sittings, table.replays)
    if opening.having(Role.TURNS):
        yield from judge_turns(table.sittings, rules)
    for sitting in table.sittings:
        if sitting.end == "lost" or (sitting.guessed and sitting.game.ending.cut_short):
            doubt = "question" if table.replays or not sitting.matches[0].answer else "replay"
            yield unclear(doubt, "A question was not understood.", sitting.game)
    if turns:
        yield from _judge_dice(table, turns)
        scores = judge_scores(turns, rules, required)
        yield from scores.findings
        yield from judge_histories(turns, scores, twice)
    elif not any(game.ending.cut_short for game in program.games):
        yield unclear("faces", "The dice could not be found on the screen.", once.game)


def _judge_dice(table: Table, turns: list[Played]) -> Iterator[Finding]:
    if turns[0].second.hidden:
        message = "After the player has chosen, the dice of the second roll are not shown."
        yield turns[0].fails("second-roll-shown", message)
    elif unread := [p for p in turns if not p.second.dice or not (p.first.dice or p.first.hidden)]:
        yield unclear("faces", "Some dice could not be read.", unread[0].game)
    else:
        yield passed("second-roll-shown")
    if not turns[0].first.hidden:
        yield passed("first-roll-shown")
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
    elif 0 < len({tuple(sorted(played.first.dice)) for played in turns}) < _DISTINCT_ROLLS:
        more += [Throw()] * _UNSTEERED_TURNS  # the dice cannot be chosen
    if not more:
        return turns
    table.play(more)
    return read_turns(table.sittings, faces)
