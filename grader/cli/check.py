"""`grader check`"""

from __future__ import annotations

from pathlib import Path

import click

from grader.cli import options
from grader.errors import ExitCode


@click.command("check")
@options.path
@options.assignment
@options.part
@options.seed
def command(path: Path, assignment: str | None, part: str | None, seed: int) -> ExitCode:
    """Check your own program, and show the first thing to fix."""
    from grader.grading import Options, grade
    from grader.report.students import without_hidden
    from grader.report.terminal import print_first_fix
    from grader.spec.catalogue import find_assignment

    chosen = Options(part=part, seed=seed, allow_uncontained=True)
    report = without_hidden(grade(path, find_assignment(assignment), chosen))
    fine = print_first_fix(report, options.replay_command(path, assignment, chosen))
    return ExitCode.DONE if fine else ExitCode.FOUND_FAILURE
