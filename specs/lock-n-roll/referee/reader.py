"""The reader: where on its screens a program shows its dice, learned from many turns.

The dice are the three neighbouring columns that follow the chosen dice, or that add up to a number
on the screen. No word is read.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import and_

from grader.api import (
    DICE_NOTATIONS,
    Column,
    DiceNotation,
    Number,
    Thrown,
    find_dice,
    numbers_in,
    shape_of,
    spelt_as,
    undashed,
    values_in,
)

from .model import ROLL_ALL, Dice, Locks, alike, contains, kept, trios_in
from .record import Roll, Turn

Layout = Sequence[Column]  # of the three dice; none if they are not shown

_LEAST_TURNS, _MOST_TURNS = 8, 40  # to learn from


@dataclass
class Reader:
    notation: DiceNotation
    first: Layout = ()
    second: Layout = ()
    orders: set[str] | None = None  # those that every turn bears out
    labels: list[Counter[int]] = field(default_factory=list)  # what each question always holds
    # Locked dice may be shown in another way. There the dice that are due in this order are sought
    # instead; without an order, the roll cannot be read.
    by_locks: dict[Locks, str] = field(default_factory=dict)
    history_starts: set[str] = field(default_factory=set)  # shapes of lines that only it has

    def read(self, turns: Sequence[Turn]) -> None:
        self.read_firsts(turns)
        self.read_seconds(turns)

    def read_firsts(self, turns: Sequence[Turn]) -> None:
        for turn in turns:
            numbers = numbers_in(self.notation(turn.before))
            places = [len(numbers) - 1 - at for at in _places(self.first, numbers[::-1])]
            turn.first = _roll(None, numbers, places[::-1])
            turn.orders = self._orders(turn) if places else {}

    def read_seconds(self, turns: Sequence[Turn]) -> None:
        """The numbers between two rolls' dice may belong to either."""
        for turn in turns:
            lines, numbers = self.notation(turn.after), self.after(turn)
            places = _places(self.second, numbers)
            row = numbers[places[-1]].row if places else -1
            if following := turn.match.turns[turn.number : turn.number + 1]:
                earlier = numbers[: places[-1] + 1] if places else ()
                following[0].first.others -= Counter(number.value for number in earlier)
            else:
                rows = range(row + 1, len(lines))
                end = next((at for at in rows if shape_of(lines[at]) in self.history_starts), None)
                numbers = [n for n in numbers if end is None or n.row < end or not places]
            turn.second = _roll(turn, numbers, places)
            if turn.locks in self.by_locks and not turn.skipped_a_die:
                due = _due(turn, self.by_locks[turn.locks])
                if not alike(due.dice, turn.second.dice):
                    turn.second, row = due if due.adds_up else _roll(turn, numbers, ()), -1
            turn.history = lines[row + 1 :]

    def after(self, turn: Turn) -> list[Number]:
        """The numbers from a turn's last answer up to the next turn's dice."""
        numbers = numbers_in(self.notation(turn.after))
        places = _places(self.first, numbers[::-1]) if turn is not turn.match.turns[-1] else ()
        return numbers[: len(numbers) - 1 - places[-1]] if places else numbers

    def asked(self, turn: Turn) -> list[Counter[int]]:
        texts = [q.lines[-3:] if at else [q.line] for at, q in enumerate(turn.questions)]
        return [Counter(values_in(self.notation(lines))) for lines in texts]

    def _orders(self, turn: Turn) -> dict[str, Dice]:
        """`Die 1` may be the one that the question shows; or the first shown, sorted or thrown."""
        dice, trios = turn.first.dice, trios_in([number.value for number in turn.first.numbers])
        named = (seen - label for seen, label in zip(self.asked(turn), self.labels, strict=False))
        asked = tuple(value for each in named for value in each.elements())
        orders = {"asked": asked} if alike(asked, dice) else {}
        orders["shown"] = dice
        others = {"up": sorted(dice), "down": sorted(dice)[::-1], "drawn": turn.throw.first or dice}
        orders |= {name: tuple(d) for name, d in others.items() if tuple(d) in trios or d == dice}
        if self.orders == {"named"}:  # by their values
            return {"named": turn.throw.first or dice}
        return {name: d for name, d in orders.items() if self.orders is None or name in self.orders}


