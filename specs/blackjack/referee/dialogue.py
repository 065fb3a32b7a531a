"""Learning the extra credit's keys. The prompts suggest them; what the program does settles it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from grader.api import End, Finding, failed, review

from . import questions
from .bench import Bench
from .driver import following
from .questions import Option
from .seat import Exchange, Intent, Kind
from .sheet import Sheet

_WORLDS = 6  # to find one whose first game is an ordinary one
_NAME_THE_KEYS = "A hints.txt with lines such as `{}: y` and `{}: n` would settle it."


def learn_keys(bench: Bench) -> Iterator[Finding]:
    """Fill in the driver's keys, and say what is wrong with those that cannot be found."""
    lab = _Lab(bench)
    for lab.world in range(_WORLDS):
        sheet = lab.play("s")
        if _first(sheet, "offer") or (_first(sheet, "move") and len(sheet.outcomes[:1]) == 1):
            break
    if offer := _first(sheet, "offer"):
        yield from lab.learn_offer(offer)
    elif move := _first(sheet, "move"):
        yield from lab.learn_withdrawing_move(move, sheet)
    if again := _first(lab.play("s"), "again"):
        yield from lab.learn_again(again)


def _first(sheet: Sheet, kind: Kind) -> Exchange | None:
    found = (each for each in sheet.sitting.exchanges if each.kind == kind)
    return next((each for each in found if kind == "again" or each[-2:] == (0, 0)), None)


def _after(sheet: Sheet, intent: Intent) -> tuple[Exchange, ...] | None:
    """The exchanges that followed the first with this intent, small talk aside."""
    exchanges = tuple(each for each in sheet.sitting.exchanges if each.kind != "other")
    at = next((i for i, each in enumerate(exchanges) if each.intent == intent), None)
    return None if at is None else exchanges[at + 1 :]


def _plays_on(sheet: Sheet) -> bool:
    return any((each.kind, each.deal) == ("move", 0) for each in (_after(sheet, "stay") or ())[:1])


def _withdrew(sheet: Sheet) -> bool:
    """The game stopped there: nobody was asked again, and the dealer did not move."""
    later = _after(sheet, "withdraw")
    if later is None:
        return False
    at = next(i for i, view in enumerate(sheet.views) if view.answered("withdraw"))
    left = sheet.views[at]
    same_deal = [view for view in sheet.views[at + 1 :] if view.player[:2] == left.player[:2]]
    goes_on = any(view.moves or view.answered("stay") for view in same_deal)
    return not goes_on and not any(each.kind != "again" and not each.deal for each in later)


def _deals_after(sheet: Sheet, intent: Intent) -> bool:
    return any(view.answered(intent) for view in sheet.views[:-1])


def _starts_another(sheet: Sheet) -> bool:
    asked_again = any(each.kind == "again" for each in (_after(sheet, "again") or ())[:1])
    return _deals_after(sheet, "again") and not asked_again


def _quits(sheet: Sheet) -> bool:
    waiting = sheet.sitting.game.ending.how is End.STOPPED
    return _after(sheet, "quit") == () and not waiting and not _deals_after(sheet, "quit")


class _Lab:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.keys = bench, bench.driver.keys
        self.world = 0
        self.tried: list[Sheet] = []

    def play(self, choices: str, games: int = 1) -> Sheet:
        world = self.bench.driver.program.world(("keys", self.world))
        return self.bench.play(world, following([choices]), games, probe=True)

    def find(
        self, intent: Intent, options: list[Option], works: Callable[[Sheet], bool]
    ) -> Option | None:
        """The first of these keys that does what is meant. A hint is the only one tried."""
        if intent in self.keys:
            options = [Option(self.keys[intent], "")]
        self.tried = []
        for option in options:
            self.keys[intent] = option.key
            sheet = self.play("w" if intent == "withdraw" else "s", 2 if intent == "again" else 1)
            self.tried.append(sheet)
            if works(sheet):
                return option
        if options:
            self.keys[intent] = options[0].key
        return None

    def learn_offer(self, offer: Exchange) -> Iterator[Finding]:
        question = offer.question
        stay = self.find("stay", questions.by_likelihood(question, True), _plays_on)
        if stay is None:
            self.bench.lost = True
            yield self._stuck("withdrawal-works", question, "plays the hand", "stay", "withdraw")
            return
        others = [o for o in questions.by_likelihood(question, False) if o.key != stay.key]
        leave = self.find("withdraw", others, _withdrew)
        if leave is None:
            del self.keys["withdraw"]
            yield self._stuck("withdrawal-works", question, "withdraws", "withdraw", "stay")
        elif _are_swapped(stay, leave, question):
            message = f"The keys are swapped: `{leave.key}` withdraws, and `{stay.key}` plays on."
            yield failed("withdrawal-works", message, self.tried[-1].sitting.game)

    def learn_withdrawing_move(self, move: Exchange, sheet: Sheet) -> Iterator[Finding]:
        """Withdrawing as a third choice beside hit and stand, named there or in a banner."""
        listed = questions.mentions_withdrawing(move.question)
        text = move.question if listed else sheet.sitting.game.lines
        if not (options := questions.withdrawal_options(text)) and "withdraw" not in self.keys:
            return
        self.bench.driver.unlisted_withdrawal = not listed
        if self.find("withdraw", options, _withdrew):
            return
        del self.keys["withdraw"]
        self.bench.driver.unlisted_withdrawal = False
        if listed:
            yield self._stuck("withdrawal-works", move.question, "withdraws", "withdraw", "stay")

    def learn_again(self, asked: Exchange) -> Iterator[Finding]:
        question = asked.question
        again = self.find("again", questions.by_likelihood(question, True), _starts_another)
        if again is None:
            yield self._stuck("play-again", question, "starts another game", "again", "quit")
            del self.keys["again"]
        others = [
            o for o in questions.by_likelihood(question, False) if not again or o.key != again.key
        ]
        leave = self.find("quit", others, _quits)
        if leave is None:
            yield self._stuck("play-again", question, "ends the program", "quit", "again")
        elif again and _are_swapped(again, leave, question):
            message = f"The keys are swapped: `{leave.key}` quits, and `{again.key}` plays again."
            yield failed("play-again", message, self.tried[-1].sitting.game)

    def _stuck(self, rule: str, question: tuple[str, ...], effect: str, *names: str) -> Finding:
        """A fault where the question shows its keys; otherwise a puzzle for a person."""
        sheet, asked = self.tried[0], question[-1].strip() if question else ""
        if sheet.sitting.died:
            self.bench.admit(sheet)
            return Finding("blocked", rule, "The program did not survive the answer.")
        if questions.shows_its_keys(question):
            return failed(rule, f"No answer to `{asked}` {effect}.", sheet.sitting.game)
        message = f"The grader found no answer to `{asked}` that {effect}. "
        return review(rule, message + _NAME_THE_KEYS.format(*names), sheet.sitting.game)


def _are_swapped(goes_on: Option, leaves: Option, question: tuple[str, ...]) -> bool:
    meant = (questions.goes_on(option, question) for option in (goes_on, leaves))
    return questions.shows_its_keys(question) and tuple(meant) == (False, True)
