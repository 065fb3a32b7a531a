"""The sum, the bonus and the total of every roll. The bonus values are learned from the totals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from grader.api import Finding, SpecError, passed, unreached

from .dice import COMBINATIONS, FACES, PLAIN, Dice, are_real, kind_of, spell
from .reading import Played, Roll

_LEAST_ROLLS = 3  # of a kind, to tell a bonus from a coincidence


class Shown(NamedTuple):
    played: Played
    which: str
    roll: Roll

    @property
    def sum(self) -> int:
        return sum(self.roll.dice)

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
    turns: Sequence[Played], announced: set[int], required: Mapping[str, int]
) -> Scores:
    """`announced` are the numbers in the program's rules."""
    rolls = [
        Shown(played, which, roll)
        for played in turns
        for which, roll in (("first", played.first), ("second", played.second))
        if are_real(roll.dice)
    ]
    if wrong := next((shown for shown in rolls if shown.sum not in shown.roll.others), None):
        return Scores([wrong.fails("sum", f", but its sum, {wrong.sum}, is not shown.")])
    scores = Scores([passed("sum")] if rolls else [])
    kinds = {
        kind: [s for s in rolls if kind_of(s.roll.dice) == kind] for kind in (*COMBINATIONS, PLAIN)
    }
    paid = {kind: _usual_bonus(kinds[kind]) for kind in COMBINATIONS}
    verdicts = {PLAIN: _judge_plain(kinds[PLAIN], paid)} if kinds[PLAIN] else {}
    for kind in COMBINATIONS:
        if len({shown.sum for shown in kinds[kind]}) >= _LEAST_ROLLS:
            verdicts[kind] = _judge_kind(kind, kinds[kind], paid[kind], required.get(kind))
    if "triple" in verdicts and paid["pair"]:
        verdicts["triple"] = _also_a_pair(kinds, paid, announced) or verdicts["triple"]
    for kind, finding in verdicts.items():
        scores.findings.append(finding)
        if finding.status == "passed":
            scores.bonuses[kind] = paid.get(kind, 0)
    scores.findings += _never_seen(rolls)
    return scores


def _usual_bonus(rolls: Sequence[Shown]) -> int:
    """What most of these rolls add to their sums; 0 if they add nothing, or nothing steady."""
    votes: Counter[int] = Counter()
    for shown in rolls:
        for total in shown.roll.others:
            if (bonus := total - shown.sum) > 0:
                votes[bonus] += 10 + (bonus in shown.roll.others)
    return next((bonus for bonus, n in votes.most_common(1) if n >= 10 * len(rolls) * 0.45), 0)


def _judge_kind(kind: str, rolls: Sequence[Shown], paid: int, required: int | None) -> Finding:
    bonus = required or paid
    if not bonus:
        shown = max(rolls, key=lambda shown: min(shown.roll.others[shown.sum], 2))
        if shown.roll.others[shown.sum] > 1:
            return shown.fails(kind, f", a {kind}, but its total is only its sum, {shown.sum}.")
        return shown.fails(kind, f", a {kind}, but no total adds one fixed bonus to its sum.")
    why = f"A {kind} is worth {bonus}" if required else f"Your other {kind}s earn {bonus}"
    for shown in rolls:
        if (total := shown.sum + bonus) not in shown.roll.others:
            return shown.fails(kind, f", a {kind}. {why}, so its total should be {total}.")
    for shown in rolls:
        if bonus not in shown.roll.others:
            return shown.fails(kind, f", a {kind}, but its bonus, {bonus}, is not shown.")
    return passed(kind)


def _judge_plain(rolls: Sequence[Shown], paid: Mapping[str, int]) -> Finding:
    """With no bonus the total is the sum, which most programs then show twice."""
    once = [shown for shown in rolls if shown.roll.others[shown.sum] < 2]
    for kind, bonus in paid.items():
        wrong = [s for s in once if bonus and {bonus, s.sum + bonus} <= set(s.roll.others)]
        if wrong and len(wrong) > len(once) / 2:
            return wrong[0].fails(
                "no-bonus", f", which is no combination, but it earns {bonus} as a {kind} does."
            )
    if once and len(once) < len(rolls) / 2:
        return once[0].fails(
            "no-bonus", f", which is no combination, so its total should be {once[0].sum}."
        )
    return passed("no-bonus")


def _also_a_pair(
    kinds: Mapping[str, list[Shown]], paid: Mapping[str, int], announced: set[int]
) -> Finding | None:
    pair, triple, triples = paid["pair"], paid["triple"], kinds["triple"]
    if triple <= pair:
        return None
    parts = Counter([pair, triple - pair])
    labels = Counter({n: min((s.roll.others[n] for s in kinds[PLAIN]), default=0) for n in parts})
    itemised = all(not parts - (shown.roll.others - labels) for shown in triples)
    # The rules may give the triple's bonus, where the screen adds the pair's to it.
    unexplained = announced - {pair, paid["straight"]}
    summed = (
        triple not in announced
        and pair in announced
        and triple - pair in unexplained
        and triple - pair > 6
    )
    if itemised or summed:
        return triples[0].fails(
            "triple", f", a triple, but it earns the pair bonus of {pair} as well."
        )
    return None


def _never_seen(rolls: Sequence[Shown]) -> Iterator[Finding]:
    seen = {tuple(sorted(shown.roll.dice)) for shown in rolls}
    for dice in product(FACES, repeat=3):
        if (
            kind_of(dice) in ("triple", "straight")
            and dice == tuple(sorted(dice))
            and dice not in seen
        ):
            yield unreached(f"the {kind_of(dice)} {spell(dice)}")
