"""A built program, as a referee meets it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property

from grader.build.toolchain import Executable
from grader.intake.submission import Submission
from grader.judge.game import Game, Play, Setup
from grader.run.recording import End
from grader.run.session import Session
from grader.sandbox.sandbox import Sandbox
from grader.spec.assignment import Assignment
from grader.text import decode
from grader.world.world import Draw, World

_DATA_SUFFIXES = (".txt", ".dat", ".csv", ".in")
_MOST_RUNAWAYS_IN_A_ROW, _MOST_RUNAWAYS = 6, 12
_LEAST_PATIENCE = 0.15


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
        self._executable, self._sandbox, self._submission = executable, sandbox, submission
        self._runaways = self._runaways_in_a_row = 0
        self._slowest = 0.0
        self._has_hung = False
        self._data = {n: d for n, d in submission.files.items() if n.endswith(_DATA_SUFFIXES)}

    @cached_property
    def sources(self) -> dict[str, str]:
        """The text of each of `files`."""
        return {name: decode(self._submission.files[name]) for name in self.files}

    def world(self, label: object, draws: Sequence[Draw] = ()) -> World:
        """A world of its own for each label, and the same one under the same `--seed`."""
        return World.derive(self.seed, label, draws)

    @contextmanager
    def start(
        self,
        world: World,
        *,
        args: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
        probe: bool = False,
    ) -> Iterator[Play]:
        """Play one game. A `probe` is an experiment, whose crash or hang is not the student's."""
        if self._runaways_in_a_row >= _MOST_RUNAWAYS_IN_A_ROW or self._runaways >= _MOST_RUNAWAYS:
            raise GaveUp
        given = {name: text.encode() for name, text in (files or {}).items()}
        session = Session(
            self._sandbox, self._executable, world, args, self.data_files | given, self._patience
        )
        play = Play(session, Setup(world, tuple(args), files or {}))
        try:
            yield play
            game = play.finish()
        finally:
            session.stop()
        self._note(game, probe)

    def play(self, world: World, typed: Sequence[str] = (), *, probe: bool = False) -> Game:
        """Play one game with fixed answers, typing each when the program waits for it."""
        with self.start(world, probe=probe) as play:
            for line in typed:
                if play.wait():
                    play.type(line)
            return play.finish()

    def count(self, game: Game) -> None:
        """Let a probe count after all, once it is known to have been a fair game."""
        self.games.append(game)

    @cached_property
    def data_files(self) -> dict[str, bytes]:
        """The submission's data files that the program names, for its working folder."""
        by_name = {name.rpartition("/")[2]: data for name, data in self._data.items()}
        return {n: d for n, d in by_name.items() if any(n in s for s in self.sources.values())}

    @property
    def _patience(self) -> float | None:
        """Only the first hang is given the full time, so that all of them cost seconds.

        Running out of room is no hang: cut short, the same mistake would look like a second one.
        """
        if not self._has_hung:
            return None
        return max(_LEAST_PATIENCE * self._executable.slowness, 4 * self._slowest)

    def _note(self, game: Game, probe: bool) -> None:
        self.played += 1
        if not probe:
            self.games.append(game)
        if not game.ending.cut_short or game.ending.how is End.CRASHED:
            self._runaways_in_a_row = 0
            self._slowest = max(self._slowest, game.ending.cpu_seconds)
        else:
            self._has_hung |= game.ending.how not in (End.MEMORY, End.DISK, End.FILE_SIZE)
            self._runaways += 1
            self._runaways_in_a_row += 1
