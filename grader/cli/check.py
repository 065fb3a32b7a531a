"""`grader check`"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.errors import ExitCode, SubmissionError

if TYPE_CHECKING:
    from grader.intake.submission import Submission
    from grader.watch import Version


@click.command("check")
@options.path
@options.assignment
@options.part
@options.seed
@click.option("--watch", "-w", is_flag=True, help="Check again on each save, until Ctrl-C.")
def command(
    path: Path, assignment: str | None, part: str | None, seed: int, watch: bool
) -> ExitCode:
    """Check your own program, and show the first thing to fix.

    PATH is a source file, a folder or a zip. The exit status is 1 if there is something to fix.
    """
    from grader.grading import Options, grade_submission
    from grader.intake.submission import read_submission
    from grader.spec.catalogue import find_assignment

    found = find_assignment(assignment)
    chosen = Options(part=part, seed=seed, allow_uncontained=True)
    replay = options.replay_command(path, assignment, chosen)

    def check(submission: Submission) -> bool:
        report = grade_submission(submission, found, chosen, options.load_terminal_report)
        from grader.report.students import without_hidden
        from grader.report.terminal import print_first_fix

        return print_first_fix(without_hidden(report), replay)

    if watch:
        from grader.sandbox.keeping import sandboxes_kept
        from grader.watch import versions

        with sandboxes_kept():
            _check_each(versions(path, found.spec.limits), check)
    fine = check(read_submission(path, found.spec.limits))
    return ExitCode.DONE if fine else ExitCode.FOUND_FAILURE


def _check_each(versions: Iterable[Version], check: Callable[[Submission], bool]) -> None:
    from grader.text import inert

    for version in versions:
        click.clear()
        click.echo(f"Checking at {time.strftime('%H:%M:%S')}")
        try:
            if isinstance(version, SubmissionError):
                raise version
            check(version)
        except SubmissionError as error:
            click.echo(inert(str(error), 2000))
        click.echo("\nWaiting for the next save. Ctrl-C stops.")
