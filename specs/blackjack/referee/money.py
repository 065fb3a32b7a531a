"""Judging the money, which may be a running total, a bank balance or each round's amount alone."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, permutations

from grader.api import Finding, passed, review

from .amounts import Amount, amounts_in, dollars, looks_like_money, says_even
from .cards import DEALER_BUSTS, DEALER_WINS, PLAYER_BUSTS, PLAYER_WINS, TIE
from .rounds import WITHDRAWN, Round
from .totals import BET, COSTS, Step, follow_total

Sittings = Sequence[Sequence[Round]]
Amounts = dict[Round, list[Amount]]

_IN_WORDS = re.compile(
    r"\b(?:half|five|ten)\b|\b(?:lose|lost|keeps|takes|forfeit) .*\b(?:bet|stake|wager)", re.I
)
_A_BALANCE = re.compile(
    r"balance|bank|so far|overall|running|now have|in all|wallet|purse|\bleft\b"
)
_NO_BALANCE = re.compile(
    r"start|began|initial|this (?:round|game|hand)|\bbet\b|\bfrom\b|\bto\b|\bwas\b"
)
_YOU = r"\b(?:you|player)(?:'ve| have| has| just)? "
_GAINS, _LOSES = re.compile(_YOU + r"(?:w[io]n|gain|earn)"), re.compile(_YOU + "los")


def judge_money(sittings: Sittings) -> Iterator[Finding]:
    rounds = [each for sitting in sittings for each in sitting if each.result]
    closing = _amounts(sittings, lambda each: each.closing)
    if not any(_varying(closing).values()):  # perhaps the last table has it in its heading
        heading = _amounts(sittings, lambda each: [said.text for said in each.view.above])
        if (steps := _steps(sittings, heading)) and all(step.is_right for step in steps):
            closing = heading
    reports = _varying(closing)
    for each in rounds:
        in_words = any(_IN_WORDS.search(line) for line in each.closing) or says_even(each.closing)
        if reports[each] or (in_words and any(reports.values())):
            yield passed("money-reported")
        elif (each.result != TIE and not closing[each]) or (
            each.result != TIE and not _a_balance(closing[each])
        ):
            yield _fail("money-reported", each, "the program does not say what was won or lost")
    steps = _steps(sittings, closing) or _steps_between_rounds(sittings)
    single_games = all(len(sitting) == 1 for sitting in sittings)  # a total may be running
    faults = [
        *_judge_steps(steps),
        *_judge_statements(rounds, closing, bool(steps) or single_games),
    ]
    # A wrong bet makes half of it wrong too.
    yield from [fault for fault in faults if fault.rule == "bet-settled"] or faults
    for each in rounds:
        if reports[each]:
            yield passed("withdrawal-costs-half" if each.result == WITHDRAWN else "bet-settled")


def _amounts(sittings: Sittings, lines: Callable[[Round], Sequence[str]]) -> Amounts:
    """The numbers that may be money. One that only ever stays or goes up by 1 is a count."""
    found = {each: amounts_in(lines(each)) for sitting in sittings for each in sitting}
    changes = defaultdict(set)
    for sitting in sittings:
        for old, new in pairwise(sitting):
            before = {amount.slot: amount.cents for amount in found[old]}
            for amount in found[new]:
                changes[amount.slot].add(amount.cents - before.get(amount.slot, amount.cents))
    counts = {slot for slot, seen in changes.items() if 100 in seen and seen <= {0, 100}}
    kept = {r: [a for a in each if a.marked or a.slot not in counts] for r, each in found.items()}
    money = {r: [a for a in each if looks_like_money(a)] for r, each in kept.items()}
    return money if any(money.values()) else kept


def _varying(amounts: Amounts) -> Amounts:
    """Without what is the same after every game, such as the price of the next."""
    results = {each.result for each in amounts}
    always = (
        set.intersection(*({*each} for each in amounts.values())) if len(results) > 1 else set()
    )
    return {each: [a for a in found if a not in always] for each, found in amounts.items()}


def _moving_slots(amounts: Amounts) -> set[tuple[str, int]]:
    """Where the number differs between games that cost the same."""
    values = defaultdict(set)
    for each, found in amounts.items():
        for amount in found if each.result in COSTS else ():
            values[amount.slot, each.result, len(each.outcomes) > 1].add(amount.cents)
    return {slot for (slot, *_), seen in values.items() if len(seen) > 1}


def _steps(sittings: Sittings, amounts: Amounts) -> list[Step]:
    """The running total's steps; none if no number runs."""
    if not _moving_slots(amounts):
        return []
    amounts = _varying(amounts)

    def singles(each: Round) -> set[int]:
        found = {reading for amount in amounts[each] for reading in amount.readings}
        return found | {0} if says_even(each.closing) else found

    def differences(each: Round) -> set[int]:  # of all that was won, and all that was lost
        pairs = permutations([0, *(abs(amount.cents) for amount in amounts[each][:6])], 2)
        return {won - lost for won, lost in pairs} if amounts[each] else set()

    def followed(candidates: Callable[[Round], set[int]]) -> list[Step]:
        return [s for rounds in sittings for s in follow_total(rounds, [*map(candidates, rounds)])]

    steps = followed(singles)
    if all(step.is_right for step in steps) or len(_moving_slots(amounts)) < 2:
        return steps
    other = followed(differences)
    moving = _moving_slots(amounts)
    two_totals = all(
        sum(a.slot in moving for a in found) > 1 for found in amounts.values() if found
    )
    return (
        min(steps, other, key=lambda way: sum(not s.is_right for s in way)) if two_totals else steps
    )


