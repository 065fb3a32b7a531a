"""Playing one game by a script of answers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from grader.api import CardReader, End, Game, Play, Program, Prompt, World, read_prompt

from .hints import SIZE
from .model import PLAYERS

ENTER = ""
NUMBER = str(PLAYERS)  # for the players, or whatever else is not the size
ANY = "ANY"  # a seed: another number in each game
_LONGEST_QUESTION = 24  # lines
_MOST_ANSWERS = 240  # enough for a pause after every card
_MOST_REPEATS = 8  # of the very same reply in a row; four may be for the four names


@dataclass(frozen=True)
class Script:
    answers: Mapping[str, str | None] = field(default_factory=dict)  # None: the game is over
    menu: str | None = None  # the question that takes the choices, one after another
    choices: tuple[str, ...] = ()
    dictated: bool = False  # by a hint: every question takes the next choice
    tested: bool = False  # it got through a whole game

    def answering(self, question: str, answer: str | None) -> Script:
        return replace(self, answers={**self.answers, question: answer})

    @property
    def asks_size(self) -> bool:
        return SIZE in (*self.answers.values(), *self.choices)


@dataclass(frozen=True)
class Run:
    size: int  # 0 if the game was stopped at the question for it
    game: Game
    asked: tuple[Prompt, ...]  # the questions that were answered
    pending: Prompt | None  # the one at which it was stopped
    lost: bool  # whether the script has no answer to that, or goes round in circles
    size_row: int  # the line on which the size was asked for, or 0

    @property
    def comes_back(self) -> bool:
        """Whether it stopped at a question that had been answered before."""
        return any(self.pending and self.pending.repeats(prompt) for prompt in self.asked)

    @property
    def hung(self) -> bool:
        return self.game.ending.cut_short and self.game.ending.how is not End.CRASHED

    @property
    def is_steered(self) -> bool:
        return bool(self.game.setup.world.draws)


@dataclass(frozen=True)
class Player:
    program: Program
    reader: CardReader

    def play(self, script: Script, size: int, world: World) -> Run:
        """Every game is a probe, until the script is known to be fair to the program."""
        asked: list[Prompt] = []
        replies: list[tuple[str, ...]] = []
        choices = list(script.choices)
        pending, lost, size_row = None, False, 0
        with self.program.start(world, probe=True) as play:
            while pending is None and play.wait():
                # `cin.ignore(); cin.get();` takes two Enters, where no line end was left over.
                if play.typed[-1:] == [ENTER] and not any(play.fresh) and not script.dictated:
                    play.type(ENTER)
                    if play.wait() and not any(play.fresh):  # `cin >> size` skips any number
                        pending, lost = asked[-1], True
                    continue
                prompt = self._prompt(play, script)
                replies.append(play.fresh)
                if script.dictated or prompt.name == script.menu:
                    answer = choices.pop(0) if choices else None
                else:
                    answer = self._answer(script, prompt, asked, play)
                    lost = (answer is None and prompt.name not in script.answers) or _circles(
                        replies
                    )
                if answer == SIZE and not size_row:
                    size_row = sum(len(screen.lines) for screen in play.screens) - 1
                if answer is None or lost or (answer == SIZE and not size):
                    pending = prompt
                else:
                    numbers = {SIZE: size, ANY: _seed(prompt, world) if answer == ANY else 0}
                    play.type(str(numbers.get(answer, answer)))
                    asked.append(prompt)
            game = play.finish()
        self.reader.study(game.lines)
        return Run(size, game, tuple(asked), pending, lost, size_row)

    def _answer(
        self, script: Script, prompt: Prompt, asked: list[Prompt], play: Play
    ) -> str | None:
        if prompt.name not in script.answers:  # a pause that smaller hands did not need?
            is_pause = prompt.wants == "enter" or self.reader.read_fully(play.fresh).spots
            return ENTER if script.tested and is_pause else None
        answer = script.answers[prompt.name]
        if answer in (SIZE, NUMBER):  # asked again: it was refused, or this is a second game
            before = [each.line for each in asked if each.name == prompt.name]
            return None if prompt.line in before or len(before) >= PLAYERS else answer
        return answer

    def _prompt(self, play: Play, script: Script) -> Prompt:
        """What was printed since the last card. A numbered card looks like an item of a menu."""
        *above, line = play.fresh
        if (alone := read_prompt([line])).name in script.answers and alone.name:
            return alone
        if self.reader.notation is None:
            self.reader.study([line for screen in play.screens for line in screen.lines])
        cards = self.reader.read([line]).spots  # one of them may be `(1-13)`, so keep the words
        rest = self.reader.read_fully(above[-_LONGEST_QUESTION:]).rest
        return read_prompt([*rest.split("\n"), cards[0].words if cards else line])


def _seed(prompt: Prompt, world: World) -> int:
    low, high = prompt.limits or (100, 9999)
    return low + world.entropy % (high - low + 1)


def _circles(replies: list[tuple[str, ...]]) -> bool:
    return len(replies) > _MOST_ANSWERS or replies[-_MOST_REPEATS:] == [replies[-1]] * _MOST_REPEATS
