"""From the text of many turns to their dice, and the numbers shown with them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader.api import Finding, Game, failed

from .dice import ROLL_ALL, Dice, Locks, alike, contains, kept
from .layout import Layout, Sample, learn_layout
from .notation import NOTATIONS, Notation, Number, numbers_in, spelt_as, values_in
from .sitting import Match, Sitting, Turn

_CONTEXT = 14  # lines that a report shows of a roll's surroundings


@dataclass(eq=False)
class Roll:
    dice: Dice = ()  # in the order shown; none if they could not be read
    others: Counter[int] = field(default_factory=Counter)  # the numbers round them
    row: int = 0  # of the last die


@dataclass(eq=False)
class Played:
    """A turn, read."""

    turn: Turn
    match: Match
    game: Game
    before: list[Number]
    after: list[Number]
    first: Roll = field(default_factory=Roll)
    second: Roll = field(default_factory=Roll)
    orders: dict[str, Dice] = field(default_factory=dict)  # the first dice, as each view has them

    @property
    def locks(self) -> Locks:
        return self.turn.throw.locks

    def fails(self, rule: str, message: str, shown: Sequence[str] | None = None) -> Finding:
        """A failure, with this turn as it stood on the screen unless something else is `shown`."""
        turn = self.turn
        if shown is None:
            answers = self.game.typed[turn.typed :]
            shown = [line for line in turn.before if line][-_CONTEXT:][:-1]
            for number, (question, answer) in enumerate(zip(turn.questions, answers, strict=False)):
                lines = [line for line in question.lines if line] or [""]
                shown += [*(lines[:-1] if number else ()), f"{lines[-1]} {answer}"]
            shown += [line for line in turn.after if line][: _CONTEXT // 2]
        return failed(rule, message, self.game, screen=self._screen, actual=shown)

    @property
    def _screen(self) -> int:
        typed = 0
        for index, screen in enumerate(self.game.screens):
            typed += sum(mark.kind == "typed" for mark in screen.marks)
            if typed > self.turn.typed:
                return index
        return -1


def read_turns(sittings: Iterable[Sitting], faces: str = "") -> list[Played]:
    """Every finished turn, in the first notation that makes sense of them; or none."""
    names = [name.strip() for name in faces.split(",") if name.strip()]
    for notation in (*([spelt_as(names)] if names else ()), *NOTATIONS):
        turns = [
            Played(
                turn,
                match,
                sitting.game,
                *(numbers_in(notation(t)) for t in (turn.before, turn.after)),
            )
            for sitting in sittings
            for match in sitting.matches
            for turn in match.turns
            if turn.finished
        ]
        if _read(turns, notation):
            return turns
    return []


def _read(turns: list[Played], notation: Notation) -> bool:
    first = learn_layout([Sample(p.before[::-1], p.turn.throw.first) for p in turns])
    if first is None:
        return False
    starts = {}
    for played in turns:
        places = [len(played.before) - 1 - at for at in first.find(played.before[::-1])][::-1]
        played.first = _roll(played.before, places)
        starts[id(played.turn.before)] = places, played.first.dice
    _find_orders([played for played in turns if played.first.dice], notation)
    samples = []
    for played in turns:
        places, dice = starts.get(id(played.turn.after), ([], ()))
        if places:  # what follows is the next turn's
            played.after = played.after[: places[0]]
        if played.locks == ROLL_ALL:
            samples.append(Sample(played.after, played.turn.throw.second, [played.first.dice]))
    second = learn_layout(samples)
    if second is None:
        return False
    _read_second_rolls(turns, second)
    for earlier, played in zip(turns, turns[1:], strict=False):
        if played.turn.before is earlier.turn.after and (places := second.find(earlier.after)):
            played.first.others -= Counter(n.value for n in earlier.after[: places[-1] + 1])
    return True


def _roll(numbers: Sequence[Number], places: Sequence[int]) -> Roll:
    others = Counter(number.value for at, number in enumerate(numbers) if at not in places)
    row = numbers[places[-1]].row if places else 0
    return Roll(tuple(numbers[at].value for at in places), others, row)


def _find_orders(turns: list[Played], notation: Notation) -> None:
    """`Die 1` may be the first as rolled, the first once sorted, or the one the question shows."""
    asked = [
        [
            Counter(values_in(notation(q.lines[-3:] if i else [q.line])))
            for i, q in enumerate(p.turn.questions)
        ]
        for p in turns
    ]
    labels = [_common(column) for column in zip(*asked, strict=False)]
    for played, questions in zip(turns, asked, strict=True):
        dice = played.first.dice
        values = [number.value for number in played.before]
        runs = {tuple(values[at::step][:3]) for step in (1, 2) for at in range(len(values))}
        views = {
            "up": tuple(sorted(dice)),
            "down": tuple(sorted(dice, reverse=True)),
            "drawn": played.turn.throw.first or dice,
        }
        played.orders = {"shown": dice} | {
            name: view for name, view in views.items() if view in runs and alike(view, dice)
        }
        named = [
            value
            for seen, label in zip(questions, labels, strict=False)
            for value in (seen - label).elements()
        ]
        if alike(tuple(named), dice):
            played.orders["asked"] = tuple(named)
    steady = [
        name
        for name in ("asked", "shown", "up", "down", "drawn")
        if all(name in p.orders for p in turns if p.turn.throw.first or name != "drawn")
    ]
    for played in turns:
        played.orders = {name: played.orders.get(name, played.first.dice) for name in steady}


def _common(counts: Sequence[Counter[int]]) -> Counter[int]:
    common = counts[0].copy()
    for count in counts:
        common &= count
    return common


def _read_second_rolls(turns: list[Played], layout: Layout) -> None:
    """Locked dice may be shown in another way. There the dice that are due are sought instead."""
    by_locks = defaultdict(list)
    for played in turns:
        played.second = _roll(played.after, layout.find(played.after))
        by_locks[played.locks].append(played)
    sums_are_right = all(_adds_up(played.second) for played in by_locks.pop(ROLL_ALL))
    for group in by_locks.values():
        for order in group[0].orders:
            due = [_due(played, order) for played in group]
            if all(map(_adds_up, due)):
                for played, roll in zip(group, due, strict=True):
                    if not alike(roll.dice, played.second.dice):
                        played.second = roll
                break
        else:
            if sums_are_right and not all(_adds_up(played.second) for played in group):
                for played in group:
                    played.second = Roll()


def _due(played: Played, order: str) -> Roll:
    throw, first = played.turn.throw, played.orders.get(order)
    if not first or not (throw.second or all(throw.locks)):
        return Roll()
    rolled = kept(throw.second, tuple(not lock for lock in throw.locks)) if throw.second else ()
    dice = kept(first, throw.locks) + rolled
    values = [number.value for number in played.after]
    return Roll(dice, Counter(values)) if contains(values, rolled) else Roll()


def _adds_up(roll: Roll) -> bool:
    return bool(roll.dice) and sum(roll.dice) in roll.others
