"""`grader batch`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from grader.cli import options
from grader.errors import ExitCode, UsageError

_FILE = click.Path(exists=True, dir_okay=False)
_PATH = click.Path(exists=True)
_FORGETTABLE = "due roster groups column overrides times starter earlier dates seed hints"


@click.command("batch")
@click.argument("download", metavar="[CLASS]", required=False)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the gradebook and the reports go. It remembers the class and the options.",
)
@options.assignment
@click.option("--due", metavar="TIME", help='As in "2026-10-27 17:00 America/New_York".')
@click.option(
    "--roster",
    type=_FILE,
    help="A CSV or .xlsx of the students. A platform's gradebook is filled in, as DIR/upload.csv.",
)
@click.option("--column", metavar="NAME", help="The assignment's column in that gradebook.")
@click.option("--overwrite", is_flag=True, help="Also replace marks that the gradebook holds.")
@click.option("--groups", type=_FILE, help="A sheet of students and their teams.")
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
@click.option("--starter", type=_PATH, multiple=True, help="Code that is no sign of copying.")
@click.option("--earlier", type=_PATH, multiple=True, help="An earlier class, to compare with.")
@click.option(
    "--forget",
    metavar="OPTION",
    type=click.Choice(_FORGETTABLE.split()),
    multiple=True,
    help="Drop a remembered option, as in --forget due.",
)
@click.option(
    "--jobs", "-j", metavar="N", type=click.IntRange(min=1), help="[default: one for each core]"
)
@options.seed
@options.hints
@options.allow_uncontained
def command(
    out: Path | None,
    overwrite: bool,
    forget: tuple[str, ...],
    jobs: int | None,
    allow_uncontained: bool,
    **chosen: Any,
) -> ExitCode:
    """Grade a whole class: gradebook, reports, feedback, and a search for copies.

    CLASS is a folder or zip with a folder, zip or file for each student, or the download from
    Canvas, Moodle, Brightspace, Blackboard or Gradescope. After any change, or to resume, run
    `grader batch --out DIR` again.
    """
    from grader.classroom.batch import Job, run_class
    from grader.classroom.choices import FILE, recall
    from grader.classroom.summary import print_summary, progress_bar
    from grader.grading import Options
    from grader.spec.catalogue import find_assignment

    source = click.get_current_context().get_parameter_source
    given = {name: v for name, v in chosen.items() if source(name) != ParameterSource.DEFAULT}
    if not given.get("download"):
        given.pop("download", None)
    if out is None:  # `grader batch results`
        out = Path(given.pop("download", "."))
        if not (out / FILE).is_file():
            raise UsageError("give --out, the folder for the results")
    choices, notes = recall(out, given, forget)
    if not choices.download:
        raise UsageError(f"give the class; {out} remembers none")
    settings = Options(seed=choices.seed, hints=choices.hints, allow_uncontained=allow_uncontained)
    job = Job(out, choices, find_assignment(choices.assignment), settings, overwrite, jobs, notes)
    try:
        with progress_bar() as progress:
            results = run_class(job, progress)
    except KeyboardInterrupt:
        click.echo("Stopped. The same command goes on from here.", err=True)
        raise
    print_summary(results, out)
    return ExitCode.GRADER_FAILED if results.having("failed") else ExitCode.DONE
