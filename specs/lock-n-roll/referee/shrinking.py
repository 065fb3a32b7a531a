"""Each failure is played again in the smallest game that still shows it: mostly, one turn."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from grader.api import End, Finding, GaveUp, shorter, shrink

from .faults import Fault
from .model import Throw, are_real
from .plan import Plan
from .reader import Reader
from .record import Run, Turn

Matches = tuple[tuple[Throw, ...], ...]

_TRIES, _TRIES_OF_A_HANG = 7, 2
_OTHER = Throw(first=(2, 3, 5), second=(4, 5, 2))


def smallest(finding: Finding, plan: Plan, reader: Reader | None) -> Finding:
    if not isinstance(fault := finding, Fault):
        return finding
    match = fault.turn.match  # a program that plays one turn too few must be asked for one more
    spare = int(match.over and match.asked == len(match.turns) + 1)

    def fails(matches: Matches) -> Finding | None:
        run = _play(plan, matches, spare)
        if reader:
            reader.read(run.turns)
        fewer = len(run.game.typed) < len(fault.turn.match.run.game.typed)
        turns = (turn for turn in run.turns if turn.finished and fewer and not run.guessed)
        return next((fault.at(turn) for turn in turns if fault.complaint(turn)), None)

    with suppress(GaveUp):
        return shrink(
            _whole(fault.turn), finding, partial(_smaller, fault.turn, ()), fails, _TRIES
        )[1]
    return finding


def shrink_breakdowns(plan: Plan) -> None:
    """A small game that crashes or hangs in the same way counts too, and the report shows it."""
    broken = [run for run in plan.experience if run.game in plan.program.games and run.broke]
    broken = [run for run in broken if len(run.turns) > 1]
    for how, run in {run.game.ending.how: run for run in reversed(broken)}.items():

        def fails(matches: Matches, ending: object = (how, run.game.ending.crash)) -> Run | None:
            small = _play(plan, matches)
            alike = (small.game.ending.how, small.game.ending.crash) == ending
            return small if alike and not small.guessed else None

        start, smaller = _whole(run.turns[-1]), partial(_smaller, run.turns[-1], [run.upcoming])
        with suppress(GaveUp):
            tries = _TRIES if how is End.CRASHED else _TRIES_OF_A_HANG
            if (small := shrink(start, run, smaller, fails, tries)[1]) is not run:
                plan.program.count(small.game)


def _play(plan: Plan, matches: Matches, spare: int = 0) -> Run:
    throws = deque(throw for match in matches for throw in match)
    return plan.play_run("small", throws, [len(match) + spare for match in matches])


def _whole(turn: Turn) -> Matches:
    return tuple(tuple(each.throw for each in match.turns) for match in turn.match.run.matches)


def _smaller(turn: Turn, upcoming: Sequence[Throw], matches: Matches) -> Iterator[Matches]:
    """The turn alone; beside another turn; beside another match; and then its own match, cut."""
    turns = turn.match.run.turns
    own, before = _as_played(turn), _as_played(turns[turns.index(turn) - 1])
    other = _OTHER._replace(locks=own.locks)
    alone = [((throw,),) for throw in (turn.throw, own, *upcoming)]
    beside: list[Matches] = [((before, own),), ((own, other),)]
    apart: list[Matches] = [
        ((before,), (own,)),
        ((before, own), (other,)),
        ((before,), (own, other)),
    ]
    if turn.match.wanted_more and turn is turns[-1]:  # it is the answer Y that matters
        beside, apart = apart, beside
    match = tuple(map(_as_played, turn.match.turns))
    cut = [(each,) for each in shorter(matches[0], least=2)] if len(matches) == 1 else [(match,)]
    # A failure late in a long match is more likely due to its length than to an earlier match.
    for each in (*alone, *beside, *((*cut, *apart) if len(match) > 10 else (*apart, *cut))):
        if sum(map(len, each)) < sum(map(len, matches)):
            yield each


def _as_played(turn: Turn) -> Throw:
    """With the dice that luck brought, as chosen ones."""
    throw, first, second = turn.throw, turn.first.dice, turn.second.dice
    if throw.first or not are_real(first):
        return throw
    return Throw(throw.locks, first, second if are_real(second) else ())
