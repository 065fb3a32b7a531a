"""The sum, the bonus and the total of every roll."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations_with_replacement

from grader.api import Column, Finding, Number, blocked, columns_in, find_cause, passed, unreached

from .bonuses import Bonuses
from .faults import check
from .labels import always_swapped, swapped_scores
from .model import COMBINATIONS, FACES, PLAIN, ROLLS, alike, are_real, kind_of, spell
from .promises import NAME, broken_promises
from .record import Roll, Turn

_LEAST_SUMS = 3  # of a kind, to tell a bonus from a coincidence

Check = Callable[..., Finding]  # `_check`, with its turns and the rolls that can be judged


def judge_scores(
    turns: Sequence[Turn], bonuses: Bonuses, rules: Sequence[str], required: Mapping[str, int]
) -> Iterator[Finding]:
    """`rules` are the program's own, as it shows them; `required` are the course's bonuses."""
    if bonuses.unsummed or bonuses.rolls:
        clue = f" Only {''.join(bonuses.unsummed)} rolls go wrong." if bonuses.rolls else ""
        text = ", so its sum is {}, but that is not shown." + clue
        yield _check(turns, bonuses.unsummed, "sum", lambda r: text.format(r.sum) * (not r.adds_up))
    rolls = partial(_check, turns, set(ROLLS) - bonuses.unsummed)
    kinds = [k for k in COMBINATIONS if len({roll.sum for roll in bonuses.of[k]}) >= _LEAST_SUMS]
    # A kind whose totals are wrong only for another's bonus on top of its own is paid rightly.
    wrong = {k: [roll for roll in bonuses.of[k] if not bonuses.is_usual(roll)] for k in kinds}
    extra = [
        k for k in kinds if bonuses.paid[k] and wrong[k] and all(map(bonuses.extras, wrong[k]))
    ]
    totals = [rolls(k, _wrong_total(bonuses, k, required.get(k))) for k in kinds if k not in extra]
    firsts = {turn.second: turn.first for turn in turns}
    odd = [roll for roll in bonuses.rolls if not bonuses.is_usual(roll)]
    carried = len({roll.kind for roll in odd}) > 1 and all(
        _carried(bonuses, firsts.get(r), r) for r in odd
    )
    if carried or [finding.status for finding in totals] == ["failed"] * 3:  # one cause, then
        if carried:
            yield check("total", turns, lambda turn: _carried(bonuses, turn.first, turn.second))
        else:
            yield replace(totals[0], rule="total")
        for rule in (*kinds, "no-bonus") if carried else kinds:
            yield blocked(rule, "It cannot be judged while totals are wrong.")
    elif kinds:
        yield from totals
        promised = broken_promises(rules, bonuses.paid)
        for kind in kinds:
            said = [line for line in rules if NAME.search(line)] if kind in promised else []
            yield rolls(kind, _wrong_bonus(bonuses, kind, promised.get(kind)), said)
        for which in ROLLS:
            yield from _judge_labels(partial(_check, turns, {which}), bonuses, which)
        yield passed("total")
    if bonuses.of[PLAIN] and not carried:
        yield rolls("no-bonus", partial(_other_bonus, bonuses, (PLAIN, *extra)))
    seen = {tuple(sorted(roll.dice)) for roll in bonuses.rolls}
    for dice in combinations_with_replacement(FACES, 3) if seen else ():
        if kind_of(dice) in ("triple", "straight") and dice not in seen:
            yield unreached(f"the {kind_of(dice)} {spell(dice)}")


def _wrong_total(bonuses: Bonuses, kind: str, required: int | None) -> Callable[[Roll], str]:
    bonus = required or bonuses.paid[kind]
    wrong = [roll for roll in bonuses.of[kind] if not bonus or roll.sum + bonus not in roll.others]
    right = {roll.dice for roll in bonuses.of[kind]} - {roll.dice for roll in wrong}
    causes = {which: which for which in ROLLS} if len(wrong) > 3 and not bonuses.unsummed else {}
    only = find_cause(wrong, causes, lambda roll, which: roll.which != which)

    def complaint(roll: Roll) -> str:
        if roll.kind != kind or only not in (None, roll.which):
            return ""
        if not bonus:
            due = f"its sum, {roll.sum}, plus a bonus that is the same for every {kind}"
            return f", a {kind}. Its total should be {due}. No one bonus fits your {kind}s."
        if roll.sum + bonus in roll.others:
            hidden = f", a {kind}. Its total has a bonus of {bonus} in it, but that is not shown."
            itemised = kind == "triple" and bonuses.itemised
            return "" if wrong or itemised or bonus in roll.others else hidden
        order = min((dice for dice in right if alike(dice, roll.dice)), default=None)
        clue = f" In the order {spell(order)}, the same dice score rightly." if order else ""
        clue = f" Only {only} rolls go wrong." if only else clue
        why = f"A {kind} is worth {bonus}" if required else f"Elsewhere a {kind} earns {bonus}"
        total = f"{roll.sum} + {bonus} = {roll.sum + bonus}"
        return f", a {kind}. {why}, so its total should be {total}.{clue}"

    return complaint


def _wrong_bonus(bonuses: Bonuses, kind: str, promised: int | None) -> Callable[[Roll], str]:
    """A bonus that is the same every time may be wrong all the same."""
    paid, pair = bonuses.paid[kind], bonuses.paid["pair"]
    text = f"Your rules give that {promised}, but it earns {paid}." if promised else ""
    if kind == "triple" and (bonuses.itemised or promised == paid - pair):
        text = f"{text} It is given the pair bonus of {pair} as well.".lstrip()
    return lambda roll: (
        f", a {kind}. {text}" * bool(text and roll.kind == kind and bonuses.is_usual(roll))
    )


def _carried(bonuses: Bonuses, first: Roll | None, roll: Roll) -> str:
    """A second roll whose total has the first roll's bonus in place of its own."""
    if not first or not are_real(first.dice) or not are_real(roll.dice) or bonuses.is_usual(roll):
        return ""
    old, due = (bonuses.paid.get(each.kind, 0) for each in (first, roll))
    if old == due or roll.sum + old not in roll.others:
        return ""
    should = f"{_what(roll.kind)}, so its total should be {roll.sum + due}"
    return f"The second roll is {spell(roll.dice)}{should}. It has the first roll's bonus, {old}."


