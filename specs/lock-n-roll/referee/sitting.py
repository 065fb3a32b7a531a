"""One run of the program: several games, played by the habits that have been learned."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice, takewhile
from typing import Literal

from grader.api import Game, Play

from .dice import Dice, Throw, kept
from .manners import Manner
from .opening import ASKS_TURNS, Opening, Role, Step, draws_for, in_range
from .prompts import SAME, Prompt, marked_keys

_MOST_EXTRA_TURNS, _MOST_ASIDES = 3, 40
_SIMILAR = 0.55

Outcome = Literal["ended", "enough", "carried on", "refused", "endless", "lost"]


@dataclass(frozen=True)
class Habits:
    opening: Opening  # it ends at the first question about a die
    manner: Manner
    draws_locking: int = 0  # from one turn's question to the next one's, with all dice locked
    draws_rolling: int = 0
    replay: tuple[str, str] | None = None  # yes and no; by default, the likeliest on offer


@dataclass(eq=False)
class Turn:
    throw: Throw
    before: list[str]  # since the turn before: its second roll, then this turn's first
    questions: list[Prompt] = field(default_factory=list)
    draws: list[int] = field(default_factory=list)  # at each question
    after: list[str] = field(default_factory=list)  # up to the next turn, or through the history
    finished: bool = False
    typed: int = 0  # lines typed in this sitting before the turn


@dataclass(eq=False)
class Match:
    """One game of Lock N Roll."""

    asked: int
    setup: list[str] = field(default_factory=list)  # from the question about turns to the first die
    turns: list[Turn] = field(default_factory=list)
    over: bool = False
    again: Prompt | None = None  # the question that followed its history
    answer: str | None = None


@dataclass(eq=False)
class Sitting:
    game: Game
    matches: list[Match]
    end: Outcome
    guessed: bool  # its last answer was a guess, so a crash may not be the program's fault

    @property
    def replayed(self) -> bool:
        return len(self.matches) > 1 and bool(self.matches[1].turns)

    @property
    def turns(self) -> list[Turn]:
        return [turn for match in self.matches for turn in match.turns]


def replay_keys(again: Prompt) -> list[tuple[str, str]]:
    """What may mean yes and no, likeliest first. The handout's own are Y and N."""
    options = again.options or next(iter(marked_keys([again.line])), [])
    if yes := next((key for key in options if key.lower() in ("y", "yes")), None):
        no = next((key for key in options if key != yes), "N")
        pairs = [(yes, no), ("Y", "N")]
        asks_to_quit = again.says(r"\b(quit|exit|stop)\W*\?") and not again.says("again|another")
        return [pair[::-1] for pair in pairs] if asks_to_quit else list(dict.fromkeys(pairs))
    pairs = [(one, other) for one in options[:3] for other in options[::-1] if one != other]
    pairs += [("", key) for key in options[:1] if again.mentions_enter]
    return list(dict.fromkeys([*pairs[:4], ("Y", "N"), ("y", "n"), ("yes", "no")]))


