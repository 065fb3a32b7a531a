"""A built program, as a referee meets it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.build.toolchain import BuildFailure, Driver, Executable
from grader.errors import UsageError
from grader.intake.submission import Submission
from grader.judge.game import Game, Play, Setup
from grader.run.locales import locale_files, named_in
from grader.run.recording import End
from grader.run.session import Session
from grader.sandbox.sandbox import Sandbox
from grader.spec.assignment import Assignment
from grader.text import decode
from grader.world.world import Draw, World

_DATA_SUFFIXES = (".txt", ".dat", ".csv", ".in", ".json")
_MOST_RUNAWAYS_IN_A_ROW, _MOST_RUNAWAYS = 6, 12
_LEAST_PATIENCE = 0.15

_Kind = tuple[Driver | Path | str | None, bool]  # a variant's driver and `memory`


class GaveUp(Exception):
    """The program has run away so often that no more games are played."""


class Program:
    def __init__(
        self,
        executable: Executable,
        sandbox: Sandbox,
        submission: Submission,
        assignment: Assignment,
        seed: int,
        hints: Mapping[str, str],
    ) -> None:
        self.assignment = assignment
        self.language = executable.language
        self.files = executable.files
        self.seed = seed
        self.hints = hints
        self.games: list[Game] = []  # those that count: a crash or a hang in one is charged
        self.played = 0
        self.lacking_locales: list[str] = []  # it names them, and this machine has only a stand-in
        self.executable = executable
        self._sandbox, self._submission = sandbox, submission
        self._plain = self  # for a variant, the program that it is one of
        self._kind: _Kind = (None, False)
        self._variants: dict[_Kind, Program | BuildFailure] = {self._kind: self}
        self._runaways = self._runaways_in_a_row = 0
        self._slowest = 0.0
        self._has_hung = False
        self._data = {n: d for n, d in submission.files.items() if n.endswith(_DATA_SUFFIXES)}

    @cached_property
    def sources(self) -> dict[str, str]:
        """The text of each of `files`."""
        return {name: decode(self._submission.files[name]) for name in self.files}

    @property
    def settings(self) -> Any:
        """The assignment's `settings`, as its referee's `Settings`."""
        return self.assignment.settings

    def world(self, label: object, draws: Sequence[Draw] = ()) -> World:
        """A world of its own for each label, and the same one under the same `--seed`."""
        return World.derive(self.seed, label, draws)

    def start(
        self,
        world: World,
        *,
        args: Sequence[str] = (),
        files: Mapping[str, str | bytes] | None = None,
        stdin: bytes | None = None,
        stderr_apart: bool = False,
        collect: Sequence[str] = (),
        probe: bool = False,
    ) -> AbstractContextManager[Play]:
        """Play one game. A `probe` is an experiment, whose crash or hang is not the student's.

        `stdin` is piped in, in place of the keyboard. The files to `collect` become `Game.written`.
        """
        how = (stdin, stderr_apart, tuple(collect), *self._kind)
        return self.restart(Setup(world, tuple(args), files or {}, {}, *how), probe=probe)

    @contextmanager
    def restart(self, setup: Setup, *, probe: bool = False) -> Iterator[Play]:
        """Start a game as another was started. The typing and `setup.choices` are the caller's."""
        program = self.variant(setup.driver, setup.memory)
        if isinstance(program, BuildFailure):
            raise UsageError(f"{self.files[0]} does not build for this game. {program.message}")
        if (
            program._runaways_in_a_row >= _MOST_RUNAWAYS_IN_A_ROW
            or program._runaways >= _MOST_RUNAWAYS
        ):
            raise GaveUp
        session = Session(
            self._sandbox,
            program.with_locales,
            setup.world,
            setup.args,
            program.files_for(setup),
            program._patience,
            setup.stdin,
            setup.stderr_apart,
            setup.collect,
        )
        play = Play(session, setup)
        try:
            yield play
            game = play.finish()
        finally:
            session.stop()
        program._note(game, probe)

    def repeat(self, setup: Setup, typed: Sequence[str] = (), *, probe: bool = False) -> Game:
        """Play a whole game again: `other.repeat(game.setup, game.typed)`."""
        with self.restart(setup, probe=probe) as play:
            for number, line in enumerate(typed):
                if play.wait():
                    if number in setup.choices:
                        play.choose(setup.choices[number])
                    play.type(line)
            return play.finish()

    def variant(
        self, driver: Driver | Path | str | None = None, memory: bool = False
    ) -> Program | BuildFailure:
        """The same code under an instructor's `main`, or watched for mistakes with memory.

        Each is built once. Its games count as this program's.
        """
        if (driver, memory) not in self._variants:
            plain = self._plain
            build = plain.executable.rebuild(driver, memory)
            if isinstance(build, BuildFailure):
                self._variants[driver, memory] = build
            else:
                other = Program(
                    build, self._sandbox, self._submission, self.assignment, self.seed, self.hints
                )
                other._kind, other._plain, other._variants = (driver, memory), plain, self._variants
                other.games = self.games
                self._variants[driver, memory] = other
        return self._variants[driver, memory]

    def play(self, world: World, typed: Sequence[str] = (), *, probe: bool = False) -> Game:
        """Play one game with fixed answers, typing each when the program waits for it."""
        driver, memory = self._kind
        return self.repeat(Setup(world, driver=driver, memory=memory), typed, probe=probe)

    def count(self, game: Game) -> None:
        """Let a probe count after all, once it is known to have been a fair game."""
        self.games.append(game)

    def files_for(self, setup: Setup) -> dict[str, bytes]:
        """What a game's working folder holds at the start."""
        # An output file that was handed in must not pass for one that was written.
        own = {name: data for name, data in self.data_files.items() if name not in setup.collect}
        return {**own, **self.executable.data, **setup.file_bytes}

    @cached_property
    def data_files(self) -> dict[str, bytes]:
        """The submission's data files that the program names, for its working folder."""
        by_name = {name.rpartition("/")[2]: data for name, data in self._data.items()}
        return {n: d for n, d in by_name.items() if any(n in s for s in self.sources.values())}

    @cached_property
    def with_locales(self) -> Executable:
        """The executable, with a way to the locales that its source names."""
        if self.language == "java" or not (names := named_in(self.sources.values())):
            return self.executable
        files, self._plain.lacking_locales = locale_files(names)
        env = {**self.executable.env, "LOCPATH": str(self._sandbox.folder(files))}
        return replace(self.executable, env=env)

    @property
    def _patience(self) -> float | None:
        """Only the first hang is given the full time, so that all of them cost seconds.

        Running out of room is no hang: cut short, the same mistake would look like a second one.
        """
        if not self._has_hung:
            return None
        return max(_LEAST_PATIENCE * self.executable.slowness, 4 * self._slowest)

    def _note(self, game: Game, probe: bool) -> None:
        self._plain.played += 1
        if not probe:
            self.games.append(game)
        if not game.ending.cut_short or game.ending.how is End.CRASHED:
            self._runaways_in_a_row = 0
            self._slowest = max(self._slowest, game.ending.cpu_seconds)
        else:
            self._has_hung |= game.ending.how not in (End.MEMORY, End.DISK, End.FILE_SIZE)
            self._runaways += 1
            self._runaways_in_a_row += 1
