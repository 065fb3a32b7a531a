"""Playing one run: telling each question from the others, and answering it."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice, takewhile

from grader.api import (
    Answer,
    DiceSteering,
    Opening,
    Program,
    Prompt,
    Step,
    dice_draws,
    read_prompt,
    values_in,
)

from .manners import Manner
from .model import FACES, Dice, Locks, Throw
from .opening import ASKS_TURNS, first_draws, suggest, turns_steps, usual_length
from .record import Match, Run, Stop, Turn

AGAIN = r"again|another|\bmore\b|replay|new game|keep playing|continue(?!.*\bturn\b)"
MOST_DRAWS = 300  # chosen at once

_SAME, _FAMILIAR, _SIMILAR = 0.88, 0.7, 0.55  # how alike two prompts are
_MOST_EXTRA_TURNS, _MOST_ASIDES = 3, 24
_HISTORY = r"histor|summar|result|recap"


@dataclass(frozen=True)
class Habits:
    """All that has been learned of how to play this program."""

    opening: Opening  # it ends at the first question about a die
    manner: Manner | None  # None if it never asks
    draws: int  # from one turn's question to the next one's, with all dice locked
    draws_a_die: int = 1  # and for each die that is rolled
    steering: DiceSteering = DiceSteering(tuple(dice_draws(FACES)), (0, 1, 2), 3)  # noqa: RUF009
    guessed: bool = False  # nothing but chance speaks for this manner
    skips_dice: bool = False  # a turn may go on before each die has had its answer
    refused: tuple[Locks, ...] = ()  # for which no answer was found
    asides: tuple[Step, ...] = ()  # questions between the turns
    second_rolls: tuple[str, int, int] = ("", 0, 0)  # see watching.py
    replay: tuple[str, str] | None = None  # yes and no; by default, the likeliest on offer


def replay_keys(again: Prompt) -> list[tuple[str, str]]:
    """What may mean yes and no, likeliest first. The handout's own are Y and N."""
    keys = again.keys or again.possible_keys[:3]
    if yes := again.yes:
        pairs = list(dict.fromkeys([(yes, next((k for k in keys if k != yes), "N")), ("Y", "N")]))
        # `Finished?` turns the answers round; the handout's own question does not.
        turned = [] if again.says(AGAIN) else [pairs[0][::-1]]
        return turned + pairs if again.says(r"quit|exit|stop|finish|done") else pairs + turned
    pairs = [(one, other) for one in keys[:3] for other in keys[::-1] if one != other]
    pairs += [("", key) for key in keys[:1] if again.mentions_enter]
    usual = [("Y", "N"), ("y", "n"), ("yes", "no")]
    return list(dict.fromkeys(pairs[:6] + usual if again.keys else usual + pairs[:2]))


def is_invited(answer: str, again: Prompt) -> bool:
    """Whether this is plainly a question about another game, and the answer one that it offers."""
    plain = answer.lower() in ("y", "n", "yes", "no")
    return (plain and bool(again.yes)) or (again.says(AGAIN) and (plain or answer in again.keys))


