"""A program that never asks which dice to lock. Its matches are watched, and cut into turns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from grader.api import (
    DICE_NOTATIONS,
    Game,
    Opening,
    Program,
    dice_draws,
    numbers_in,
    read_prompt,
    shape_of,
    values_in,
)

from .model import Dice, Throw, alike
from .opening import TITLE, usual_length
from .player import MOST_DRAWS, Habits, Player
from .record import Match, Stop, Turn

_MOST_PAUSES = 60
_DECIDES = r"(?i)lock|keep|hold|re-?roll|none|skip|stay|stand"
_OFFERS_A_GAME = (
    r"play again|(another|new) game|^(?!.*(di[ec]|roll|throw|toss|lock|keep|hold|turn))"
)
# No two have the same sum, and none earns a bonus.
_ROLLS = ((2, 5, 6), (1, 4, 6), (3, 5, 6), (1, 2, 5), (1, 4, 5), (2, 4, 6), (1, 3, 5), (1, 2, 4))


def learn_watching(program: Program, opening: Opening) -> tuple[Game, Habits | None] | None:
    """If only pauses stand between the first roll and the game's end: that run, and the habits by
    which to watch more, provided that its rolls can be told apart."""
    with program.start(program.world("opening"), probe=True) as play:
        started = 0
        for step in opening.steps:
            if play.wait():
                started = play.randomness.draws
                play.choose(dice_draws([die for roll in _ROLLS * 4 for die in roll]))
                play.type(step.answer.text)
        lines = list(play.fresh)
        for _ in range(_MOST_PAUSES):
            decides = re.search(_DECIDES, TITLE.sub("", "\n".join(play.fresh[-2:])))
            if play.wait() and read_prompt(play.fresh).wants == "enter" and not decides:
                play.type("")
                lines += play.fresh
        last = read_prompt(play.fresh)
        over = not play.wait() or (last.yes and last.says(_OFFERS_A_GAME))
        game = play.finish()
    drawn, turns = game.randomness.draws - started, usual_length(opening)
    if not over or game.ending.cut_short or min(drawn, len(values_in(lines)) // 2) < 3 * turns:
        return None
    draws = 6 if drawn >= 5 * turns else 3
    seconds = _second_rolls(lines, _ROLLS if draws == 6 else [r for r in _ROLLS for _ in range(2)])
    return game, Habits(opening, None, draws, 0, second_rolls=seconds) if seconds else None


def _second_rolls(lines: Sequence[str], rolls: Sequence[Dice]) -> tuple[str, int, int] | None:
    """How the lines of second rolls start; and, among such lines, the first one's place and the
    step to the next. The first two turns set the pattern."""
    for notation in DICE_NOTATIONS:
        numbers, starts = numbers_in(notation(lines)), []
        for dice in rolls[:4]:
            trios = (numbers[at::gap][:3] for at in range(len(numbers)) for gap in (1, 2))
            if found := next((t for t in trios if alike(tuple(n.value for n in t), dice)), None):
                starts.append(found[0].row)
                numbers = [number for number in numbers if number.row > found[-1].row]
        if len(starts) == 4:
            start = shape_of(lines[starts[1]]).partition("#")[0]
            if {starts[1], starts[3]} <= set(like := _lines_like(lines, start)):
                return start, like.index(starts[1]), like.index(starts[3]) - like.index(starts[1])
    return None


def _lines_like(lines: Sequence[str], start: str) -> list[int]:
    return [
        at for at, line in enumerate(lines) if shape_of(line).partition("#")[:2] == (start, "#")
    ]


class Watcher(Player):
    """Chooses the dice of a whole match before it starts, and counts its turns by their draws."""

    _started = _chosen = 0

    def _steer(self, rerolls: Dice = ()) -> None:
        draws = self._habits.draws
        throws = [*takewhile(lambda throw: throw.first, self._throws)][: MOST_DRAWS // draws]
        self._started, self._chosen = self._play.randomness.draws, len(throws)
        self._play.choose(dice_draws([d for t in throws for d in (t.first + t.second)[:draws]]))

    def _play_turns(self, match: Match, most_turns: int | None) -> Stop | None:
        typed, (start, place, step) = len(self._play.typed) - 1, self._habits.second_rolls
        for _ in range(_MOST_PAUSES * match.asked):
            if self._play.wait() and read_prompt(self._play.fresh).wants == "enter":
                self._type("")
                self._read()
        self._drawn = self._play.randomness.draws
        count = (self._drawn - self._started) // self._habits.draws
        cuts = _lines_like(self._text, start)[place::step][:count]
        if not self._play.wait() or len(cuts) < count:
            return "lost" if self._play.wait() else "ended"
        texts = [self._text[begin:end] for begin, end in pairwise([0, *cuts, len(self._text)])]
        for number, (before, after) in enumerate(pairwise(texts)):
            chosen = self._throws and (number < self._chosen or not self._throws[0].first)
            throw = self._throws.popleft() if chosen else Throw()
            throw = Throw(first=throw.first, second=throw[2 if self._habits.draws == 6 else 1])
            match.turns.append(Turn(match, throw, before, typed, after, finished=True))
        match.over, match.again = True, read_prompt(self._play.fresh)
        return None
