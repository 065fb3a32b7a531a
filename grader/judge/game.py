"""A game: one run of a program, while it is played and afterwards."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.run.recording import End, Ending, Typed
from grader.run.session import Session
from grader.screens.display import Display
from grader.screens.screen import Screen
from grader.world.world import Draw, Randomness, World


@dataclass(frozen=True)
class Setup:
    """All that it takes, besides the typing, to play a game again."""

    world: World
    args: tuple[str, ...] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    # The draws chosen during play, by the number of lines typed before.
    choices: Mapping[int, tuple[Draw, ...]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Game:
    setup: Setup
    screens: tuple[Screen, ...]
    typed: tuple[str, ...]
    ending: Ending
    randomness: Randomness

    @property
    def lines(self) -> tuple[str, ...]:
        """Every line of every screen."""
        return tuple(line for screen in self.screens for line in screen.lines)


class Play:
    """A game in progress: `while play.wait(): play.type(answer(play.fresh))`."""

    def __init__(self, session: Session, setup: Setup) -> None:
        self.session, self._setup = session, setup
        self._display = Display()
        self._shown = 0
        self._choices: dict[int, tuple[Draw, ...]] = {}
        self._game: Game | None = None
        self.typed: list[str] = []

    def wait(self) -> bool:
        """Run until the program wants input (True) or has ended (False)."""
        waiting = self.session.wait()
        self._catch_up()
        return waiting

    def type(self, text: str) -> None:
        """Type one line and press Enter."""
        self.session.type(text)
        self.typed.append(text)

    def choose(self, draws: Sequence[Draw]) -> None:
        """Make these the next random numbers that the program draws."""
        self.session.choose(draws)
        self._choices[len(self.typed)] = tuple(draws)

    @property
    def fresh(self) -> tuple[str, ...]:
        """The lines printed since the last input. The cursor is on the last, which may be empty."""
        self.wait()
        return self._display.fresh

    @property
    def screens(self) -> tuple[Screen, ...]:
        self.wait()
        return self._display.screens

    @property
    def randomness(self) -> Randomness:
        self.wait()
        return self.session.randomness

    def finish(self) -> Game:
        """Let the program answer the last input, stop it if it wants more, and return the game."""
        if self._game is None:
            self.session.wait()
            self.session.stop()
            self._catch_up()
            self._game = Game(
                Setup(self._setup.world, self._setup.args, self._setup.files, self._choices),
                self._display.screens,
                tuple(event.text for event in self.session.events if isinstance(event, Typed)),
                self.session.ending or Ending(End.STOPPED),
                self.session.randomness,
            )
        return self._game

    def _catch_up(self) -> None:
        for event in self.session.events[self._shown :]:
            self._display.show(event)
        self._shown = len(self.session.events)