class Player:
    """Plays the throws, taking them from the queue, in matches of the given lengths."""

    def __init__(self, habits: Habits, throws: deque[Throw], lengths: Iterator[int]) -> None:
        self._habits, self._throws, self._lengths = habits, throws, lengths
        self._run = Run()
        self._steps = [*habits.asides, *habits.opening.steps]
        self._questions = [habits.opening.after or read_prompt([])]  # each the first of a turn
        self._first_draws = first_draws(habits.opening)
        self._text: list[str] = []
        self._drawn = 0  # when the last match ended

    def play(self, program: Program, label: object, most_turns: int | None = None) -> Run:
        """Matches go on while there are throws and lengths left; then the answer is no."""
        run, self._lucky_number = self._run, program.played
        with program.start(program.world(label), probe=True) as play:
            self._play = play
            run.stop = self._play_matches(most_turns)
            run.game = play.finish()
        run.upcoming = self._throws[0] if self._throws else Throw()
        return run

    def _play_matches(self, most_turns: int | None) -> Stop:
        match, length = Match(self._run, usual_length(self._habits.opening)), next(self._lengths)
        while True:
            self._run.matches.append(match)
            if stop := self._set_up(match, length) or self._play_turns(match, most_turns):
                return stop
            length = next(self._lengths, 0) if self._throws else 0
            if stop := self._answer_again(match, more=bool(length)):
                return stop
            match = Match(self._run, match.asked)

    def _set_up(self, match: Match, length: int) -> Stop | None:
        """Answer whatever comes before a match's first question about a die."""
        opening = self._habits.opening
        again = next((earlier.again for earlier in self._run.matches[-2:-1]), None)
        started = self._drawn if again else self._play.randomness.draws
        for _ in range(_MOST_ASIDES):
            if (prompt := self._read()) is None:
                return "ended"
            about_turns = prompt.says(ASKS_TURNS) and not prompt.yes
            step = self._step_like(prompt, _SAME if about_turns else _FAMILIAR)
            rival, likeness = prompt.likeness(step.prompt) if step else 0, self._likeness(prompt)
            match.draws = self._play.randomness.draws - started
            if likeness == 1 > rival or (match.draws and likeness >= max(_SIMILAR, rival)):
                match.setup += self._text
                return None
            if again and match.setup and prompt.repeats(again) and rival < _SAME:
                return "empty"
            kind, text = step.answer if step else suggest(prompt, ())[0]
            if step in turns_steps(opening) or (not step and kind in ("number", "name")):
                # A number also does for a name. Asked twice, the program has refused the first.
                refused = match.setup and (not step or match.setup[0] == prompt.line)
                match.asked = prompt.within_limits(usual_length(opening) if refused else length)
                text, match.setup, self._text = str(match.asked), [prompt.line], []
            elif kind == "number":  # perhaps a seed, which must differ from run to run
                text = str(prompt.within_limits(int(text) + self._lucky_number))
            self._steer()
            self._type(text, guessed=not step and not about_turns)
        return "lost"

    def _play_turns(self, match: Match, most_turns: int | None) -> Stop | None:
        while len(match.turns) <= match.asked + _MOST_EXTRA_TURNS:
            if most_turns and len(self._run.turns) == most_turns:
                return "enough"
            throw = self._throws.popleft() if self._throws else Throw()
            match.turns.append(turn := Turn(match, throw, self._text, len(self._play.typed)))
            started = self._play.randomness.draws
            if not self._answer_locks(turn):
                return "ended"
            for _ in range(_MOST_ASIDES):
                prompt = self._read()
                turn.draws = self._drawn = self._play.randomness.draws
                turn.draws -= started
                if prompt and self._starts_a_turn(prompt, turn):
                    turn.finished = True
                    break
                if prompt and self._opens_a_game(prompt):
                    turn.finished = match.over = True
                    return "unasked"
                if prompt is None or (aside := self._aside(prompt, turn)) is None:
                    intact = bool(prompt) or not self._play.finish().ending.cut_short
                    turn.finished, match.over, match.again = intact, intact, prompt
                    return None if prompt else "ended"
                self._type(aside, guessed=prompt.wants != "enter")
            else:
                return "lost"
        return "endless"

    def _answer_locks(self, turn: Turn) -> bool:
        throw, habits = turn.throw, self._habits
        assert habits.manner
        in_advance = not habits.draws_a_die and habits.draws >= 6  # whatever is locked
        dice = zip(throw.second, throw.locks, strict=False)
        self._steer(tuple(die for die, locked in dice if in_advance or not locked))
        drawn = self._play.randomness.draws
        for answer in habits.manner.answers(throw):
            if turn.answers and self._play.wait():
                prompt = read_prompt(self._play.fresh)
                foreign = self._likeness(prompt) < _SIMILAR
                rolled = self._play.randomness.draws - drawn >= max(1, habits.draws)
                if (rolled or (foreign and habits.skips_dice)) and len(
                    values_in(prompt.lines)
                ) >= 5:
                    turn.skipped_a_die = True
                    break
                if foreign and prompt.wants == "enter":
                    self._type("")
            if not self._play.wait():
                return False
            turn.questions.append(read_prompt(self._play.fresh))
            turn.answers.append(answer)
            drawn = self._play.randomness.draws
            self._type(answer, habits.guessed)
        if self._likeness(turn.questions[0]) < 1:
            self._questions = [turn.questions[0], *self._questions[:20]]
        self._text = turn.after
        return True

    def _answer_again(self, match: Match, more: bool) -> Stop | None:
        again = match.again or read_prompt([])
        yes, no = self._habits.replay or replay_keys(again)[0]
        match.answer, match.wanted_more = yes if more else no, more
        self._steer()
        self._type(match.answer, guessed=not is_invited(match.answer, again))
        self._text, prompt = [], read_prompt(self._play.fresh)
        idle = self._play.wait() and self._play.randomness.draws - self._drawn < 3 * match.asked
        if idle and prompt.repeats(again):  # the program's main menu may come back after no
            return "ended" if self._step_like(again, _SAME) and not more else "refused"
        if idle and not again.says(AGAIN) and prompt.says(AGAIN) and len(prompt.keys) > 1:
            match.again = prompt  # that was some other question
            return self._answer_again(match, more)
        for _ in range(0 if more else 3):  # after no, a pause or a menu may follow, but no game
            if (later := self._read()) and self._belongs_to_a_game(later):
                return "carried on"
            if later and later.wants == "enter":
                self._type("")
        return None if more else "ended"

    def _aside(self, prompt: Prompt, turn: Turn) -> str | None:
        """The answer to a pause or the like; None if this is the question about another game."""
        step, due = self._step_like(prompt, _SAME), len(turn.match.turns) < turn.match.asked
        # The menu that a program opens with may also be how it offers another game.
        start = takewhile(lambda step: step.answer.kind != "number", self._habits.opening.steps)
        if step and step.answer.kind in ("enter", "key") and (due or step not in start):
            return step.answer.text
        if prompt.wants == "enter":
            return ""
        history = [o.key for o in prompt.options if re.search(_HISTORY, o.label)]
        history += [prompt.yes] if prompt.yes and prompt.says(_HISTORY) else []
        if history and not prompt.says(AGAIN) and history[0] not in self._play.typed[-2:]:
            return history[0]
        no_history = len(values_in(turn.after)) < 3 * len(values_in(turn.match.turns[0].after)) / 2
        if due and no_history and not step and not prompt.says(r"again|\bgame\b"):
            step = Step(
                prompt, Answer("key", prompt.keys[0]) if prompt.keys else Answer("enter", "")
            )
            self._steps.append(step)
            self._run.asides.append(step)
            return step.answer.text
        return None if prompt.keys or prompt.says(r"[?？]|again") else ""

    def _starts_a_turn(self, prompt: Prompt, turn: Turn) -> bool:
        likeness, due = self._likeness(prompt), len(turn.match.turns) < turn.match.asked
        rerolls = 0 if turn.skipped_a_die else turn.locks.count(False) * self._habits.draws_a_die
        rolled = turn.draws >= rerolls + min(3, self._first_draws)
        if (step := self._step_like(prompt, _SAME)) and prompt.likeness(step.prompt) > likeness:
            return False
        if likeness >= _SAME:
            return due or rolled
        latest = self._questions[0]
        alike = likeness >= _SIMILAR or (bool(prompt.keys) and prompt.keys == latest.keys)
        return due and rolled and alike and (prompt.wants != "enter" or latest.wants == "enter")

    def _opens_a_game(self, prompt: Prompt) -> bool:
        """Whether this is, word for word, the question about the name or the turns."""
        steps = (step for step in self._steps if step.answer.kind in ("name", "number"))
        plain = prompt.wants in ("name", "number") or prompt.says(ASKS_TURNS)
        return plain and any(prompt.repeats(step.prompt) for step in steps)

    def _belongs_to_a_game(self, prompt: Prompt) -> bool:
        step = self._step_like(prompt, _FAMILIAR)
        known = step is not None and step.answer.kind in ("name", "number")
        return known or self._likeness(prompt) >= _SAME or prompt.says(ASKS_TURNS)

    def _step_like(self, prompt: Prompt, least: float) -> Step | None:
        best = max(self._steps, key=lambda step: prompt.likeness(step.prompt), default=None)
        return best if best and prompt.likeness(best.prompt) >= least else None

    def _likeness(self, prompt: Prompt) -> float:
        """To a question about a die."""
        return max(map(prompt.likeness, self._questions))

    def _steer(self, rerolls: Dice = ()) -> None:
        """The next first roll is chosen over and over, so that a stray draw only rotates it."""
        habits = self._habits
        each = max(1, habits.draws_a_die)
        draws = [habits.steering.draw(die) for die in rerolls for _ in range(each)]
        if self._throws and self._throws[0].first:
            first = habits.steering.draws(self._throws[0].first)
            count = max(habits.draws, self._first_draws)
            skipped = -habits.draws % len(first)
            draws += islice(cycle(first), skipped, skipped + count + 3 * each)
        self._play.choose(draws[:MOST_DRAWS])

    def _read(self) -> Prompt | None:
        self._text += self._play.fresh
        return read_prompt(self._play.fresh) if self._play.wait() else None

    def _type(self, answer: str, guessed: bool = False) -> None:
        self._run.guessed = guessed
        self._play.type(answer)