class Player:
    """Plays the throws, taking them from the queue, in games of the given lengths."""

    def __init__(
        self, play: Play, habits: Habits, throws: deque[Throw], lengths: Iterator[int]
    ) -> None:
        self._play, self._habits, self._throws, self._lengths = play, habits, throws, lengths
        self._steps = list(habits.opening.steps)
        self._questions = [habits.opening.after or Prompt([])]
        self._matches = [Match(habits.opening.length)]
        self._text: list[str] = []
        self._guessed = False
        self._drawn = 0  # when the last game ended

    def sit(self, most_turns: int | None = None) -> Sitting:
        """Games go on while there are throws and lengths left; then the answer is no."""
        length = next(self._lengths)
        while self._set_up(length):
            if stopped := self._play_match(most_turns):
                return self._leave(stopped)
            match = self._matches[-1]
            if match.again is None:
                break
            yes, no = self._habits.replay or replay_keys(match.again)[0]
            length = next(self._lengths, 0) if self._throws else 0
            match.answer = yes if length else no
            self._steer()
            self._type(match.answer, guessed=match.answer.lower() not in ("y", "n", "yes", "no"))
            self._text = []
            if self._play.wait() and Prompt(self._play.fresh).repeats(match.again):
                menu = self._known(match.again, SAME)
                return self._leave("ended" if menu and not length else "refused")
            if not length:
                return self._leave("carried on" if self._carries_on() else "ended")
            self._matches.append(Match(match.asked))
        return self._leave("lost" if self._play.wait() else "ended")

    def _leave(self, end: Outcome) -> Sitting:
        return Sitting(self._play.finish(), self._matches, end, self._guessed)

    def _read(self) -> Prompt | None:
        self._text += self._play.fresh
        return Prompt(self._play.fresh) if self._play.wait() else None

    def _type(self, answer: str, guessed: bool = False) -> None:
        self._guessed = guessed
        self._play.type(answer)

    def _steer(self, rerolls: Dice = ()) -> None:
        """Extra draws, as for an animation, only rotate the next first roll."""
        first = self._throws[0].first if self._throws else ()
        count = min(max(len(first), self._habits.draws_locking, self._habits.opening.draws), 300)
        self._play.choose(draws_for((*rerolls, *islice(cycle(first), count))))

    def _known(self, prompt: Prompt, least: float) -> Step | None:
        best = max(self._steps, key=lambda step: prompt.likeness(step.prompt), default=None)
        return best if best and prompt.likeness(best.prompt) >= least else None

    def _question_likeness(self, prompt: Prompt) -> float:
        return max(map(prompt.likeness, self._questions))

    def _set_up(self, length: int) -> bool:
        """Answer whatever comes before a game's first question about a die."""
        match, usual = self._matches[-1], self._habits.opening.length
        started = self._play.randomness.draws if len(self._matches) == 1 else self._drawn
        for _ in range(len(self._steps) + 6):
            if (prompt := self._read()) is None:
                return False
            step = self._known(prompt, 0.7)
            rival = prompt.likeness(step.prompt) if step else 0
            likeness = self._question_likeness(prompt)
            rolled = self._play.randomness.draws > started
            if likeness == 1 > rival or (rolled and likeness >= max(_SIMILAR, rival)):
                match.setup += self._text
                return True
            if (
                step
                and step.role is not Role.TURNS
                and not (rival < SAME and prompt.says(ASKS_TURNS))
            ):
                answer = step.answer
            elif step is None and prompt.looks_like_pause:
                answer = ""
            elif step is None and prompt.options and not prompt.says(ASKS_TURNS):
                answer = prompt.options[0]
            else:  # a number also does for a name; asked twice, it has refused the first
                sure = bool(step) or prompt.says(ASKS_TURNS)
                match.asked = in_range(prompt, length) if sure and not match.setup else usual
                match.setup, self._text = [prompt.line], []
                answer = str(match.asked)
            self._steer()
            self._type(answer, guessed=step is None and not prompt.says(ASKS_TURNS))
        return False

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
                return None
            for _ in range(_MOST_ASIDES):
                prompt = self._read()
                if prompt and self._starts_turn(prompt, match):
                    break
                if prompt is None or (aside := self._aside(prompt, match)) is None:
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
                if prompt.looks_like_pause and self._question_likeness(prompt) < _SIMILAR:
                    self._type("")
            if not self._play.wait():
                return False
            turn.questions.append(Prompt(self._play.fresh))
            turn.draws.append(self._play.randomness.draws)
            self._type(answer)
        if self._question_likeness(turn.questions[0]) < 1:
            self._questions = [turn.questions[0], *self._questions[:20]]
        self._text = turn.after
        return True

    def _starts_turn(self, prompt: Prompt, match: Match) -> bool:
        habits, turn = self._habits, match.turns[-1]
        likeness, due = self._question_likeness(prompt), len(match.turns) < match.asked
        rerolls = turn.throw.locks.count(False) * (habits.draws_rolling > habits.draws_locking)
        drawn = self._play.randomness.draws - turn.draws[0]
        rolled = drawn >= rerolls + habits.opening.least_draws
        step = self._known(prompt, SAME)
        if step and prompt.likeness(step.prompt) > likeness:
            return False
        if likeness >= SAME:
            return due or rolled
        same_keys = bool(prompt.options) and prompt.options == self._questions[0].options
        pause = prompt.looks_like_pause and not self._questions[0].looks_like_pause
        return due and rolled and not pause and (likeness >= _SIMILAR or same_keys)

    def _aside(self, prompt: Prompt, match: Match) -> str | None:
        """The answer to a pause or the like; None if this is the question about another game."""
        step, due = self._known(prompt, SAME), len(match.turns) < match.asked
        # The menu that a program opens with may also be how it offers another game.
        at_start = step in takewhile(lambda step: step.role is not Role.TURNS, self._steps)
        if step and (step.role is Role.PAUSE or (step.role is Role.MENU and (due or not at_start))):
            return step.answer
        if prompt.looks_like_pause:
            return ""
        if due and len(match.turns) == 1 and not prompt.says(r"again|\bgame\b") and not step:
            answer = prompt.options[0] if prompt.options else ""
            self._steps.append(Step(prompt, Role.MENU if answer else Role.PAUSE, answer))
            return answer
        asks = (
            prompt.options
            or marked_keys([prompt.line], plain_only=True)
            or prompt.says(r"[?？]|again")
        )
        return None if asks else ""

    def _carries_on(self) -> bool:
        """After no, a pause or a main menu may follow, but not a game."""
        for _ in range(3):
            if (prompt := self._read()) is None:
                break
            step = self._known(prompt, 0.7)
            if self._question_likeness(prompt) >= SAME or prompt.says(ASKS_TURNS):
                return True
            if step and step.role in (Role.NAME, Role.TURNS):
                return True
            if not prompt.looks_like_pause:
                break
            self._type("")
        return False
