"""`grader grade`"""

from __future__ import annotations

from pathlib import Path

import click

from grader.cli import options


@click.command("grade")
@options.path
@options.assignment
@options.part
@click.option("--days-late", type=click.IntRange(min=0), help="Days for the late penalty.")
@options.seed
@options.hints
@click.option("--json", "json_file", metavar="FILE|-", help="Write the report as JSON.")
@options.allow_uncontained
def command(
    path: Path,
    assignment: str | None,
    part: str | None,
    days_late: int | None,
    seed: int,
    hints: dict[str, str],
    json_file: str | None,
    allow_uncontained: bool,
) -> None:
    """Score one submission: a folder, a source file or a zip."""
    from grader.grading import Options, grade
    from grader.report.data import to_json
    from grader.spec.catalogue import find_assignment

    chosen = Options(part, days_late or 0, seed, hints, allow_uncontained)
    report = grade(path, find_assignment(assignment), chosen)
    if json_file:
        options.write_output(json_file, to_json(report))
    if json_file != "-":
        from grader.report.terminal import print_report

        print_report(report, options.replay_command(path, assignment, chosen))
