"""The sum, the bonus and the total of every roll. The bonus values are learned from the totals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement
from statistics import median_low
from typing import NamedTuple

from grader.api import Finding, SpecError, passed, unreached

from .dice import COMBINATIONS, FACES, PLAIN, Dice, alike, are_real, kind_of, spell
from .labels import swapped_scores
from .notation import values_in
from .promises import broken_promise
from .reading import ROLLS, Played, Roll

_LEAST_SUMS = 3  # of a kind, to tell a bonus from a coincidence


class Shown(NamedTuple):
    played: Played
    which: str
    roll: Roll

    @property
    def sum(self) -> int:
        return sum(self.roll.dice)

    @property
    def times(self) -> int:
        """How often the sum is shown."""
        return self.roll.others[self.sum]

    def fails(self, rule: str, message: str) -> Finding:
        return self.played.fails(rule, f"The {self.which} roll is {spell(self.roll.dice)}{message}")


@dataclass
class Scores:
    findings: list[Finding] = field(default_factory=list)
    bonuses: dict[str, int] = field(default_factory=dict)  # of the kinds that are always right

    def total(self, dice: Dice) -> int | None:
        known = are_real(dice) and kind_of(dice) in self.bonuses
        return sum(dice) + self.bonuses[kind_of(dice)] if known else None


def required_bonuses(hints: Mapping[str, str]) -> dict[str, int]:
    required = {kind: hints[f"{kind}-bonus"] for kind in COMBINATIONS if f"{kind}-bonus" in hints}
    for kind, value in required.items():
        if not value.isdecimal() or not int(value):
            raise SpecError(
                f"the hint `{kind}-bonus` must be a whole number above 0, not `{value}`"
            )
    return {kind: int(value) for kind, value in required.items()}


def judge_scores(
    turns: Sequence[Played], rules: Sequence[str], required: Mapping[str, int]
) -> Scores:
    """`rules` are the program's own, as it shows them."""
    every = (Shown(played, which, played.roll(which)) for played in turns for which in ROLLS)
    rolls = [shown for shown in every if are_real(shown.roll.dice)]
    if wrong := [shown for shown in rolls if not shown.times]:
        message = f", so its sum is {wrong[0].sum}, but that is not shown.{_clue(wrong, rolls)}"
        return Scores([wrong[0].fails("sum", message)])
    kinds = {k: [s for s in rolls if kind_of(s.roll.dice) == k] for k in (*COMBINATIONS, PLAIN)}
    paid = {kind: _usual_bonus(kinds[kind]) for kind in COMBINATIONS}
    verdicts = {
        kind: _judge_kind(kind, kinds[kind], paid[kind], required.get(kind))
        for kind in COMBINATIONS
        if len({shown.sum for shown in kinds[kind]}) >= _LEAST_SUMS
    }
    if kinds[PLAIN]:
        verdicts[PLAIN] = _judge_plain(kinds[PLAIN], paid)
    if all(kind in verdicts and verdicts[kind].status == "passed" for kind in COMBINATIONS):
        verdicts |= _judge_values(kinds, paid, rules)
    right = {kind: paid.get(kind, 0) for kind in verdicts if verdicts[kind].status == "passed"}
    findings = list(verdicts.values())
    if all(kind in verdicts and kind not in right for kind in COMBINATIONS):  # one cause, then
        findings, right = [replace(findings[0], rule="total")], {}
    elif right:
        findings.append(_judge_labels(rolls, right))
    return Scores([*([passed("sum")] if rolls else []), *findings, *_never_seen(rolls)], right)


def _usual_bonus(rolls: Sequence[Shown]) -> int:
    """What most of these rolls add to their sums; 0 if they add nothing, or nothing steady."""
    votes: Counter[int] = Counter()
    for shown in rolls:
        for total in shown.roll.others:
            if (bonus := total - shown.sum) > 0:
                votes[bonus] += 10 + (bonus in shown.roll.others)
    return next((bonus for bonus, n in votes.most_common(1) if n >= 10 * len(rolls) * 0.4), 0)


def _judge_kind(kind: str, rolls: Sequence[Shown], paid: int, required: int | None) -> Finding:
    bonus = required or paid
    if not bonus:
        message = f"Its total should be its sum, {rolls[0].sum}, plus one fixed bonus for a {kind}"
        return rolls[0].fails(kind, f", a {kind}. {message}, but no such total is shown.")
    why = f"A {kind} is worth {bonus}" if required else f"Your other {kind}s earn {bonus}"
    if wrong := [shown for shown in rolls if shown.sum + bonus not in shown.roll.others]:
        total = f"{wrong[0].sum} + {bonus} = {wrong[0].sum + bonus}"
        message = f", a {kind}. {why}, so its total should be {total}.{_clue(wrong, rolls)}"
        return wrong[0].fails(kind, message)
    if wrong := [shown for shown in rolls if bonus not in shown.roll.others]:
        message = f"Its total is {bonus} more than its sum, but no bonus of {bonus} is shown."
        return wrong[0].fails(kind, f", a {kind}. {message}")
    return passed(kind)


