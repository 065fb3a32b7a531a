"""The tracker: it plays a program whose habits are known, and holds each turn against the model."""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.api import Draw, Finding, blocked, learn_dice, passed, shape_of, values_in

from . import locks, luck
from .bonuses import Bonuses
from .faults import check, for_a_person, unclear
from .history import judge_histories
from .introduction import judge_setup, rules_of
from .matches import judge_replay, judge_turns
from .model import COMBINATIONS, FACES, ROLL_ALL, Dice, Throw, alike, are_real, contains
from .opening import first_draws, turns_steps
from .plan import Plan, designed_throws, locking_throw
from .reader import Reader, learn_reader
from .record import Match, Roll, Run, Turn
from .scores import judge_scores
from .shrinking import shrink_breakdowns, smallest

_NATURAL_TURNS, _UNSTEERED_TURNS = 40, 400
_DISTINCT_ROLLS = 56
_SETUP_RULES = ("rules-shown", "name-asked", "turns-asked")
_LOCK_RULES = ("each-die-asked", "locked-die-stays", "rolled-die-changes")


def track(plan: Plan, required: Mapping[str, int]) -> Iterator[Finding]:
    reader = _play(plan)
    if (manner := plan.habits.manner) and locks.works_backwards(plan.turns):
        plan = Plan(plan.program, replace(plan.habits, manner=manner.reversed()))
        reader = _play(plan)
    findings = list(_judge(plan, reader, required))
    # If guessed answers are not seen to lock the dice, they may not be the program's own.
    if plan.habits.guessed and {f.status for f in findings if f.rule in _LOCK_RULES} != {"passed"}:
        findings = [f for f in findings if f.rule not in _LOCK_RULES]
        findings = [f if f.rule in _SETUP_RULES else for_a_person(f, "keys") for f in findings]
        message = "No answers were found that lock and roll the dice."
        findings.append(unclear("keys", message, plan.runs[0].game))
    said = set()
    for finding in findings:
        if (finding.rule, finding.status) not in said or not finding.rule:
            said.add((finding.rule, finding.status))
            yield smallest(finding, plan, reader)
    shrink_breakdowns(plan)


def _play(plan: Plan) -> Reader | None:
    """The designed turns and some natural ones; then more of whatever is still in doubt."""
    seed, faces = plan.program.seed, plan.program.hints.get("faces", "")
    plan.play_twice()
    plan.play_once()
    seven = [] if plan.by_value else [Throw(ROLL_ALL, (7, 7, 7), (7, 7, 7))]
    plan.play([*designed_throws(seed), *seven, *plan.natural_throws(_NATURAL_TURNS)])
    if not (reader := learn_reader(plan.turns, faces, plan.by_value)):
        return None
    turns = [turn for turn in plan.turns if turn.finished]
    stuck, more = locks.stuck_dice(turns), plan.natural_throws(luck.turns_lacking(turns))
    if not any(len(group) >= locks.ENOUGH_TURNS for group in stuck.values()):
        ways, chance = [*dict.fromkeys(way for way, _ in stuck)], random.Random(seed)
        more[:0] = [locking_throw(way, chance) for way in ways * locks.ENOUGH_TURNS]
    if reader.first and plan.habits.manner and not plan.trouble:
        rolls = {tuple(sorted(turn.first.dice)) for turn in turns}
        chosen = [alike(t.first.dice, t.throw.first) for t in turns if t.throw.first]
        sound = {die for dice in rolls for die in dice} == set(FACES)
        if sound and sum(chosen) < len(chosen) / 3 and _learn_steering(plan, reader):
            more[:0] = designed_throws(seed)
        elif sound and len(rolls) < _DISTINCT_ROLLS:
            more += plan.natural_throws(_UNSTEERED_TURNS)
    known = len(plan.turns)
    plan.play(more)
    reader.read(plan.turns[known:])
    return reader


def _learn_steering(plan: Plan, reader: Reader) -> bool:
    """The chosen dice did not come up, so the program draws them in some way of its own."""
    program, opening = plan.program, plan.habits.opening

    def throw(draws: Sequence[Draw]) -> Dice:
        lines: list[str] = []
        with program.start(opening.game.setup.world, probe=True) as play:
            for step in opening.steps:
                if play.wait():
                    play.choose(draws)
                    play.type(step.answer.text)
                    lines += play.fresh
        turn = Turn(Match(Run(), 1), Throw(), lines, 0)
        reader.read_firsts([turn])
        return turn.first.dice

    if steering := learn_dice(throw, 3, first_draws(opening)):
        plan.habits = replace(plan.habits, steering=steering)
    return bool(steering)


