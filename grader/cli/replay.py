"""`grader replay`"""

from __future__ import annotations

from pathlib import Path

import click

from grader.cli import options


@click.command("replay")
@options.path
@click.argument("check", metavar="CHECK-ID")
@click.option("--file", metavar="FILE", help="The program's main file, where PATH holds several.")
@options.assignment
@options.part
@options.seed
@options.hints
@click.option("--auto", is_flag=True, help="Type the grader's answers for you, and only watch.")
@click.option("--gdb", is_flag=True, help="Play it under gdb, uncontained (C and C++).")
def command(
    path: Path,
    check: str,
    file: str | None,
    assignment: str | None,
    part: str | None,
    seed: int,
    hints: dict[str, str],
    auto: bool,
    gdb: bool,
) -> None:
    """Play the very game behind a failed check, on your own program."""
    from grader.grading import Options
    from grader.interactive.replay import Request, replay
    from grader.spec.catalogue import find_assignment

    if auto and gdb:
        raise click.UsageError("under --gdb you type the answers yourself; leave out --auto")
    chosen = Options(part=part, seed=seed, hints=hints, allow_uncontained=True)
    replay(Request(path, check, file, gdb, auto), find_assignment(assignment), chosen)
