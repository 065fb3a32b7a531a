"""`grader record`"""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Any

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
@click.option(
    "--stdin",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path),
    help="Pipe this file in, in place of typing; - is standard input.",
)
@click.option("--stderr", is_flag=True, help="Check standard error apart from the output.")
@click.option(
    "--writes", multiple=True, metavar="NAME", help="A file that it must leave. May be repeated."
)
@click.option(
    "--driver",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your main, to run in place of the solution's.",
)
@click.option("--memory", is_flag=True, help="Check for leaks and invalid accesses.")
@click.option("--raises", is_flag=True, help="The run must end in the exception that it ends in.")
@click.option("--waiting", is_flag=True, help="When the answers end, it must ask for another.")
@click.option("--eof", is_flag=True, help="When the answers end, it must end on Ctrl-D.")
@click.option("--colours", "--colors", is_flag=True, help="Check the colours too.")
def command(assignment: str, **options: Any) -> None:
    """Run your solution while you type, and add the transcript to ASSIGNMENT.

    Answers may also be piped in, one a line. Ctrl-D ends the input; Ctrl-C drops the run.
    """
    from grader.authoring.record import Request, record
    from grader.spec.catalogue import find_assignment

    if options["waiting"] and options["eof"]:
        raise click.UsageError("--waiting and --eof are two different endings; give one")
    record(find_assignment(assignment), Request(**options))