def learn_reader(turns: Sequence[Turn], faces: str, by_value: bool) -> Reader | None:
    """In the first notation that makes sense of these turns, which are left read."""
    done = [turn for turn in turns if turn.finished]
    names = [name.strip() for name in faces.split(",") if name.strip()]
    lasts = [turn for turn in done if turn is turn.match.turns[-1]]
    rolls = [line for turn in done if turn is not turn.match.turns[-1] for line in turn.after]
    # More often than any program's turns get worse, which brings true minus signs.
    plain = undashed([rolls, [s for t in lasts for s in t.after]], least=int(0.7 * len(done)) + 1)
    hinted = spelt_as(names) if names and not any(map(str.isdigit, "".join(names))) else None
    notations = [notation for notation in (plain, *DICE_NOTATIONS, hinted) if notation]
    for with_firsts in (True, False):
        for notation in notations:
            reader = Reader(notation, orders={"named"} if by_value else None)
            if with_firsts and not _learn_firsts(reader, done):
                continue
            reader.read_firsts(turns)
            if _learn_seconds(reader, done) or (with_firsts and _hides_seconds(reader, done)):
                if reader.second and len(done) - len(lasts) >= _LEAST_TURNS:
                    ends = (set(map(shape_of, notation(turn.after))) for turn in lasts)
                    usual = set(map(shape_of, notation(list(dict.fromkeys(rolls)))))
                    reader.history_starts = reduce(and_, ends, next(ends, set())) - usual
                reader.read(turns)
                return reader
    return None


def _learn_firsts(reader: Reader, turns: Sequence[Turn]) -> bool:
    throws = [Thrown(numbers_in(reader.notation(t.before))[::-1], t.throw.first) for t in turns]
    reader.first = find_dice(throws, 3)
    if reader.first and reader.orders is None:
        asked = zip(*map(reader.asked, turns), strict=False)
        reader.labels = [reduce(and_, column) for column in asked]
        reader.read_firsts(turns)
        reader.orders = set.intersection(*(set(turn.orders) for turn in turns if turn.first.dice))
    return bool(reader.first)


def _learn_seconds(reader: Reader, turns: Sequence[Turn]) -> bool:
    groups = defaultdict(list)
    for turn in [turn for turn in turns if not turn.skipped_a_die] or turns:
        groups[turn.locks].append(turn)
    usual = groups.pop(max(groups, key=lambda locks: len(groups[locks]))) if groups else []
    samples = [Thrown(reader.after(t), t.throw.final(t.first.dice), t.first.dice) for t in usual]
    reader.second = find_dice(samples, 3)
    reader.read_seconds([*usual[:_MOST_TURNS], *(t for group in groups.values() for t in group)])
    sums_are_right = all(turn.second.adds_up for turn in usual[:_MOST_TURNS])
    for locks, group in groups.items() if reader.second else ():
        orders = list(group[0].orders)
        if any(all(alike(t.second.dice, _due(t, o).dice or (0,)) for t in group) for o in orders):
            continue
        if not all(turn.second.adds_up for turn in group):
            order = next((o for o in orders if all(_due(turn, o).adds_up for turn in group)), "")
            reader.by_locks |= {locks: order} if order or sums_are_right else {}
    return bool(reader.second)


def _hides_seconds(reader: Reader, turns: Sequence[Turn]) -> bool:
    """Most second rolls bring neither the dice that were chosen, nor numbers enough for others."""
    shown = [(t.throw.second, [n.value for n in reader.after(t)]) for t in turns if t.throw.second]
    bare = [len(values) < 6 and not contains(values, chosen) for chosen, values in shown]
    return sum(bare) > 0.7 * len(bare) > 0


def _due(turn: Turn, order: str) -> Roll:
    """The second roll that the answers call for, if its new dice are on the screen."""
    dice, roll = turn.throw.final(turn.orders.get(order, ())), _roll(turn, turn.second.numbers, ())
    if dice and contains(roll.others.elements(), kept(dice, tuple(not k for k in turn.locks))):
        roll.dice = dice
    return roll


def _roll(second_of: Turn | None, numbers: Sequence[Number], places: Sequence[int]) -> Roll:
    which, locks = ("second", second_of.locks) if second_of else ("first", ROLL_ALL)
    others = Counter(number.value for at, number in enumerate(numbers) if at not in places)
    return Roll(which, locks, tuple(numbers[at].value for at in places), numbers, others)


def _places(layout: Layout, numbers: Sequence[Number]) -> list[int]:
    found = {at for column in layout if (at := column.place(numbers)) is not None}
    return sorted(found) if len(found) == 3 else []
