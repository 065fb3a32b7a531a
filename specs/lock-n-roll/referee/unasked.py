"""A program that never asks which dice to lock. Its games are watched, and cut into turns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from grader.api import Game, Program

from .dice import Dice, Throw, alike
from .manners import Unasked
from .notation import NOTATIONS, Number, numbers_in
from .opening import Opening, draws_for
from .player import MOST_CHOSEN_DRAWS, Player
from .prompts import TITLE, Lines, Prompt, shape
from .sitting import Habits, Outcome, Turn

_MOST_PAUSES = 60
_DECIDES = r"lock|keep|hold|re-?roll|none|skip|stay|stand"
# No two have the same sum, and none earns a bonus.
_ROLLS = ((2, 5, 6), (1, 4, 6), (3, 5, 6), (1, 2, 5), (1, 4, 5), (2, 4, 6), (1, 3, 5), (1, 2, 4))


def learn_unasked(program: Program, opening: Opening) -> tuple[Game, Habits | None] | None:
    """If nothing but pauses stands between the first roll and the offer of another game: that
    game, and the habits by which to watch more, provided that its rolls can be told apart."""
    dice = [die for roll in _ROLLS * 4 for die in roll]
    with program.start(program.world("opening"), probe=True) as play:
        started = 0
        for step in opening.steps:
            if play.wait():
                started = play.randomness.draws
                play.choose(draws_for(tuple(dice)))
                play.type(step.answer)
        lines = list(play.fresh)
        for _ in range(_MOST_PAUSES):
            if play.wait() and _is_idle(Prompt(play.fresh)):
                play.type("")
                lines += play.fresh
        after = Prompt(play.fresh) if play.wait() else None
        whole = replace(opening, after=after, draws=play.randomness.draws - started)
        whole.game = play.finish()
    if not whole.ran_through:
        return None
    draws = 6 if whole.draws >= 5 * opening.length else 3
    manner = _find_seconds(lines, _ROLLS if draws == 6 else [r for r in _ROLLS for _ in range(2)])
    return whole.game, Habits(opening, manner, draws, draws) if manner else None


def _is_idle(prompt: Prompt) -> bool:
    """A pause, and not a question to which Enter is one of the answers."""
    decides = re.search(_DECIDES, TITLE.sub("", "\n".join(prompt.lines[-2:])), re.IGNORECASE)
    return prompt.looks_like_pause and not decides


def _find_seconds(lines: Lines, rolls: Sequence[Dice]) -> Unasked | None:
    """The lines on which the second rolls of the first two turns begin set the pattern."""
    for notation in NOTATIONS:
        read = notation(lines)
        numbers, starts = numbers_in(read), []
        for dice in rolls[:4]:
            if found := _first_run(numbers, dice):
                starts.append(found[0].row)
                numbers = [number for number in numbers if number.row > found[-1].row]
        if len(starts) == 4 and len(read) == len(lines):
            start = shape(lines[starts[1]]).partition("#")[0]
            like = _lines_like(lines, start)
            if starts[3] in like:
                place = like.index(starts[1])
                return Unasked(start, place, like.index(starts[3]) - place)
    return None


def _first_run(numbers: Sequence[Number], dice: Dice) -> Sequence[Number]:
    """The dice side by side, or each after a number of its own."""
    runs = (numbers[at : at + 3 * step : step] for at in range(len(numbers)) for step in (1, 2))
    return next((run for run in runs if alike(tuple(n.value for n in run), dice)), ())


def _lines_like(lines: Lines, start: str) -> list[int]:
    return [at for at, line in enumerate(lines) if shape(line).partition("#")[:2] == (start, "#")]


class Spectator(Player):
    """Chooses the dice of a whole game before it starts, and counts its turns by their draws."""

    _started = _chosen = 0

    def _steer(self, rerolls: Dice = ()) -> None:
        draws = self._habits.draws_rolling
        throws = [*takewhile(lambda throw: throw.first, self._throws)][: MOST_CHOSEN_DRAWS // draws]
        dice = tuple(die for throw in throws for die in (throw.first + throw.second)[:draws])
        self._started, self._chosen = self._play.randomness.draws, len(throws)
        self._play.choose(draws_for(dice))

    def _play_match(self, most_turns: int | None) -> Outcome | None:
        match, manner, typed = self._matches[-1], self._habits.manner, len(self._play.typed) - 1
        assert isinstance(manner, Unasked)
        prompt: Prompt | None = Prompt(self._play.fresh)
        for _ in range(_MOST_PAUSES * match.asked):
            if prompt and prompt.looks_like_pause:
                self._type("")
                prompt = self._read()
        self._drawn = self._play.randomness.draws
        count = (self._drawn - self._started) // self._habits.draws_rolling
        cuts = _lines_like(self._text, manner.start)[manner.place :: manner.every][:count]
        if prompt is None or len(cuts) < count:
            return "lost" if prompt else "ended"
        texts = [self._text[start:end] for start, end in pairwise([0, *cuts, len(self._text)])]
        for number, (before, after) in enumerate(pairwise(texts)):
            throw = self._next_throw(chosen=number < self._chosen)
            match.turns.append(Turn(throw, before, after=after, finished=True, typed=typed))
        match.over, match.again = True, prompt
        return None

    def _next_throw(self, chosen: bool) -> Throw:
        if not self._throws or (self._throws[0].first and not chosen):
            return Throw()
        throw = self._throws.popleft()
        rolls_again = self._habits.draws_rolling == 6
        return Throw(first=throw.first, second=throw.second if rolls_again else throw.first)
