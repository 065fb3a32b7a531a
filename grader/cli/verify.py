"""`grader verify`"""

from __future__ import annotations

import click

from grader.cli import options
from grader.errors import ExitCode, UsageError


@click.command("verify")
@click.argument("assignment", required=False)
@click.option("--accept", is_flag=True, help="Store what the references print now as right.")
@click.option("--pin", is_flag=True, help="Store each fixture's score and statuses as right.")
@click.option("--mutate", is_flag=True, help="List changes to a reference that no check notices.")
@click.option("--only", metavar="TEXT", default="", help="Only what has this in its name.")
@click.option("--jobs", type=click.IntRange(min=1), help="Processes to use.  [default: all cores]")
@options.seed
@options.allow_uncontained
def command(
    assignment: str | None,
    accept: bool,
    pin: bool,
    mutate: bool,
    only: str,
    jobs: int | None,
    seed: int,
    allow_uncontained: bool,
) -> ExitCode:
    """Test an assignment against its references and fixtures.

    With no ASSIGNMENT: the current folder if it is one, otherwise every bundled assignment.
    """
    from grader.verify.run import Request, chosen_assignments, verify

    if accept + pin + mutate > 1:
        raise UsageError("--accept, --pin and --mutate are separate jobs; give one of them")
    if pin and seed:
        raise UsageError("pins are for the default seed; leave out --seed")
    request = Request(accept, mutate, only, jobs, seed, allow_uncontained, pin)
    fine = verify(chosen_assignments(assignment), request)
    return ExitCode.DONE if fine else ExitCode.FOUND_FAILURE