def _steps_between_rounds(sittings: Sittings) -> list[Step]:
    """A balance that is shown when the next game starts."""
    after = {old: new.opening for sitting in sittings for old, new in pairwise(sitting)}
    shortened = [sitting[:-1] for sitting in sittings]
    amounts = _amounts(shortened, after.__getitem__)
    return _steps(
        shortened, {each: [a for a in found if a.marked] for each, found in amounts.items()}
    )


def _judge_steps(steps: list[Step]) -> Iterator[Finding]:
    wrong = [step for step in steps if not step.is_right]
    if not wrong:
        return
    if not _is_understood(steps):
        message = "The grader cannot follow the money from game to game."
        yield review("bet-settled", message, wrong[0].round.sheet.sitting.game)
        return
    # One wrong total can upset the step after it, so only a result's commoner fate is charged.
    totals = Counter(step.round.result for step in steps)
    shares = Counter(step.round.result for step in wrong)
    worst = max(shares, key=lambda result: (shares[result] / totals[result], result != WITHDRAWN))
    for step in wrong:
        if step.round.result == worst or 2 * shares[step.round.result] > totals[step.round.result]:
            moved = f"goes from {dollars(step.before)} to {dollars(step.after)}"
            moved = f"stays at {dollars(step.after)}" if step.before == step.after else moved
            yield _charge(step.round, f"the player's money {moved}")


def _is_understood(steps: list[Step]) -> bool:
    """The number followed is the money: it mostly moves as it should, or always by a few bets."""
    changes = [step.after - step.before for step in steps]
    in_bets = all(change % 50 == 0 and abs(change) <= 6 * BET for change in changes)
    named = all(_a_balance(amounts_in(step.round.closing)) for step in steps)
    return in_bets or named or 2 * sum(step.is_right for step in steps) > len(steps)


def _a_balance(amounts: list[Amount]) -> Amount | None:
    named = (a for a in amounts if _A_BALANCE.search(a.words) and not _NO_BALANCE.search(a.words))
    return next(named, None)


