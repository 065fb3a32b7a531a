"""What the extra credit adds: game after game, withdrawing, and money."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from grader.api import Finding, dollars, follow_money, passed, review

from . import questions
from .model import TIE, WINNER, best_score, is_known
from .notes import Notes
from .reader import Table
from .rounds import WITHDRAWN, Round, rounds_of
from .trial import Trial
from .user import Strategy, always_hit, hitting_below
from .views import Deal, dealers_hand

_LENGTHS = (6, 60, 12, 25, 25, 25, 25, 25)  # of the runs, in games
_ALWAYS_PLAYED = 3
_HALF = "withdrawal-costs-half"
_LONG = 20
_RUINOUS = 48  # games, mostly lost, which empty a bank of twenty bets
_LIMITS = (17, 12, 22, 0, 22, 17, 15, None, 17, None, 19)  # to hit below; None withdraws


def judge_extra(trial: Trial) -> Iterator[Finding]:
    runs = _play_runs(trial)
    longest = max(map(len, runs))
    if longest >= _LONG or (longest > 1 and any(rounds and rounds[-1].broke for rounds in runs)):
        yield passed("long-sitting")
    played = [each for notes in trial.games for each in rounds_of(notes)]
    for each in played:
        yield from _judge_question(each, trial)
        yield from _judge_offer(each, trial)
    for notes in trial.games:
        yield from _judge_late_offers(notes)
    money = list(_judge_money(runs, [each for each in played if each.number == 1]))
    wrong_bet = any(each.rule == "bet-settled" and each.status != "passed" for each in money)
    # A wrong bet makes half of it wrong too.
    yield from (f for f in money if not (wrong_bet and f.rule == _HALF and f.status == "failed"))


def _judge_money(runs: list[list[Round]], firsts: list[Round]) -> Iterator[Finding]:
    rounds = {each.wager: each for run in (*runs, firsts) for each in run}
    wagers = [[each.wager for each in run] for run in (firsts, *filter(None, runs))]
    for verdict, wager, what in follow_money(wagers[1:], wagers[0]):
        this, rule = rounds[wager], _HALF if wager.result == WITHDRAWN else "bet-settled"
        ending = {None: "a win", 0: "a tie", wager.bet: "a loss"}.get(wager.cost, "a withdrawal")
        after = f"After {ending} in game {this.number}"
        due = "A win gains." if wager.cost is None else f"It costs {dollars(wager.cost)}."
        if verdict == "reported":
            yield from map(passed, ("money-reported", rule))
        elif verdict == "unreported":
            yield _fail("money-reported", f"{after}, no sum that was won or lost is shown.", this)
        elif verdict == "wrong":
            yield _fail(rule, f"{after}, {what}. {due}", this)
        elif verdict == "tie charged":
            message = (
                f"{after}, redealt after a tie, {what}. A tie costs nothing: the bet rides on."
            )
            yield _fail("bet-settled", message, this)
        else:
            message = "The grader cannot follow the money from game to game."
            yield review("bet-settled", message, this.notes.game)


def _varied(offset: int, may_withdraw: bool) -> Strategy:
    def choose(deal: int, choices: int, table: Table) -> str:
        limit = _LIMITS[(deal + offset) % len(_LIMITS)]
        if limit is None and may_withdraw and not choices:
            return "w"
        return hitting_below(17 if limit is None else limit)(deal, choices, table)

    return choose


def _play_runs(trial: Trial) -> list[list[Round]]:
    """Play runs until each result has been paid three times, and then one into debt."""
    keys = trial.dialogue.keys
    runs: list[list[Round]] = []
    seen: Counter[str | None] = Counter()
    wanted = [*WINNER, TIE, *[WITHDRAWN] * ("withdraw" in keys)]
    lengths = _LENGTHS if "again" in keys else (1,) * 2 * len(_LIMITS)
    for number, length in enumerate(lengths):
        if number >= _ALWAYS_PLAYED and all(seen[result] > 2 for result in wanted):
            break
        world = trial.program.world(("sitting", number))
        notes = trial.play(world, _varied(4 * number + 4, "withdraw" in keys), length)
        runs.append(list(rounds_of(notes)))
        seen.update(each.wager.result for each in runs[-1][1:])
        seen[TIE] += sum(each.wager.is_redealt for each in runs[-1][1:])
    if "again" in keys:
        notes = trial.play(trial.program.world("ruin"), always_hit, _RUINOUS)
        runs.append(list(rounds_of(notes)))
    return runs


def _fail(rule: str, message: str, this: Round, deal: int = -1, table: int = -1) -> Finding:
    return this.notes.finding(rule, message, this.outcomes[deal].views[table])


def _judge_question(this: Round, trial: Trial) -> Iterator[Finding]:
    game, exited = f"game {this.number}", this.notes.exited
    if this.broke:
        return
    if not this.view.answered("again", "quit"):
        then = "ends" if this.is_last else "deals again"
        message = f"After {game} the program {then}, without asking whether to play again."
        others_ask = "quit" in trial.dialogue.keys
        if this.wager.result == WITHDRAWN and others_ask:
            yield _fail("withdrawal-works", f"The player withdrew. {message}", this)
        else:
            yield _fail("play-again", message, this)
    elif this.view.answered("again") and this.is_last and exited:
        yield _fail("play-again", f"After {game} the player chose to go on, but it ends.", this)
    elif this.view.answered("quit") and not this.is_last:
        if all(doubt.rule != "play-again" for doubt in trial.doubts):
            yield _fail("play-again", f"After {game} the player quit, but it deals again.", this)
    else:
        yield passed("play-again")
        if this.wager.result == WITHDRAWN:
            yield passed("withdrawal-works")


def _judge_offer(this: Round, trial: Trial) -> Iterator[Finding]:
    """Only a bet's first deal must bring the offer, and only if there is a game to leave."""
    views = this.outcomes[0].views
    asked = [line.exchange for view in views for line in view.below if line.exchange]
    first = [each for each in asked if each.kind in ("offer", "move") and not each.choices]
    if (
        any(e.kind == "offer" or questions.mentions_withdrawing(e.question.lines) for e in first)
        or trial.dialogue.unlisted_withdrawal
    ):
        yield passed("withdrawal-offered")
    elif first and not _opens_on_21_all(views):
        message = f"Game {this.number} goes to the first turn with no offer to withdraw."
        yield _fail("withdrawal-offered", message, this, deal=0, table=0)
    for outcome in this.outcomes:
        left = next((i for i, view in enumerate(outcome.views) if view.answered("withdraw")), None)
        if left is not None and any(view.moves for view in outcome.views[left + 1 :]):
            yield _fail("withdrawal-works", "The player withdrew, but the game goes on.", this)


def _opens_on_21_all(deal: Deal) -> bool:
    hands = deal[0].player, dealers_hand(deal, deal[0])
    return all(is_known(hand) and best_score(hand) == 21 for hand in hands)


def _judge_late_offers(notes: Notes) -> Iterator[Finding]:
    """What a program does with a key that it does not offer is not graded."""
    for view in notes.views:
        for asked in (line.exchange for line in view.below if line.exchange):
            labels = [option.label for option in asked.question.options]
            listed = asked.kind == "move" and questions.mentions_withdrawing(labels)
            if asked.choices and (asked.kind == "offer" or listed):
                message = "Withdrawing is offered again after play has begun."
                yield notes.finding("withdrawal-offered", message, view)
