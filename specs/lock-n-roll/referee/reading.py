"""From the text of many turns to their dice, and the numbers shown with them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import pairwise
from operator import and_

from grader.api import Finding, Game, failed

from .dice import ROLL_ALL, Dice, Locks, alike, contains, kept
from .excerpts import excerpt, screen_of
from .layout import Layout, Sample, learn_layout
from .notation import NOTATIONS, Notation, Number, numbers_in, spelt_as, undashed, values_in
from .sitting import Match, Sitting, Turn

ROLLS = ("first", "second")


@dataclass(eq=False)
class Roll:
    dice: Dice = ()  # in the order shown; none if they could not be read
    others: Counter[int] = field(default_factory=Counter)  # the numbers round them
    row: int = 0  # of the last die
    numbers: Sequence[Number] = ()  # the dice and those others
    hidden: bool = False  # the program shows no new dice for this roll

    @property
    def adds_up(self) -> bool:
        return bool(self.dice) and sum(self.dice) in self.others


@dataclass(eq=False)
class Played:
    """A turn, read."""

    turn: Turn
    match: Match
    game: Game
    notation: Notation
    first: Roll = field(default_factory=Roll)
    second: Roll = field(default_factory=Roll)
    orders: dict[str, Dice] = field(default_factory=dict)  # the first dice, as each view has them

    def __post_init__(self) -> None:
        self.before = numbers_in(self.notation(self.turn.before))
        self.after = numbers_in(self.notation(self.turn.after))

    @property
    def locks(self) -> Locks:
        return self.turn.throw.locks

    @property
    def rolled_all(self) -> bool:
        return self.locks == ROLL_ALL and not self.turn.skipped_a_die

    def roll(self, which: str) -> Roll:
        return self.first if which == "first" else self.second

    def fails(self, rule: str, message: str, shown: Sequence[str] | None = None) -> Finding:
        """A failure, with this turn as it stood on the screen unless something else is `shown`."""
        shown = excerpt(self.turn, self.match, self.game) if shown is None else shown
        screen = screen_of(self.turn, self.game)
        return failed(rule, message, self.game, screen=screen, actual=shown)


def read_turns(sittings: Sequence[Sitting], faces: str, seconds_only: bool = False) -> list[Played]:
    """Every finished turn, in the first notation that makes sense of them; or none."""
    names = [name.strip() for name in faces.split(",") if name.strip()]
    games = [match.turns for sitting in sittings for match in sitting.matches if match.turns]
    rolls = [line for game in games for turn in game[:-1] for line in turn.after]
    histories = [line for game in games for line in game[-1].after]
    # More often than any program's turns get worse, which brings true minus signs.
    plain = undashed([rolls, histories], least=int(0.7 * sum(map(len, games))) + 1)
    for notation in filter(None, (spelt_as(names) if names else None, plain, *NOTATIONS)):
        turns = [
            Played(turn, match, sitting.game, notation)
            for sitting in sittings
            for match in sitting.matches
            for turn in match.turns
            if turn.finished
        ]
        if (_read_seconds_only if seconds_only else _read)(turns):
            return turns
    return []


def _read(turns: list[Played]) -> bool:
    first = learn_layout([Sample(p.before[::-1], p.turn.throw.first) for p in turns])
    if first is None:
        return False
    starts = {}
    for played in turns:
        places = [len(played.before) - 1 - at for at in first.find(played.before[::-1])][::-1]
        played.first = _roll(played.before, places)
        starts[id(played.turn.before)] = places
    _find_orders([played for played in turns if played.first.dice])
    for played in turns:
        if places := starts.get(id(played.turn.after), []):  # what follows is the next turn's
            played.after = played.after[: places[0]]
    return _read_seconds(turns)


def _read_seconds_only(turns: list[Played]) -> bool:
    for played in turns:
        played.first.hidden = True
    return _read_seconds(turns) and not turns[0].second.hidden


def _read_seconds(turns: list[Played]) -> bool:
    rolled = [played for played in turns if played.locks == ROLL_ALL]
    samples = [Sample(p.after, p.turn.throw.second, p.first.dice) for p in rolled]
    samples = samples or [Sample(p.after, earlier=p.first.dice) for p in turns]
    second = learn_layout(samples)
    if second is None:
        for played in turns:
            played.second = Roll(row=-1, hidden=True)
        return _are_hidden(samples)
    _read_second_rolls(turns, second)
    for earlier, played in pairwise(turns):
        if played.turn.before is earlier.turn.after and (places := second.find(earlier.after)):
            played.first.others -= Counter(n.value for n in earlier.after[: places[-1] + 1])
    return True


def _are_hidden(seconds: Sequence[Sample]) -> bool:
    """Most second rolls bring neither the dice that were chosen, nor numbers enough for others."""
    shown = [
        (sample.chosen, [n.value for n in sample.numbers]) for sample in seconds if sample.chosen
    ]
    bare = [len(values) < 6 and not contains(values, chosen) for chosen, values in shown]
    return sum(bare) > 0.7 * len(bare) > 0


def _roll(numbers: Sequence[Number], places: Sequence[int]) -> Roll:
    others = Counter(number.value for at, number in enumerate(numbers) if at not in places)
    row = numbers[places[-1]].row if places else 0
    return Roll(tuple(numbers[at].value for at in places), others, row, numbers)


def _find_orders(turns: list[Played]) -> None:
    """`Die 1` may be the first as rolled, the first once sorted, or the one the question shows."""
    asked = [_numbers_asked(played) for played in turns]
    labels = [reduce(and_, column) for column in zip(*asked, strict=False)]
    for played, questions in zip(turns, asked, strict=True):
        dice, values = played.first.dice, [number.value for number in played.before]
        named = (seen - label for seen, label in zip(questions, labels, strict=False))
        in_questions = tuple(value for each in named for value in each.elements())
        played.orders = {"asked": in_questions} if alike(in_questions, dice) else {}
        runs = {tuple(values[at::step][:3]) for step in (1, 2) for at in range(len(values))}
        others = {"up": sorted(dice), "down": sorted(dice, reverse=True)}
        played.orders |= {name: tuple(d) for name, d in others.items() if tuple(d) in runs}
        played.orders["shown"] = dice
        drawn = played.turn.throw.first  # as rolled, where the sorted dice follow them
        if not drawn or drawn in runs:
            played.orders["drawn"] = drawn or dice
    steady = set.intersection(*(set(played.orders) for played in turns))
    for played in turns:
        played.orders = {name: dice for name, dice in played.orders.items() if name in steady}


def _numbers_asked(played: Played) -> list[Counter[int]]:
    questions = played.turn.questions
    texts = [*([first.line] for first in questions[:1]), *(q.lines[-3:] for q in questions[1:])]
    return [Counter(values_in(played.notation(lines))) for lines in texts]


def _read_second_rolls(turns: list[Played], layout: Layout) -> None:
    """Locked dice may be shown in another way. There the dice that are due are sought instead."""
    by_locks = defaultdict(list)
    for played in turns:
        played.second = _roll(played.after, layout.find(played.after))
        by_locks[played.locks].append(played)
    sums_are_right = all(played.second.adds_up for played in by_locks.pop(ROLL_ALL, ()))
    groups = [(group, _all_due(group)) for group in by_locks.values()]
    # Where the locks plainly fail, dice that seem to be as due are a coincidence.
    locks_fail = any(not due and all(p.second.adds_up for p in group) for group, due in groups)
    for group, due in groups:
        legible = all(played.second.adds_up for played in group)
        for played, roll in zip(group, due, strict=False):
            if not (legible and locks_fail) and not alike(roll.dice, played.second.dice):
                played.second = roll
        for played in group if sums_are_right and not (due or legible or _as_due(group)) else ():
            played.second = Roll()


def _all_due(group: list[Played]) -> list[Roll]:
    """The second rolls that these answers call for, if the screen bears every one of them out."""
    options = ([_due(played, order) for played in group] for order in group[0].orders)
    return next((due for due in options if all(roll.adds_up for roll in due)), [])


def _as_due(group: list[Played]) -> bool:
    """Whether the dice that were read are those due, whatever their sums."""
    return any(
        all(p.second.dice and alike(p.second.dice, _due(p, order).dice) for p in group)
        for order in group[0].orders
    )


def _due(played: Played, order: str) -> Roll:
    throw, first = played.turn.throw, played.orders.get(order)
    if not first or not (throw.second or all(throw.locks)):
        return Roll()
    rolled = kept(throw.second, tuple(not lock for lock in throw.locks)) if throw.second else ()
    dice = kept(first, throw.locks) + rolled
    values = [number.value for number in played.after]
    return Roll(dice, Counter(values), 0, played.after) if contains(values, rolled) else Roll()
