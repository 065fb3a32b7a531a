"""Learning the keys that withdraw and play again. Words suggest them; their effect settles it."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from grader.api import End, Finding, Option, Prompt, blocked, failed, keys_by_likelihood, review

from . import questions
from .model import EXTRA
from .notes import Notes
from .trial import Trial
from .user import Exchange, Intent, Kind, following

_WORLDS = 6  # to find one whose first game is an ordinary one


def learn_keys(trial: Trial) -> Iterator[Finding]:
    """Fill in the trial's keys, and say what is wrong with those that cannot be found."""
    lab = _Experiments(trial)
    for lab.world in range(_WORLDS):
        notes = lab.play("s")
        if _first(notes, "offer") or (_first(notes, "move") and len(notes.outcomes) == 1):
            break
    if offer := _first(notes, "offer"):
        yield from lab.learn_offer(offer.question)
    elif (move := _first(notes, "move")) and trial.handout.part == EXTRA:
        yield from lab.learn_withdrawing_move(move.question, notes)
    if again := _first(lab.play("s"), "again"):
        yield from lab.learn_again(again.question)


def _first(notes: Notes, kind: Kind) -> Exchange | None:
    found = (each for each in notes.played.exchanges if each.kind == kind)
    return next((each for each in found if kind == "again" or each[-2:] == (0, 0)), None)


def _after(notes: Notes, intent: Intent) -> list[Exchange] | None:
    """The exchanges of the game that followed the first with this intent."""
    exchanges = [each for each in notes.played.exchanges if each.kind != "other"]
    at = next((i for i, each in enumerate(exchanges) if each.intent == intent), None)
    return None if at is None else exchanges[at + 1 :]


def _plays_on(notes: Notes) -> bool:
    return any((each.kind, each.deal) == ("move", 0) for each in (_after(notes, "stay") or ())[:1])


def _withdrew(notes: Notes) -> bool:
    """The game stopped there: nobody was asked again, and the dealer did not move."""
    later = _after(notes, "withdraw")
    if later is None:
        return False
    at = next(i for i, view in enumerate(notes.views) if view.answered("withdraw"))
    same_deal = [v for v in notes.views[at + 1 :] if v.player[:2] == notes.views[at].player[:2]]
    goes_on = any(view.moves or view.answered("stay") for view in same_deal)
    return not goes_on and not any(each.kind != "again" and not each.deal for each in later)


def _deals_after(notes: Notes, intent: Intent) -> bool:
    return any(view.answered(intent) for view in notes.views[:-1])


def _starts_another(notes: Notes) -> bool:
    asked_again = any(each.kind == "again" for each in (_after(notes, "again") or ())[:1])
    return _deals_after(notes, "again") and not asked_again


def _quits(notes: Notes) -> bool:
    waiting = notes.game.ending.how is End.STOPPED
    return _after(notes, "quit") == [] and not waiting and not _deals_after(notes, "quit")


class _Experiments:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.keys = trial, trial.dialogue.keys
        self.world = 0
        self.tried: list[Notes] = []

    def play(self, choices: str, games: int = 1) -> Notes:
        world = self.trial.program.world(("keys", self.world))
        return self.trial.experiment(world, following([choices]), games)

    def find(
        self, intent: Intent, options: list[Option], works: Callable[[Notes], bool]
    ) -> Option | None:
        """The first of these keys that does what is meant. A hint is tried before them."""
        options = [Option(self.keys[intent], ""), *options] if intent in self.keys else options
        self.tried = []
        for option in options:
            self.keys[intent] = option.key
            self.tried.append(
                self.play("w" if intent == "withdraw" else "s", 1 + (intent == "again"))
            )
            if works(self.tried[-1]):
                return option
        self.keys.pop(intent, None)
        return None

    def learn_offer(self, question: Prompt) -> Iterator[Finding]:
        plain = questions.mentions_withdrawing(question.lines)
        stay = self.find("stay", keys_by_likelihood(question, True), _plays_on)
        if stay is None:
            self.trial.lost = True
            yield self._stuck("withdrawal-works", question, plain, "plays the hand", "stay")
            return
        others = [o for o in keys_by_likelihood(question, False) if o.key != stay.key]
        if leave := self.find("withdraw", others, _withdrew):
            yield from self._swapped("withdrawal-works", question, stay, leave, "withdraws")
        else:
            yield self._stuck("withdrawal-works", question, plain, "withdraws", "withdraw")

    def learn_withdrawing_move(self, question: Prompt, notes: Notes) -> Iterator[Finding]:
        """Withdrawing as a third choice beside hit and stand, named there or in a banner."""
        listed, dialogue = questions.mentions_withdrawing(question.lines), self.trial.dialogue
        taken = [self.keys[move].lower() for move in "hs"]
        keys = questions.withdrawal_keys(question.lines if listed else notes.game.lines, taken)
        unnamed = [key for key in question.keys if key.lower() not in taken and key not in keys]
        dialogue.unlisted_withdrawal = not listed
        if not self.find("withdraw", [Option(key, "") for key in keys + unnamed], _withdrew):
            dialogue.unlisted_withdrawal = False
            if listed and self.tried:
                yield self._stuck("withdrawal-works", question, True, "withdraws", "withdraw")

    def learn_again(self, question: Prompt) -> Iterator[Finding]:
        plain = questions.offers_another_game(question)
        again = self.find("again", keys_by_likelihood(question, True), _starts_another)
        if again is None:
            yield self._stuck("play-again", question, plain, "starts another game", "again")
        others = [o for o in keys_by_likelihood(question, False) if o != again]
        if not (leave := self.find("quit", others, _quits)):
            yield self._stuck("play-again", question, plain, "ends the program", "quit")
        elif again:
            yield from self._swapped("play-again", question, again, leave, "quits")

    def _stuck(self, rule: str, question: Prompt, plain: bool, effect: str, hint: str) -> Finding:
        """A fault where the question is plain and shows its keys; otherwise a person decides."""
        notes, asked = self.tried[0], question.line.strip()
        if notes.game.ending.cut_short:
            self.trial.keep(notes)
            return blocked(rule, "The program did not survive the answer.")
        if plain and len(question.keys) > 1:
            return failed(rule, f"No answer that `{asked}` offers {effect}.", notes.game)
        message = (
            f"The grader found no answer to `{asked}` that {effect}. "
            f"A hints.txt with a line such as `{hint}: y` would settle it."
        )
        return review(rule, message, notes.game)

    def _swapped(
        self, rule: str, question: Prompt, goes_on: Option, leaves: Option, effect: str
    ) -> Iterator[Finding]:
        meant = questions.plainly_means
        if (
            len(question.keys) > 1
            and meant(goes_on, question, False)
            and meant(leaves, question, True)
        ):
            message = (
                f"At `{question.line.strip()}`, `{leaves.key}` {effect} and `{goes_on.key}` plays "
                "on. The keys are swapped."
            )
            yield failed(rule, message, self.tried[-1].game)
