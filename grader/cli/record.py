"""`grader record`"""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from grader.cli.new import Points


def _split(_: click.Context, __: click.Parameter, words: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(words))
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


@click.command("record")
@click.argument("assignment", default=".")
@click.option("--name", "-n", help="What this run shows; students see it as the check's title.")
@click.option(
    "--part", metavar="ID", help="The part that gets the transcript.  [default: the last]"
)
@click.option(
    "--solution", type=click.Path(path_type=Path), help="Run this, not the part's reference."
)
@click.option("--args", default="", metavar="'A B'", callback=_split, help="Program arguments.")
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="An input file for the program's folder. May be repeated.",
)
@click.option(
    "--draws",
    multiple=True,
    metavar="'K of N, …'",
    help="Choose the first random numbers: '41 of 100' is the 42nd of 100 outcomes.",
)
@click.option(
    "--outcomes",
    type=click.IntRange(1, 2**31 - 1),
    metavar="N",
    help="Every other random number is one of N (6 for dice); write down those that come up.",
)
@click.option("--points", type=Points(0, 1e6), metavar="N", help="What failing it costs.")
@click.option("--hint", default="", help="Advice for a student who fails it.")
@click.option("--hidden", is_flag=True, help="Keep this check from students.")
def command(
    assignment: str,
    name: str | None,
    part: str | None,
    solution: Path | None,
    args: tuple[str, ...],
    files: tuple[Path, ...],
    draws: tuple[str, ...],
    outcomes: int | None,
    points: float | None,
    hint: str,
    hidden: bool,
) -> None:
    """Run your solution while you type, and add the transcript to ASSIGNMENT.

    Answers may also be piped in, one a line. Ctrl-D ends the transcript early; Ctrl-C drops it.
    """
    from grader.authoring.record import Request, record
    from grader.spec.catalogue import find_assignment

    request = Request(name, part, solution, args, files, draws, outcomes, points, hint, hidden)
    record(find_assignment(assignment), request)
