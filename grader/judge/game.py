"""A game: one run of a program, while it is played and afterwards."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from grader.build.toolchain import Driver
from grader.run.recording import END_OF_INPUT, End, Ending, ErrorOutput, Event, Output, Typed
from grader.run.session import Session
from grader.screens.display import Display
from grader.screens.screen import Screen
from grader.world.world import WINDOWS_COMMANDS, Draw, Randomness, World, read_draw_log


@dataclass(frozen=True)
class Setup:
    """All that it takes, besides the typing, to play a game again."""

    world: World
    args: tuple[str, ...] = ()
    files: Mapping[str, str | bytes] = field(default_factory=dict)
    # The draws chosen during play, by the number of lines typed before.
    choices: Mapping[int, tuple[Draw, ...]] = field(default_factory=dict)
    stdin: bytes | None = None  # piped input; None for the terminal
    stderr_apart: bool = False
    collect: tuple[str, ...] = ()  # the files to read back when it has ended
    driver: Driver | Path | str | None = None  # these two say which `Program.variant` played
    memory: bool = False

    @property
    def driver_name(self) -> str:
        return (
            Path(self.driver).name
            if isinstance(self.driver, str)
            else getattr(self.driver, "name", "")
        )

    @property
    def file_bytes(self) -> dict[str, bytes]:
        return {n: d.encode() if isinstance(d, str) else d for n, d in self.files.items()}


@dataclass(frozen=True, eq=False)
class Game:
    setup: Setup
    screens: tuple[Screen, ...]
    typed: tuple[str, ...]  # with `END_OF_INPUT` for each Ctrl-D
    ending: Ending
    randomness: Randomness
    written: Mapping[str, bytes] = field(default_factory=dict)  # of `setup.collect`, what it left
    events: Sequence[Event] = field(default=(), repr=False)
    draw_log: bytes = field(default=b"", repr=False)

    @property
    def lines(self) -> tuple[str, ...]:
        """Every line of every screen."""
        return tuple(line for screen in self.screens for line in screen.lines)

    @property
    def stderr(self) -> str:
        """What went to standard error, where that was kept apart; without a crash's report."""
        data = b"".join(event.data for event in self.events if isinstance(event, ErrorOutput))
        return data.decode(errors="replace")

    @cached_property
    def commands(self) -> frozenset[str]:
        """Which it ran of `clear`, and of Windows's `cls`, `pause`, `color` and the like."""
        printed = b"".join(event.data for event in self.events if isinstance(event, Output))
        return frozenset(
            n for n in ("clear", *WINDOWS_COMMANDS) if b"\x1b_%b\x1b" % n.encode() in printed
        )

    @cached_property
    def drawn(self) -> tuple[Draw | None, ...]:
        """Each draw as (outcome, range), or None where the program did not name its range."""
        return read_draw_log(self.draw_log)

    @cached_property
    def coloured(self) -> tuple[Screen, ...]:
        """The screens again, with their `colours`."""
        display = Display(coloured=True)
        for event in self.events:
            display.show(event)
        return display.screens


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

    def type(self, text: str, rest_of_line: Callable[[], str] = str) -> None:
        """Type one line and press Enter. `rest_of_line` is for a person, who types key by key."""
        self.typed.append(self.session.type(text, rest_of_line))

    def end_input(self) -> None:
        """Press Ctrl-D. Typing `END_OF_INPUT` does the same."""
        self.type(END_OF_INPUT)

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
                replace(self._setup, choices=self._choices),
                self._display.screens,
                tuple(event.text for event in self.session.events if isinstance(event, Typed)),
                self.session.ending or Ending(End.STOPPED),
                self.session.randomness,
                self.session.written,
                self.session.events,
                self.session.draw_log,
            )
        return self._game

    def _catch_up(self) -> None:
        for event in self.session.events[self._shown :]:
            self._display.show(event)
        self._shown = len(self.session.events)
