"""`grader grade`"""

from __future__ import annotations

from pathlib import Path

import click

from grader.cli import options
from grader.errors import UsageError


@click.command("grade")
@options.path
@options.assignment
@options.part
@click.option("--days-late", type=click.IntRange(min=0), help="Days for the late penalty.")
@click.option("--due", metavar="TIME", help='As in "2026-10-27 17:00 America/New_York".')
@click.option("--handed-in", metavar="TIME", help="With --due, in place of --days-late.")
@options.seed
@options.hints
@click.option("--json", "json_file", metavar="FILE|-", help="Write the report as JSON.")
@click.option("--html", "html_file", metavar="FILE|-", help="Write the report as a web page.")
@click.option("--junit", "junit_file", metavar="FILE|-", help="Write the report as JUnit XML.")
@options.allow_uncontained
def command(
    path: Path,
    assignment: str | None,
    part: str | None,
    days_late: int | None,
    due: str | None,
    handed_in: str | None,
    seed: int,
    hints: dict[str, str],
    json_file: str | None,
    html_file: str | None,
    junit_file: str | None,
    allow_uncontained: bool,
) -> None:
    """Score one submission: a folder, a source file or a zip."""
    from grader.grading import Options, grade_submission
    from grader.intake.submission import read_submission
    from grader.spec.catalogue import find_assignment

    targets = [file for file in (json_file, html_file, junit_file) if file]
    if len(set(targets)) < len(targets):
        raise UsageError("--json, --html and --junit each need a place of their own")
    chosen = Options(part, _days(days_late, due, handed_in), seed, hints, allow_uncontained)
    found = find_assignment(assignment)
    submission = read_submission(path, found.spec.limits)
    if "-" in targets:
        report = grade_submission(submission, found, chosen)
    else:
        report = grade_submission(submission, found, chosen, options.load_terminal_report)
    replay = options.replay_command(path, assignment, chosen)
    if json_file:
        from grader.report.data import to_json

        options.write_output(json_file, to_json(report))
    if html_file:
        from grader.report.html import to_html

        options.write_output(html_file, to_html(report, submission.files, replay))
    if junit_file:
        from grader.report.junit import to_junit

        options.write_output(junit_file, to_junit(report))
    if "-" not in targets:
        from grader.report.terminal import print_report

        print_report(report, replay)


def _days(days_late: int | None, due: str | None, handed_in: str | None) -> int:
    if due is None and handed_in is None:
        return days_late or 0
    if days_late is not None:
        raise UsageError("give either --days-late, or --due with --handed-in")
    if due is None or handed_in is None:
        raise UsageError("--due and --handed-in go together; a file's own date is no evidence")
    from grader.score.deadline import days_after
    from grader.times import date_order, read_time

    order = date_order((due, handed_in))
    return days_after(
        read_time(due, "--due", day_first=order),
        read_time(handed_in, "--handed-in", day_first=order),
    )
