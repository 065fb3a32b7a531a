"""Playing one game by a script."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from grader.api import Game, Play, Program

from .cards import PLAYERS
from .hints import SIZE
from .questions import Question, read_question
from .reading import Reader

ENTER = ""
ANY = "ANY"  # a number of three digits, and another in each game
_LONGEST_QUESTION = 24  # lines
_MOST_ANSWERS = 200  # enough for a pause after every card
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
    size: int
    game: Game
    asked: tuple[str, ...]  # the questions that were answered
    pending: Question | None  # the one at which it was stopped
    lost: bool  # whether the script has no answer to that, or goes round in circles
    size_row: int  # the line on which the size was typed, or 0

    @property
    def went_round(self) -> bool:
        return self.lost and self.asked.count(self.pending.name if self.pending else "") > PLAYERS


@dataclass(frozen=True)
class Driver:
    program: Program
    reader: Reader

    def play(self, script: Script, size: int, label: object) -> Run:
        """Every game is a probe, until the script is known to be fair to the program."""
        asked: list[str] = []
        replies: list[tuple[str, ...]] = []
        choices = list(script.choices)
        pending, lost, again, size_row = None, False, False, 0
        world = self.program.world(label)
        numbers = {SIZE: str(size), ANY: str(100 + world.entropy % 900)}
        with self.program.start(world, probe=True) as play:
            while pending is None and play.wait():
                # `cin.ignore(); cin.get();` takes two Enters, where no line end was left over.
                unmoved = play.typed[-1:] == [ENTER] and not any(play.fresh)
                again = unmoved and not again and not script.dictated
                if again:
                    play.type(ENTER)
                    continue
                question = self._question(play)
                replies.append(play.fresh)
                if unmoved and not script.dictated:
                    answer, lost = None, True
                elif script.dictated or question.name == script.menu:
                    answer = choices.pop(0) if choices else None
                elif script.tested and question.name not in script.answers and self._is_page(play):
                    answer = ENTER
                else:
                    answer = script.answers.get(question.name)
                    lost = question.name not in script.answers or _goes_round(replies)
                    if answer == SIZE and question.name in asked:  # refused, or a second game
                        answer = None
                if answer is None or lost:
                    pending = question
                else:
                    if answer == SIZE and not size_row:
                        size_row = sum(len(screen.lines) for screen in play.screens) - 1
                    play.type(numbers.get(answer, answer))
                    asked.append(question.name)
            game = play.finish()
        self.reader.study(game.lines)
        return Run(size, game, tuple(asked), pending, lost, size_row)

    def _is_page(self, play: Play) -> bool:
        """A new question after more cards is a pause that smaller hands did not need."""
        return bool(self.reader.read_all(play.fresh).spots)

    def _question(self, play: Play) -> Question:
        if self.reader.notation is None:
            self.reader.study([line for screen in play.screens for line in screen.lines])
        *above, prompt = play.fresh
        cards = self.reader.read([prompt]).spots  # one of them may be `(1-13)`, so keep the words
        prompt = cards[0].frame if cards else prompt
        rest = self.reader.read_all(above[-_LONGEST_QUESTION:]).rest
        return read_question(f"{rest}\n{prompt}")


def _goes_round(replies: list[tuple[str, ...]]) -> bool:
    return len(replies) > _MOST_ANSWERS or replies[-_MOST_REPEATS:] == [replies[-1]] * _MOST_REPEATS
