"""Finding out, by experiment, what to answer to each of a program's questions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, islice
from typing import NamedTuple

from grader.api import End, Game

from .asides import without_stock
from .cards import DECK, PLAYERS
from .dialogue import ANY, ENTER, Driver, Run, Script
from .hints import SIZE
from .listings import split_decks, without_examples
from .menus import tour
from .questions import MOST_KEYS, Question, asks_count
from .reading import WORD, Spots

NUMBER = str(PLAYERS)  # for a name, a number of players, or whatever else is not the size
_MANY = "500"  # shuffles or swaps
_TRIAL_SIZE, _OTHER_SIZE = PLAYERS, 7  # so that the first suits either question
_LAST_RESORTS = ("y", "yes", "Y", "1", "Pat")
_NONSENSE = "zzz"
_MOST_QUESTIONS, _MOST_TRIALS = 40, 250
_LEAST_MENU = 3


class _Trial(NamedTuple):
    script: Script
    run: Run
    shown: int  # cards


class Learner:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._runs: dict[str, Run] = {}

    def learn(self) -> Script:
        script = self._complete(Script())
        ending = self._try(script).run.game.ending
        # The grader allows a program only a few hangs, and the games need those that are left.
        if not ending.cut_short or ending.how is End.CRASHED:
            script = self._varied(self._sized(script))
        return replace(script, tested=not self._try(script).run.lost)

    def _sized(self, script: Script) -> Script:
        """The size goes to the one question at which a larger one brings more cards."""
        numbers = [question for question, answer in script.answers.items() if answer == SIZE]
        plain = replace(script, answers={**script.answers, **dict.fromkeys(numbers, NUMBER)})
        # Enter or a key may have been taken for a size, too: as 0, or as a default.
        others = [question for question in script.answers if question not in numbers]
        for question in (*reversed(numbers), *others):
            sized = self._complete(plain.answering(question, SIZE))
            small, large = self._try(sized), self._try(sized, _OTHER_SIZE)
            # Listings of the stock shrink as the hands grow.
            hands = len(self._hands(large.run)) - len(self._hands(small.run))
            if small.shown < large.shown or hands == 2 * PLAYERS * (_OTHER_SIZE - _TRIAL_SIZE):
                return sized
        return script

    def _varied(self, script: Script) -> Script:
        """A seed must change from game to game, and a number of swaps must be large.

        That number stays the same, or it would hide a shuffle that is never seeded.
        """
        for question in [name for name, answer in script.answers.items() if answer == NUMBER]:
            number = _MANY if asks_count(question) else ANY
            now, varied = self._try(script), self._try(script.answering(question, number))
            # A faulty sort may lose more cards in the one game, but never a whole showing.
            alike = abs(varied.shown - now.shown) < PLAYERS * _TRIAL_SIZE
            same = alike and varied.run.asked == now.run.asked
            if same and varied.run.game.ending.how is now.run.game.ending.how:
                script = varied.script
        return script

    def _try(self, script: Script, size: int = _TRIAL_SIZE) -> _Trial:
        key = repr((script, size))
        if key not in self._runs:
            self._runs[key] = self._driver.play(script, size, "trial")
        run = self._runs[key]
        return _Trial(script, run, len(self._driver.reader.read_all(run.game.lines).spots))

    def _spots(self, run: Run) -> Spots:
        """In a single game, the line of a small hand looks just like an example."""
        spots = self._driver.reader.read_all(run.game.lines).spots
        return without_examples([spots], anywhere=False)[0]

    def _hands(self, run: Run) -> Spots:
        decks, rest = split_decks(self._spots(run), run.size_row, most=2)
        return without_stock([s for s in rest if s.row >= run.size_row], run.size, decks)

    def _complete(self, script: Script) -> Script:
        """Add an answer for each new question, until the game is over or none is accepted."""
        for _ in range(_MOST_QUESTIONS):
            now = self._try(script)
            question = now.run.pending
            if not question or not now.run.lost or question.name in script.answers:
                break
            if len(self._runs) > _MOST_TRIALS or not (better := self._answer(now, question)):
                break
            script = better
        return script

    def _answer(self, now: _Trial, question: Question) -> Script | None:
        hands = self._hands(now.run)
        if now.script.asks_size and len(hands) >= 2 * PLAYERS * _TRIAL_SIZE:
            return self._answer_at_end(now, question)
        if now.script.menu is None and self._is_menu(now.script, question):
            return tour(replace(now.script, menu=question.name), question.keys, self._visit)
        best = self._best_answer(now, question)
        if best and hands and _starts_again(best) and not 0 < best.shown - now.shown < DECK:
            return now.script.answering(question.name, None)
        if best is None and (commands := self._commands(now.script, question)):
            return self._answer(now, Question(question.name, commands, words=()))
        return best.script if best else None

    def _commands(self, script: Script, question: Question) -> tuple[str, ...]:
        """Those of its own words that a question takes otherwise than it takes nonsense."""

        def after(word: str) -> Game:
            return self._try(replace(script, menu=question.name, choices=(word,))).run.game

        def gist(game: Game) -> tuple[int, set[str]]:
            return len(game.lines), {*WORD.findall(" ".join(game.lines)), _NONSENSE}

        if script.menu is not None or not question.words or after(_NONSENSE).ending.cut_short:
            return ()
        known = [gist(after(word)) != gist(after(_NONSENSE)) for word in question.words]
        # One that is listed among them may do nothing until there are hands.
        listed = [any(known[: at + 1]) and any(known[at:]) for at in range(len(known))]
        return tuple(compress(question.words, listed if sum(listed) <= MOST_KEYS else known))

    def _best_answer(self, now: _Trial, question: Question) -> _Trial | None:
        """The first that brings more cards; or else one that is not refused."""
        tried: list[_Trial] = []
        for trial in self._trials(now.script, question, (*question.keys, ENTER, SIZE)):
            if trial.shown > now.shown and not trial.run.game.ending.cut_short:
                return self._fuller(trial, tried, question)
            tried.append(trial)
        if not any(_goes_on(trial, question) or trial.shown > now.shown for trial in tried):
            for trial in self._trials(now.script, question, _LAST_RESORTS):
                if trial.shown > now.shown or _goes_on(trial, question):
                    return trial
                if trial.run.game.ending.cut_short:  # it wants a number, then
                    break
        accepted = [trial for trial in tried if _goes_on(trial, question) or not trial.run.pending]
        return max(accepted, key=lambda trial: _promise(trial, question), default=None)

    def _fuller(self, trial: _Trial, earlier: list[_Trial], question: Question) -> _Trial:
        """`No` may end the game with a few last cards, where `yes` asks again and shows more."""
        going = (each for each in earlier if _goes_on(each, question) and not trial.run.pending)
        for other in islice(going, 1):
            if self._try(self._complete(other.script)).shown > trial.shown:
                return other
        return trial

    def _answer_at_end(self, now: _Trial, question: Question) -> Script:
        """The hands were shown twice. Go on only to more of this game, or past a last pause."""
        for trial in self._trials(now.script, question, question.keys[:1] or (ENTER,)):
            run, added = trial.run, trial.shown - now.shown
            if 0 < added < DECK and run.asked.count(question.name) <= PLAYERS:
                return trial.script
            if not added and not question.keys and not run.pending:
                return trial.script
        return now.script.answering(question.name, None)

    def _trials(
        self, script: Script, question: Question, keys: tuple[str, ...]
    ) -> Iterator[_Trial]:
        return (self._try(script.answering(question.name, key)) for key in keys)

    def _is_menu(self, script: Script, question: Question) -> bool:
        """It offers several keys, and comes back after one that did something."""
        if len(question.keys) < _LEAST_MENU:
            return False
        # The numbered cards of a first page look like keys, but there Enter goes on.
        entered = self._try(script.answering(question.name, ENTER))
        before = self._try(script).shown
        if entered.shown > before:
            return False
        for key in question.keys:
            trial = self._try(self._complete(replace(script, menu=question.name, choices=(key,))))
            if trial.shown > before:
                return trial.run.pending is not None and trial.run.pending.name == question.name
        return False

    def _visit(self, script: Script) -> tuple[Script, Run, Spots]:
        trial = self._try(self._complete(script) if len(self._runs) < _MOST_TRIALS else script)
        return trial.script, trial.run, self._spots(trial.run)


def _goes_on(trial: _Trial, question: Question) -> bool:
    """Whether another question follows, rather than this one again after a complaint."""
    following = trial.run.pending
    if following is None or following.name.endswith(question.name):
        return False
    return bool(following.name) or trial.script.answers[question.name] != ENTER


def _starts_again(trial: _Trial) -> bool:
    following = trial.run.pending
    return following is not None and trial.script.answers.get(following.name) == SIZE


def _promise(trial: _Trial, question: Question) -> tuple[int, bool, bool]:
    """Where every answer ends the game, the size is the one that the handout names."""
    going = _goes_on(trial, question)
    return trial.shown, going, not going and trial.script.answers[question.name] == SIZE