def _clue(wrong: Sequence[Shown], rolls: Sequence[Shown]) -> str:
    """What sets the wrong rolls apart from the right ones."""
    if len(wrong) > 3 and len({shown.which for shown in wrong}) == 1:
        return f" Only {wrong[0].which} rolls go wrong."
    orders = Counter(s.roll.dice for s in rolls if alike(s.roll.dice, wrong[0].roll.dice))
    missed = Counter(shown.roll.dice for shown in wrong)
    always = missed[wrong[0].roll.dice] == orders[wrong[0].roll.dice]
    right = [dice for dice in orders if always and not missed[dice]]
    return f" In the order {spell(right[0])}, the same dice score rightly." if right else ""


def _judge_plain(rolls: Sequence[Shown], paid: Mapping[str, int]) -> Finding:
    """With no bonus the total is the sum, which most programs then show a second time."""
    for which in ROLLS:
        group = [shown for shown in rolls if shown.which == which]
        usual = median_low([shown.times for shown in group] or [0])
        fewer = [s for s in group if s.times < (max(2, usual) if s.played.rolled_all else 2)]
        for kind, bonus in paid.items():
            wrong = [s for s in fewer if bonus and {bonus, s.sum + bonus} <= set(s.roll.others)]
            if len(wrong) > len(fewer) / 2:
                message = f", which is no combination, but it earns {bonus} as a {kind} does."
                return wrong[0].fails("no-bonus", message)
        if usual > 1 and (once := [shown for shown in fewer if shown.times == 1]):
            message = f", which is no combination, so its total should be its sum, {once[0].sum}."
            return once[0].fails("no-bonus", message)
    return passed("no-bonus")


def _judge_values(
    kinds: Mapping[str, list[Shown]], paid: Mapping[str, int], rules: Sequence[str]
) -> dict[str, Finding]:
    """Bonuses that are the same every time, and wrong all the same."""
    if _also_a_pair(kinds, paid, set(values_in(rules))):
        message = f", a triple, but it earns the pair bonus of {paid['pair']} as well."
        return {"triple": kinds["triple"][0].fails("triple", message)}
    if shown := _shown_as_a_pair(kinds, paid["pair"]):
        message = f", a triple, but the pair bonus of {paid['pair']} is shown for it as well."
        return {"triple": shown.fails("triple", message)}
    if broken := broken_promise(rules, paid):
        kind, promised = broken
        like = "".join(f", as a {k} does" for k in paid if k != kind and paid[k] == paid[kind])
        message = f", a {kind}. Your rules give that {promised}, but it earns {paid[kind]}{like}."
        return {kind: kinds[kind][0].fails(kind, message)}
    return {}


def _also_a_pair(kinds: Mapping[str, list[Shown]], paid: Mapping[str, int], said: set[int]) -> bool:
    pair, rest = paid["pair"], paid["triple"] - paid["pair"]
    parts = Counter([pair, rest])
    labels = Counter({n: min((s.roll.others[n] for s in kinds[PLAIN]), default=0) for n in parts})
    itemised = all(not parts - (shown.roll.others - labels) for shown in kinds["triple"])
    # The rules may give the triple's bonus, where the screen adds the pair's to it.
    unexplained = rest > max(FACES) and rest in said - {pair, paid["straight"]}
    return rest > 0 and (itemised or (unexplained and pair in said and pair + rest not in said))


def _shown_as_a_pair(kinds: Mapping[str, list[Shown]], pair: int) -> Shown | None:
    """A triple, if the place that has the pair's bonus, and otherwise 0, has it for triples too."""
    due = {"triple": pair, "pair": pair, "straight": 0, PLAIN: 0}
    places = (
        {number.left for number in shown.roll.numbers if number.value == due[kind]}
        for kind in due
        for shown in kinds[kind]
    )
    return kinds["triple"][0] if kinds[PLAIN] and set.intersection(*places) else None


def _judge_labels(rolls: Sequence[Shown], bonuses: Mapping[str, int]) -> Finding:
    for which in ROLLS:
        group = [s for s in rolls if s.which == which and bonuses.get(kind_of(s.roll.dice))]
        paid = [(s, bonuses[kind_of(s.roll.dice)]) for s in group]
        due = [(s.roll.numbers, {"sum": s.sum, "bonus": n, "total": s.sum + n}) for s, n in paid]
        if found := swapped_scores(due):
            at, one, other = found
            return group[at].fails(
                "total", f". Its {one} and its {other} are in each other's places."
            )
    return passed("total")


def _never_seen(rolls: Sequence[Shown]) -> Iterator[Finding]:
    seen = {tuple(sorted(shown.roll.dice)) for shown in rolls}
    for dice in combinations_with_replacement(FACES, 3):
        if kind_of(dice) in ("triple", "straight") and dice not in seen:
            yield unreached(f"the {kind_of(dice)} {spell(dice)}")