def _judge(plan: Plan, reader: Reader | None, required: Mapping[str, int]) -> Iterator[Finding]:
    program, habits = plan.program, plan.habits
    turns = [turn for turn in plan.turns if turn.finished]
    rules = rules_of(program, habits.opening, turns)
    yield from judge_setup(program, habits.opening, rules)
    yield from judge_replay(plan.runs, plan.replays)
    if turns_steps(habits.opening):
        yield from judge_turns(plan.runs, rules, habits)
    shown = passed("first-roll-shown") if reader and reader.first else _unread_firsts(plan, turns)
    if not reader or not shown:
        if turns and not plan.trouble:
            yield unclear("faces", "The dice could not be found on the screen.", plan.runs[0].game)
        return
    yield from (shown, _judge_seconds_shown(turns, reader))
    yield from locks.judge_locks(turns, habits.manner)
    unchanged = all(alike(turn.first.dice, turn.second.dice) for turn in turns)
    for turn in turns if unchanged and not all(turn.second.adds_up for turn in turns) else ():
        turn.second = Roll()  # the dice shown are not those that were scored
    yield from (dice := list(luck.judge_luck(turns)))
    yield from judge_scores(turns, bonuses := Bonuses(turns), rules, required)
    yield from judge_histories(turns, bonuses)
    # What a fault keeps from ever happening is not earned. A passed finding outweighs these.
    if any(finding.status == "failed" for finding in dice):
        for kind in COMBINATIONS:
            yield blocked(kind, f"The dice never made a {kind}.", forfeits=True)
    for rule, locked in (("locked-die-stays", True), ("rolled-die-changes", False)):
        broke = any(game.ending.cut_short for game in program.games)
        if broke and not any(locked in turn.locks for turn in turns):
            message = f"No turn with a {rule.partition('-')[0]} die got as far as its second roll."
            yield blocked(rule, message, forfeits=True)


def _judge_seconds_shown(turns: Sequence[Turn], reader: Reader) -> Finding:
    def hidden(turn: Turn) -> str:
        values, due = [n.value for n in turn.second.numbers], turn.throw.final(turn.first.dice)
        bare = not turn.second.dice and len(values) < 6 and not contains(values, due or values)
        message = "After the player has chosen, the dice of the second roll are not shown."
        return message * (bare or (not reader.second and len(turn.match.turns) > turn.number))

    unread = [t for t in turns if not t.second.dice or (reader.first and not t.first.dice)]
    finding = check("second-roll-shown", unread, hidden)
    if unread and finding.status == "passed":
        message = f"The dice of turn {unread[0].number} could not be read."
        return for_a_person(
            check("one-to-six", unread[:1], lambda t: message * (t is unread[0])), "faces"
        )
    return finding


def _unread_firsts(plan: Plan, turns: Sequence[Turn]) -> Finding | None:
    """Why the first rolls cannot be read, if there is a plain reason."""
    if plan.habits.draws == 0 < plan.habits.draws_a_die:
        message = "No dice are thrown for a turn's first roll: each turn starts with old ones."
        return check("new-dice", turns, lambda turn: message * (turn.number > 1))

    def hidden(turn: Turn) -> str:
        """The dice may be left to the questions, provided that their sum comes before."""
        dice, before = turn.throw.first, values_in(turn.before)
        asked = values_in(line for question in turn.questions[1:] for line in question.lines)
        shown = contains(before + asked, dice) and sum(dice) in before
        message = "The first roll's dice and their sum are not shown before the first question."
        return message * (turn.number == 1 and are_real(dice) and not shown)

    # Only in a match's first turn does no other roll come before the question. Drawings of the dice
    # would make more wordings than one for each kind of roll.
    firsts = [turn for turn in turns if turn.number == 1 and are_real(turn.throw.first)]
    wordings = {tuple(map(shape_of, turn.before)) for turn in firsts[1:]}
    plain = len(firsts) >= 4 and len(wordings) <= min(4, len(firsts) // 2)
    if plain and sum(map(bool, map(hidden, firsts))) > len(firsts) / 2:
        return check("first-roll-shown", firsts, hidden)
    return None
