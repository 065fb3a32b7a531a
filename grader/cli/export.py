"""`grader export`"""

from __future__ import annotations

import click

from grader.cli import options


@click.command("export")
@click.argument("platform", type=click.Choice(["gradescope"]))
@options.assignment
@click.option(
    "--out", default="autograder.zip", show_default=True, metavar="FILE", help="The zip to write."
)
@click.option("--zone", metavar="NAME", help="The course's time zone, as in America/New_York.")
@options.seed
@options.hints
@options.allow_uncontained
def command(
    platform: str,
    assignment: str | None,
    out: str,
    zone: str | None,
    seed: int,
    hints: dict[str, str],
    allow_uncontained: bool,
) -> None:
    """Write an autograder to upload to a hosted platform."""
    from grader.classroom.gradescope.export import autograder_zip
    from grader.classroom.gradescope.settings import Settings
    from grader.spec.catalogue import find_assignment

    chosen = find_assignment(assignment)
    settings = Settings(seed=seed, hints=hints, zone=zone, allow_uncontained=allow_uncontained)
    options.write_output(out, autograder_zip(chosen, settings))
    click.echo(
        f"Wrote {out}. Upload it under Configure Autograder, "
        f"and set the autograder's points to {chosen.max_score:g}.",
        err=True,
    )
