"""Options that several commands share."""

from __future__ import annotations

import shlex
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import own_command
from grader.errors import UsageError

if TYPE_CHECKING:
    from grader.grading import Options
    from grader.report.terminal import Replay
    from grader.result import Check, ProgramResult


def _parse_hints(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if bad := [hint for hint in given if "=" not in hint]:
        raise click.BadParameter(f"write NAME=VALUE, not {bad[0]!r}")
    return {name.strip().lower(): value for name, _, value in (h.partition("=") for h in given)}


path = click.argument("path", type=click.Path(path_type=Path))
assignment = click.option(
    "--assignment", "-a", metavar="NAME|DIR", help="A bundled assignment, or the folder of one."
)
part = click.option("--part", metavar="ID", help="Judge the nearest program as this part.")
seed = click.option("--seed", type=int, default=0, help="Chooses the games.  [default: 0]")
hints = click.option(
    "--hint",
    "hints",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_parse_hints,
    help="Tell the referee a key or a notation that it could not work out.",
)
allow_uncontained = click.option(
    "--allow-uncontained",
    is_flag=True,
    help="Run student code even where files or the network cannot be closed off.",
)


def replay_command(path: Path, assignment: str | None, options: Options) -> Replay:
    """How to word the `grader replay` call for a check in this grading."""

    from grader.intake.names import SOURCES

    def command(program: ProgramResult, check: Check) -> str:
        main = path / program.files[0]
        alone = len(program.files) == 1 and main.is_file()
        # The build may need a Makefile or another file that lies beside it.
        alone = alone and all(file.name.lower().endswith(SOURCES) for file in path.iterdir())
        target = str(main if alone else path)
        words = [
            *own_command(),
            "replay",
            f"./{target}" if target.startswith("-") else target,
            check.id,
        ]
        words += [] if alone or not path.is_dir() else ["--file", program.files[0]]
        given = {"--assignment": assignment, "--part": options.part, "--seed": options.seed}
        words += [word for flag, value in given.items() if value for word in (flag, str(value))]
        words += [word for hint in options.hints.items() for word in ("--hint", "=".join(hint))]
        return shlex.join(words)

    return command


def load_terminal_report() -> None:
    """For `meanwhile`: rich is slow to import."""
    import_module("grader.report.terminal")


def write_output(target: str, data: bytes) -> None:
    """Write to a file, or with `-` to standard output."""
    try:
        with click.open_file(target, "wb") as file:
            file.write(data)
    except OSError as error:
        raise UsageError(f"cannot write {target}: {error.strerror}") from error
