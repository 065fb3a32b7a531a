"""Playing one sitting, by the habits that have been learned."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import cycle, islice

from grader.api import Play

from .dice import Dice, Throw, kept
from .memory import Memory
from .notation import shows_a_roll
from .opening import ASKS_TURNS, draws_for, in_range
from .prompts import FAMILIAR, SAME, SIMILAR, Prompt
from .replay import is_invited, replay_keys
from .sitting import Habits, Match, Outcome, Sitting, Turn

MOST_CHOSEN_DRAWS = 300
_MOST_EXTRA_TURNS, _MOST_EXTRA_STEPS, _MOST_ASIDES = 3, 6, 40


class Player:
    """Plays the throws, taking them from the queue, in games of the given lengths."""

    def __init__(
        self, play: Play, habits: Habits, throws: deque[Throw], lengths: Iterator[int]
    ) -> None:
        self._play, self._habits, self._throws, self._lengths = play, habits, throws, lengths
        self._memory = Memory(habits.opening)
        self._matches = [Match(habits.opening.length)]
        self._text: list[str] = []
        self._guessed = False
        self._drawn = 0  # when the last game ended

    def sit(self, most_turns: int | None = None) -> Sitting:
        """Games go on while there are throws and lengths left; then the answer is no."""
        end = self._play_matches(most_turns)
        upcoming = self._throws[0] if self._throws else Throw()
        return Sitting(self._play.finish(), self._matches, end, self._guessed, upcoming)

    def _play_matches(self, most_turns: int | None) -> Outcome:
        length = next(self._lengths)
        while True:
            if stopped := self._set_up(length) or self._play_match(most_turns):
                return stopped
            match = self._matches[-1]
            if match.again is None:
                return "ended"
            yes, no = self._habits.replay or replay_keys(match.again)[0]
            length = next(self._lengths, 0) if self._throws else 0
            match.answer, match.wanted_more = (yes, True) if length else (no, False)
            self._steer()
            self._type(match.answer, guessed=not is_invited(match.answer, match.again))
            self._text = []
            again = self._play.wait() and Prompt(self._play.fresh).repeats(match.again)
            if again and self._play.randomness.draws - self._drawn < 3 * match.asked:
                menu = self._memory.step_like(match.again, SAME)
                return "ended" if menu and not length else "refused"
            if not length:
                return "carried on" if self._carries_on() else "ended"
            self._matches.append(Match(match.asked))

    def _read(self) -> Prompt | None:
        self._text += self._play.fresh
        return Prompt(self._play.fresh) if self._play.wait() else None

    def _type(self, answer: str, guessed: bool = False) -> None:
        self._guessed = guessed
        self._play.type(answer)

    def _steer(self, rerolls: Dice = ()) -> None:
        """Extra draws, as for an animation, only rotate the next first roll."""
        first = self._throws[0].first if self._throws else ()
        count = max(len(first), self._habits.draws_locking, self._habits.opening.draws)
        dice = (*rerolls, *islice(cycle(first), min(count, MOST_CHOSEN_DRAWS)))
        self._play.choose(draws_for(dice))

    def _set_up(self, length: int) -> Outcome | None:
        """Answer whatever comes before a game's first question about a die."""
        *earlier, match = self._matches
        again = earlier[-1].again if earlier else None
        started = self._drawn if earlier else self._play.randomness.draws
        for _ in range(len(self._memory.steps) + _MOST_EXTRA_STEPS):
            if (prompt := self._read()) is None:
                return "ended"
            step = self._memory.step_like(prompt, FAMILIAR)
            rival = prompt.likeness(step.prompt) if step else 0
            likeness = self._memory.likeness(prompt)
            rolled = self._play.randomness.draws > started
            if likeness == 1 > rival or (rolled and likeness >= max(SIMILAR, rival)):
                match.setup += self._text
                return None
            if again and match.setup and prompt.repeats(again) and rival < SAME:
                return "empty"
            if (answer := self._memory.setup_answer(prompt, step)) is None:
                # A number also does for a name. Asked twice, the program has refused the first.
                fresh = (step or prompt.says(ASKS_TURNS)) and not match.setup
                match.asked = in_range(prompt, length) if fresh else self._habits.opening.length
                match.setup, self._text = [prompt.line], []
                answer = str(match.asked)
            self._steer()
            self._type(answer, guessed=step is None and not prompt.says(ASKS_TURNS))
        return "lost" if self._play.wait() else "ended"

    def _play_match(self, most_turns: int | None) -> Outcome | None:
        match = self._matches[-1]
        while True:
            throw = self._throws.popleft() if self._throws else Throw()
            turn = Turn(throw, self._text, typed=len(self._play.typed))
            match.turns.append(turn)
            if sum(len(each.turns) for each in self._matches) == most_turns:
                turn.draws.append(self._play.randomness.draws)
                return "enough"
            if len(match.turns) > match.asked + _MOST_EXTRA_TURNS:
                return "endless"
            if not self._answer_questions(turn):
                return "ended"
            for _ in range(_MOST_ASIDES):
                prompt = self._read()
                if prompt and self._starts_turn(prompt, match):
                    break
                if prompt and self._memory.opens_a_game(prompt):
                    turn.finished = match.over = True
                    return "unasked"
                if prompt is None or (aside := self._memory.aside(prompt, match)) is None:
                    intact = bool(prompt) or not self._play.finish().ending.cut_short
                    turn.finished = match.over = intact
                    match.again, self._drawn = prompt, self._play.randomness.draws
                    return None
                self._type(aside, guessed=not prompt.looks_like_pause)
            else:
                return "lost"
            turn.finished = True

    def _answer_questions(self, turn: Turn) -> bool:
        throw, habits = turn.throw, self._habits
        always_three = habits.draws_locking == habits.draws_rolling >= 6
        rolled = tuple(always_three or not locked for locked in throw.locks)
        self._steer(kept(throw.second, rolled) if throw.second else ())
        for answer in habits.manner.answers(throw.locks):
            if self._play.wait() and turn.questions:
                prompt = Prompt(self._play.fresh)
                foreign = self._memory.likeness(prompt) < SIMILAR
                drawn = self._play.randomness.draws - turn.draws[-1]
                moved_on = foreign or drawn >= habits.opening.least_draws
                if habits.skips_dice and moved_on and shows_a_roll(prompt.lines):
                    turn.skipped_a_die, turn.throw = True, Throw(first=throw.first)
                    break
                if foreign and prompt.looks_like_pause:
                    self._type("")
            if not self._play.wait():
                return False
            turn.questions.append(Prompt(self._play.fresh))
            turn.draws.append(self._play.randomness.draws)
            self._type(answer)
        self._memory.note(turn.questions[0])
        self._text = turn.after
        return True

    def _starts_turn(self, prompt: Prompt, match: Match) -> bool:
        habits, turn = self._habits, match.turns[-1]
        likeness, due = self._memory.likeness(prompt), len(match.turns) < match.asked
        rerolls = turn.throw.locks.count(False) * (habits.draws_rolling > habits.draws_locking)
        drawn = self._play.randomness.draws - turn.draws[0]
        rolled = drawn >= (0 if turn.skipped_a_die else rerolls) + habits.opening.least_draws
        step = self._memory.step_like(prompt, SAME)
        if step and prompt.likeness(step.prompt) > likeness:
            return False
        if likeness >= SAME:
            return due or rolled
        return due and rolled and self._memory.may_ask_about_a_die(prompt)

    def _carries_on(self) -> bool:
        """After no, a pause or a main menu may follow, but not a game."""
        for _ in range(3):
            if (prompt := self._read()) is None:
                break
            if self._memory.belongs_to_a_game(prompt):
                return True
            if not prompt.looks_like_pause:
                break
            self._type("")
        return False
