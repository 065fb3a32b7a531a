"""`grader play`"""

from __future__ import annotations

import click

from grader.cli import options


@click.command("play")
@click.argument("part", required=False)
@options.assignment
@click.option("--seed", type=int, help="The same seed gives the same game.  [default: a new one]")
@click.option(
    "--transcript", metavar="NAME", help="Give it this transcript's arguments, files and driver."
)
def command(
    part: str | None, assignment: str | None, seed: int | None, transcript: str | None
) -> None:
    """Play the reference solution of PART (by default, the last) in your terminal."""
    from grader.interactive.play import play_reference
    from grader.spec.catalogue import find_assignment

    play_reference(find_assignment(assignment), part, seed, transcript)
