"""`grader import`"""

from __future__ import annotations

from pathlib import Path

import click


@click.command("import")
@click.argument("tests", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("assignment", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--part", metavar="ID", help="The part that gets them.  [default: the last]")
@click.option("--hidden", is_flag=True, help="Keep these checks from students.")
def command(tests: Path, assignment: Path, part: str | None, hidden: bool) -> None:
    """Add a folder of .in and .out files to ASSIGNMENT, which is made if need be."""
    from grader.authoring.importing import import_tests

    click.echo(import_tests(tests, assignment, part, hidden))
