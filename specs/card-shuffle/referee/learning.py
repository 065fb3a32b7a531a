"""Finding out, by experiment, what to answer to each of a program's questions.

The words of a question only say what to try first. An answer is kept for what it leads to.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.api import Prompt, blocks_of, cards_of, is_regular, likely_answers, words_in

from .dialogue import ANY, ENTER, NUMBER, Player, Run, Script
from .hints import SIZE
from .listings import split_decks
from .model import DECK_SIZE, PLAYERS, Cards

_TRIAL_SIZE, _OTHER_SIZE = PLAYERS, 7  # so that the first suits a question about players too
_FULL = PLAYERS * _TRIAL_SIZE
_STEPS = 4  # the ordered deck, the shuffled deck, the hands, the sorted hands
_MANY = "500"  # shuffles or swaps
_NONSENSE = "zzz"
_MOST_QUESTIONS, _MOST_TRIALS, _MOST_KEYS, _MOST_WORDS = 40, 300, 10, 40
_LEAST_MENU, _MOST_SILENT = 3, 2  # its keys, and choices that show no cards before one that does


class _Trial(NamedTuple):
    script: Script
    run: Run
    cards: Cards
    hands: Cards  # those after the decks, without any list that is too long for hands
    steps: tuple[bool, ...]  # for each step of the lab that was shown, whether it looks right

    @property
    def shown(self) -> int:
        return len(self.cards)

    @property
    def progress(self) -> tuple[int, int]:
        return sum(self.steps), len(self.steps)


def asks_count(question: str) -> bool:
    """Whether it seems to ask how many there are of something, and so for no seed."""
    counting = r"(?!.*(?:seed|random)\b).*(?:how many|how often|times|swaps|shuffles|players)"
    return bool(re.match(counting, question))


class Learner:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._runs: dict[str, Run] = {}
        self._trials: dict[tuple[str, int], _Trial] = {}

    def learn(self) -> Script:
        script = self._complete(Script())
        # The grader allows a program only a few hangs, and the games need those that are left.
        if not self._try(script).run.hung:
            script = self._with_other_keys(script)
            script = self._varied(self._sized(script))
        else:
            script = self._sized(script, by_words=True)
        return replace(script, tested=not self._try(script).run.lost)

    def _try(self, script: Script, size: int = _TRIAL_SIZE) -> _Trial:
        key, player = repr((script, size)), self._player
        if key not in self._runs:
            self._runs[key] = player.play(script, size, player.program.world("trial"))
        version = key, id(player.reader.notation)
        if version not in self._trials:
            self._trials[version] = _read(script, self._runs[key], player)
        return self._trials[version]

    def _complete(self, script: Script) -> Script:
        """Add an answer for each new question, until the game is over or none is accepted."""
        for _ in range(_MOST_QUESTIONS):
            now = self._try(script)
            prompt = now.run.pending
            if not prompt or not now.run.lost or prompt.name in script.answers:
                break
            if len(self._runs) > _MOST_TRIALS or not (better := self._answer(now, prompt)):
                break
            script = better
        return script

    def _answer(self, now: _Trial, prompt: Prompt) -> Script | None:
        script, keys = now.script, prompt.keys[:_MOST_KEYS]
        if len(now.steps) < _STEPS and script.menu is None and self._is_menu(now, prompt):
            return self._tour(replace(script, menu=prompt.name), keys)
        answers = [answer.text for answer in likely_answers(prompt, numbers=(PLAYERS,))]
        over = len(now.steps) == _STEPS and (now.steps[-1] or NUMBER in script.answers.values())
        if over:  # go on only to more of this game, or past a last pause
            answers = [*keys[:2]] or [ENTER]
        elif prompt.wants == "unknown" and self._is_pause(now, prompt):
            answers = [ENTER]
        ending = []
        for answer in answers:
            trial = self._try(script.answering(prompt.name, answer))
            run, more = trial.run, trial.shown > now.shown
            if now.hands and _starts_again(now, trial):
                ending.append(self._try(script.answering(prompt.name, None)))
            elif run.pending and (more or not _is_refused(run, prompt)):
                return trial.script
            elif not run.pending:
                if more and (answer == answers[0] or not run.game.ending.cut_short):
                    return trial.script
                ending.append(trial)
                if run.hung and (answer == NUMBER or len(ending) > 1):
                    break  # hangs are too few to spend on guesses
        if ending:
            return max(ending, key=lambda each: (each.progress, _ends_well(each, prompt))).script
        if now.hands and (over or keys):
            return script.answering(prompt.name, None)
        if script.menu is None and (commands := self._commands(script, prompt)):
            return self._tour(replace(script, menu=prompt.name), commands)
        return None

    def _is_pause(self, now: _Trial, prompt: Prompt) -> bool:
        """Enter brings the very cards that a number does."""
        number = self._try(now.script.answering(prompt.name, NUMBER))
        if number.shown == now.shown:
            return False
        entered = self._try(now.script.answering(prompt.name, ENTER))
        return entered.cards[: number.shown] == number.cards

    def _with_other_keys(self, script: Script) -> Script:
        """Before a missing step is blamed on the program, try each key that it offers."""
        for prompt in {each.name: each for each in self._try(script).run.asked}.values():
            for key in prompt.keys[:_MOST_KEYS] if prompt.name != script.menu else ():
                now = self._try(script)
                if now.progress < (_STEPS, _STEPS) and key != script.answers[prompt.name]:
                    other = self._try(self._complete(script.answering(prompt.name, key)))
                    if other.progress > now.progress and not other.run.lost:
                        script = other.script
        return script

    def _sized(self, script: Script, by_words: bool = False) -> Script:
        """The size goes to the question at which another number brings other hands."""
        asked = [each for each in self._try(script).run.asked if each.name in script.answers]
        numbers = [each.name for each in asked if script.answers[each.name] == NUMBER]
        worded = [name for name in numbers if re.search("cards|hand|size", name)]
        # Enter or a key may have been taken for a size, too: as 0, or as a default.
        others = [each.name for each in asked if each.wants != "name"]
        for name in dict.fromkeys(reversed([*others, *numbers, *worded])) if not by_words else ():
            sized = self._complete(script.answering(name, SIZE))
            small, large = self._try(sized), self._try(sized, _OTHER_SIZE)
            grows = len(small.hands) < len(large.hands) or small.shown < large.shown
            if grows and (name in numbers or small.progress >= self._try(script).progress):
                return sized
        likeliest = worded or [name for name in numbers if "seed" not in name]
        return script.answering(likeliest[-1], SIZE) if likeliest else script

    def _varied(self, script: Script) -> Script:
        """A seed must change from game to game, and a number of swaps must be large.

        That number stays the same, or it would hide a shuffle that is never seeded.
        """
        for name in [name for name, answer in script.answers.items() if answer == NUMBER]:
            now = self._try(script)
            varied = self._try(script.answering(name, _MANY if asks_count(name) else ANY))
            # A faulty sort may lose more cards in the one game, but never a whole showing.
            alike = abs(varied.shown - now.shown) < _FULL and _names(varied.run) == _names(now.run)
            if alike and varied.run.game.ending.how is now.run.game.ending.how:
                script = varied.script
        return script

    def _is_menu(self, now: _Trial, prompt: Prompt) -> bool:
        """It offers several keys, and comes back after one that did something."""
        if len(prompt.keys) < _LEAST_MENU:
            return False
        # Until their notation is known, numbered cards look like keys. But there Enter goes on.
        if self._try(now.script.answering(prompt.name, ENTER)).shown > now.shown:
            return False
        for key in prompt.keys[:_MOST_KEYS]:
            trial = self._try(self._complete(replace(now.script, menu=prompt.name, choices=(key,))))
            if trial.shown > now.shown:
                return _is_at_menu(trial)
        return False

    def _commands(self, script: Script, prompt: Prompt) -> list[str]:
        """Those of its own words that a question takes otherwise than it takes nonsense."""

        def reply(word: str) -> tuple[int, set[str]] | None:
            game = self._try(replace(script, menu=prompt.name, choices=(word,))).run.game
            said = {*words_in(" ".join(game.lines)), _NONSENSE}
            return None if game.ending.cut_short else (len(game.lines), said)

        words = [*dict.fromkeys(w for line in prompt.lines[::-1] for w in words_in(line))]
        words = words[:_MOST_WORDS] if reply(_NONSENSE) else []
        known = [at for at, word in enumerate(words) if reply(word) != reply(_NONSENSE)]
        # One that is listed among them may do nothing until there are hands.
        between = words[known[0] : known[-1] + 1] if known else []
        return between if len(between) <= _MOST_KEYS else [words[at] for at in known]

    def _tour(self, script: Script, keys: Sequence[str]) -> Script:
        """The choices that take a menu through the lab's steps."""
        now = self._try(script)
        while len(now.steps) < _STEPS and (further := self._next_step(now, keys)):
            now = further
        return now.script

    def _next_step(self, now: _Trial, keys: Sequence[str]) -> _Trial | None:
        """The fewest choices that show the next step done right, or failing that, shown at all."""
        done, made = len(now.steps), len(now.script.choices)
        fallback, paths = None, [now.script]
        for _ in range(_MOST_SILENT + 1):
            tried = [
                replace(path, choices=(*path.choices, key))
                for path in paths
                for key in keys
                if key not in path.choices[made:]
            ]
            paths = []
            for script in tried if len(self._runs) < _MOST_TRIALS else ():
                trial = self._try(self._complete(script))
                if len(trial.steps) > done and trial.steps[done]:
                    return trial
                if len(trial.steps) > done or trial.run.game.ending.cut_short:
                    fallback = fallback or trial
                elif trial.shown == now.shown and _is_at_menu(trial):
                    paths.append(trial.script)
        return fallback if fallback and _names(fallback.run) != _names(now.run) else None


