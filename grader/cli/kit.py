"""`grader kit`"""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from grader.cli import options


@click.command("kit")
@click.argument("assignment")
@click.option(
    "--out",
    "-o",
    metavar="FILE|DIR",
    type=click.Path(path_type=Path),
    default=".",
    help="Where to write it.  [default: NAME.pyz in this folder]",
)
def command(assignment: str, out: Path) -> None:
    """Make the one file with which students check their work.

    It holds no reference solution, fixture or hidden check.
    """
    from grader.bundle import plain_name
    from grader.kit.making import make_kit
    from grader.spec.catalogue import find_assignment

    found = find_assignment(assignment)
    file = out / f"{plain_name(found)}.pyz" if out.is_dir() else out
    options.write_output(str(file.absolute()), make_kit(found))
    click.echo(f"Wrote {file}. Students run it like this:")
    click.echo(f"  python3 {shlex.quote(file.name)} check THEIR-FILE-OR-FOLDER")
