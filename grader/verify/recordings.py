"""What each reference printed when it was last accepted.

A referee and a reference can drift together without either noticing. A recording holds its own
seeds and typing, so it depends on no referee, and it changes only when someone accepts the change.
"""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from grader.classifying import whole_referee
from grader.errors import SpecError
from grader.judge.game import Setup
from grader.judge.program import Program
from grader.reference import read_reference
from grader.run.recording import End
from grader.spec.assignment import Assignment
from grader.spec.document import Document
from grader.spec.model import Part
from grader.verify.fixtures import RECORDINGS, fixtures_folder
from grader.verify.games import Script, fixed_world, improvise, play_again, script_of
from grader.verify.outcome import Outcome
from grader.verify.references import judge_as, program_of
from grader.verify.storing import write_yaml

_FORMAT = 2  # format 1 has no piped input, streams, written or binary files, or drivers
_KEPT, _TRIED = 3, 16  # games
_SHORT = 120  # lines
_HEADING = "# Written by `grader verify --accept`: what the reference prints under fixed seeds.\n"


class _Game(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    seed: int
    args: tuple[str, ...] = ()
    files: dict[str, str] = {}
    binary_files: dict[str, bytes] = {}
    stdin: bytes | None = None
    stderr_apart: bool = False
    collect: tuple[str, ...] = ()
    driver: str | None = None
    typed: tuple[str, ...] = ()
    output: str


class _Recording(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    games: tuple[_Game, ...]


def recordings_folder(assignment: Assignment) -> Path:
    return fixtures_folder(assignment) / RECORDINGS


def check_recording(assignment: Assignment, part: Part, accept: bool) -> Outcome:
    name, file = f"recording {part.id}", recordings_folder(assignment) / f"{part.id}.yaml"
    stored = _read(file, forgiving=accept)
    if stored is None and not accept:
        return Outcome(name, "failed", f"there is none in {file}; `--accept` stores one")
    with program_of(read_reference(assignment, part), assignment, part, seed=0) as program:
        if program is None:
            return Outcome(name, "failed", "the reference does not build")
        diff = next(filter(None, (_difference(program, game) for game in stored or ())), ())
        if stored is not None and not diff:
            return Outcome(name, "passed")
        if not accept:
            message = "the reference prints something else now; if that is meant, use `--accept`"
            return Outcome(name, "failed", message, diff=diff)
        judgement = judge_as(program, whole_referee(assignment), part)
        if any(verdict.status == "failed" for verdict in judgement.verdicts.values()):
            return Outcome(name, "failed", "not accepted while the reference fails a check")
        games = _record(program)
        calls_only = not any(isinstance(g.setup.driver, str | None) for g in program.games)
    if not games and not calls_only:
        return Outcome(name, "failed", "the reference finishes no game under the fixed seeds")
    write_yaml(file, _HEADING, _Recording(_FORMAT, games))
    return Outcome(name, "accepted", f"wrote {file}", diff=diff)


def compare_outputs(old: Sequence[str], new: Sequence[str], names: tuple[str, str]) -> list[str]:
    return list(difflib.unified_diff(old, new, *names, lineterm=""))


def _difference(program: Program, game: _Game) -> tuple[str, ...]:
    setup = Setup(
        fixed_world(game.seed),
        game.args,
        {**game.files, **game.binary_files},
        stdin=game.stdin,
        stderr_apart=game.stderr_apart,
        collect=game.collect,
        driver=game.driver,
    )
    stored = tuple(line.rstrip() for line in game.output.removesuffix("\n").split("\n"))
    output = play_again(program, Script(setup, game.typed, stored))
    return tuple(compare_outputs(stored, output, (f"recorded, seed {game.seed}", "now")))


def _record(program: Program) -> tuple[_Game, ...]:
    """A few games that differ; whole and short ones first."""
    played = [
        (seed, game, script_of(game).output) for seed, game in improvise(program, range(_TRIED))
    ]
    played.sort(key=lambda each: (each[1].ending.how is not End.EXITED, max(len(each[2]), _SHORT)))
    games: dict[tuple[str, ...], _Game] = {}
    for seed, game, output in played:
        setup = game.setup
        stored = _Game(
            seed=seed,
            args=setup.args,
            files={name: data for name, data in setup.files.items() if isinstance(data, str)},
            binary_files={n: data for n, data in setup.files.items() if isinstance(data, bytes)},
            stdin=setup.stdin,
            stderr_apart=setup.stderr_apart,
            collect=setup.collect,
            driver=setup.driver if isinstance(setup.driver, str) else None,
            typed=game.typed,
            output="\n".join(output) + "\n",
        )
        games.setdefault(output, stored)
    return tuple(games.values())[:_KEPT]


def _read(file: Path, forgiving: bool) -> tuple[_Game, ...] | None:
    if not file.exists():
        return None
    try:
        return Document.read(file).convert(_Recording).games
    except SpecError as error:
        if forgiving:
            return None
        raise SpecError(f"{error}\n`grader verify --accept` writes the recording anew") from error