def _judge_statements(rounds: list[Round], amounts: Amounts, running: bool) -> Iterator[Finding]:
    """What each report says of its own round."""
    moving, reports = _moving_slots(amounts), _varying(amounts)
    fixed = {each: [a for a in reports[each] if a.slot not in moving] for each in rounds}
    after_a_loss = [fixed[each] for each in rounds if COSTS.get(each.result or "") == BET]
    gross = bool(after_a_loss) and all({a.cents for a in found} == {0} for found in after_a_loss)
    for each in rounds:
        cost = COSTS.get(each.result or "")
        if not running and cost and (balance := _stuck_balance(each, amounts)):
            yield _fail("bet-settled", each, f"`{balance.line}` takes no account of earlier games")
        elif wrong := _contradiction(fixed[each], cost, running, gross):
            yield _charge(each, f"the program says `{wrong.line}`")


def _stuck_balance(this: Round, amounts: Amounts) -> Amount | None:
    """A balance, or a total beside the round's own amount, that is the same after every loss."""
    earlier = [r for r in amounts if r.sheet is this.sheet and r.number == this.number - 1]
    if not earlier or earlier[0].result != this.result or this.result == WITHDRAWN:
        return None
    found = [
        a for a in amounts[this] if not _NO_BALANCE.search(a.words) and a in amounts[earlier[0]]
    ]
    total = (a for a in found[1:] if "total" in a.words and found[0].cents)
    return _a_balance(found) or next(total, None)


def _contradiction(
    said: list[Amount], cost: int | None, running: bool, gross: bool
) -> Amount | None:
    """Beside a running total, only a sentence about the player's own gain or loss is held to it."""
    gains = [a for a in said if _GAINS.search(a.words) and not _LOSES.search(a.line.lower())]
    losses = [a for a in said if _LOSES.search(a.words) and not _GAINS.search(a.line.lower())]
    if running:
        said = [a for a in gains + losses if not re.search("total|far|all|net|now", a.line.lower())]
    sizes = {abs(amount.cents) for amount in said}
    if not said:
        return None
    if cost is None:  # a win
        sunk = any(a.cents < 0 for a in said) and not any("bet" in a.words for a in said)
        only_back = (
            len(said) == 1
            and re.search(r"back|return", said[0].words)
            and "plus" not in said[0].line
            and not gains
        )
        nothing = max(sizes) <= (BET if gross or only_back else 0) or any(
            a.cents == 0 for a in gains
        )
        return said[0] if sunk or nothing or any(a in losses and a.cents for a in said) else None
    if cost == BET and any(
        (a in gains and a.cents > 0) or ("+" in a.line and len(said) == 1) for a in said
    ):
        return said[0]
    if cost == 0:
        return next((a for a in said if a in losses and a.cents), None)
    half_of_it = cost != BET and sizes == {BET} and "half" in said[0].line.lower()
    return (
        None
        if cost in sizes or half_of_it or (cost == BET and sizes == {0} and not losses)
        else said[0]
    )


def _charge(this: Round, what: str) -> Finding:
    due = {
        PLAYER_BUSTS: "A loss costs $5.",
        DEALER_WINS: "A loss costs $5.",
        DEALER_BUSTS: "A win gains more than the bet that comes back.",
        PLAYER_WINS: "A win gains more than the bet that comes back.",
        TIE: "A tie costs nothing.",
        WITHDRAWN: "Withdrawing costs $2.50.",
    }[this.result or TIE]
    rule = "withdrawal-costs-half" if this.result == WITHDRAWN else "bet-settled"
    return _fail(rule, this, what, due)


def _fail(rule: str, this: Round, what: str, due: str = "") -> Finding:
    after = {WITHDRAWN: "a withdrawal", TIE: "a tie"}.get(this.result or "", f"`{this.result}`")
    redealt = ", which was redealt after a tie" if len(this.outcomes) > 1 else ""
    message = f"After {after} in game {this.number}{redealt}, {what}. {due}".strip()
    return this.sheet.finding(rule, message, this.view)