def _read(script: Script, run: Run, player: Player) -> _Trial:
    spots = player.reader.read_fully(run.game.lines, 2 * (DECK_SIZE + PLAYERS * run.size)).spots
    listings, rest = split_decks(spots, run.size_row, most=2)
    full = PLAYERS * run.size
    decks = [cards_of(deck) for deck in listings]
    stock = (DECK_SIZE - full, DECK_SIZE, *map(len, decks))
    hands = cards_of([s for block in blocks_of(rest) if len(block) not in stock for s in block])
    half = len(hands) // 2 if len(hands) % full else min(full, len(hands) // 2)
    dealt, again = hands[:half], hands[-half:]
    steps = [is_regular(deck) if not at else deck != decks[0] for at, deck in enumerate(decks)]
    if hands and (len(decks) == 2 or script.menu is None):
        steps = [*steps, *[False] * (2 - len(steps)), True]
        kept = (Counter(dealt) & Counter(again)).total()
        if len(hands) >= (2 * PLAYERS if script.menu is None else PLAYERS + 2) * run.size:
            steps.append(dealt != again and 2 * kept > len(dealt))
    return _Trial(script, run, cards_of(spots), hands, tuple(steps))


def _names(run: Run) -> list[str]:
    return [prompt.name for prompt in run.asked]


def _is_at_menu(trial: _Trial) -> bool:
    return trial.run.pending is not None and trial.run.pending.name == trial.script.menu


def _is_refused(run: Run, prompt: Prompt) -> bool:
    return (
        run.pending is not None
        and run.pending.name.endswith(prompt.name)
        and (bool(prompt.name) or not run.pending.name)
    )


def _starts_again(now: _Trial, trial: _Trial) -> bool:
    """Whether the answer led from the hands into a second game."""
    run = trial.run
    earlier = run.pending is not None and run.pending.name in _names(now.run)
    if run.lost and run.comes_back and trial.shown > now.shown:
        return True
    added = trial.shown - now.shown
    return (earlier or added >= DECK_SIZE) and len(trial.hands) <= len(now.hands)


def _ends_well(trial: _Trial, prompt: Prompt) -> tuple[bool, bool]:
    """Where every answer ends the game, a number is the one that the handout names."""
    numbered = trial.script.answers[prompt.name] == NUMBER and prompt.wants != "key"
    return numbered, not trial.run.game.ending.cut_short
