"""`grader batch`"""

from __future__ import annotations

from pathlib import Path

import click

from grader.cli import options
from grader.errors import ExitCode

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("batch")
@click.argument("download", metavar="CLASS", type=click.Path(path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the gradebook and the reports go.",
)
@options.assignment
@click.option("--due", metavar="TIME", help='As in "2026-10-27 17:00 America/New_York".')
@click.option(
    "--roster",
    type=_FILE,
    help="A CSV of the students. A Canvas or Moodle export is also filled in, as DIR/upload.csv.",
)
@click.option("--column", metavar="NAME", help="The assignment's column in a Canvas export.")
@click.option(
    "--overrides",
    type=_FILE,
    multiple=True,
    help="A CSV of scores, style marks, extensions or comments. DIR/overrides.csv is always read.",
)
@click.option("--times", type=_FILE, multiple=True, help="A CSV of hand-in times.")
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first"]),
    help="How to read a date such as 03/04/2026.",
)
@click.option(
    "--jobs", "-j", metavar="N", type=click.IntRange(min=1), help="[default: one for each core]"
)
@options.seed
@options.hints
@options.allow_uncontained
def command(
    download: Path,
    out: Path,
    assignment: str | None,
    due: str | None,
    roster: Path | None,
    column: str | None,
    overrides: tuple[Path, ...],
    times: tuple[Path, ...],
    dates: str | None,
    jobs: int | None,
    seed: int,
    hints: dict[str, str],
    allow_uncontained: bool,
) -> ExitCode:
    """Grade a whole class: gradebook, reports and overview.

    CLASS is a folder or zip with a folder, zip or file for each student, or the download from
    Canvas, Moodle, Blackboard or Gradescope. Run it again to resume, or after any change.
    """
    from grader.classroom.batch import Job, run_class
    from grader.classroom.summary import print_summary, progress_bar
    from grader.grading import Options
    from grader.spec.catalogue import find_assignment
    from grader.times import read_time

    day_first = None if dates is None else dates == "day-first"
    found = find_assignment(assignment)
    chosen = Options(seed=seed, hints=hints, allow_uncontained=allow_uncontained)
    job = Job(
        download=download,
        out=out,
        assignment=found,
        options=chosen,
        replay=options.replay_command(Path(), assignment and found.name, chosen),
        due=read_time(due, "--due", day_first=day_first) if due else None,
        roster=roster,
        column=column,
        overrides=overrides,
        times=times,
        day_first=day_first,
        jobs=jobs,
    )
    try:
        with progress_bar() as progress:
            results = run_class(job, progress)
    except KeyboardInterrupt:
        click.echo("Stopped. The same command goes on from here.", err=True)
        raise
    print_summary(results, out)
    return ExitCode.GRADER_FAILED if results.having("failed") else ExitCode.DONE