def _other_bonus(bonuses: Bonuses, kinds: Collection[str], roll: Roll) -> str:
    if roll.kind not in kinds or bonuses.is_usual(roll):
        return ""
    more = " and ".join(f"the {k} bonus of {bonuses.paid[k]}" for k in bonuses.extras(roll))
    due = roll.sum + bonuses.paid.get(roll.kind, 0)
    return f"{_what(roll.kind)}, so its total should be {due}." + f" It is given {more}." * bool(
        more
    )


def _judge_labels(rolls: Check, bonuses: Bonuses, which: str) -> Iterator[Finding]:
    """The totals may be right, and what stands beside them wrong."""
    paid, own = bonuses.paid, [roll for roll in bonuses.rolls if roll.which == which]

    def swaps(roll: Roll) -> dict[str, bool]:
        due = {
            "sum": roll.sum,
            "bonus": (bonus := paid.get(roll.kind, 0)),
            "total": roll.sum + bonus,
        }
        return swapped_scores(roll.numbers, due) if bonus else {}

    if names := always_swapped([swaps(roll) for roll in own[:60]]):
        text = f". The {names} are in each other's places."
        yield rolls("total", lambda roll: text * swaps(roll).get(names, False))
    # A column that has one kind's bonus, and otherwise mostly 0, must not show it for another kind.
    for column in columns_in([_from_its_dice(roll) for roll in own]):
        held = {(roll.kind, value) for roll, value in zip(own, column.values, strict=True)}
        owners = {n: k for k, n in paid.items() if n and {v for o, v in held if o == k} == {n}}
        for kind, value in sorted(held) if (PLAIN, 0) in held else ():
            if (
                value in owners
                and value != paid.get(kind)
                and (which, kind) not in bonuses.unsteady
            ):
                rule = "triple" if (kind, owners[value]) == ("triple", "pair") else "no-bonus"
                text = f"{_what(kind)}, but the {owners[value]} bonus of {value} is shown for it."
                yield rolls(rule, partial(_holds, column, (kind, value), text))
                return


def _check(
    turns: Sequence[Turn],
    among: Collection[str],
    rule: str,
    complaint: Callable[[Roll], str],
    above: Sequence[str] = (),
) -> Finding:
    def about(turn: Turn) -> str:
        for roll in (turn.first, turn.second):
            if roll.which in among and are_real(roll.dice) and (text := complaint(roll)):
                return f"The {roll.which} roll is {spell(roll.dice)}{text}"
        return ""

    return check(rule, turns, about, above=above)


def _what(kind: str) -> str:
    return ", which is no combination" if kind == PLAIN else f", a {kind}"


def _from_its_dice(roll: Roll) -> Sequence[Number]:
    """A first roll's text may begin with anything, so it is counted from its end."""
    return roll.numbers[::-1] if roll.which == "first" else roll.numbers


def _holds(column: Column, wrong: tuple[str, int], text: str, roll: Roll) -> str:
    return text if (roll.kind, column.value(_from_its_dice(roll))) == wrong else ""
