"""Judging by an instructor's pytest file, with a check for each test.

One run serves all the tests. Where it is cut short, the test then running fails and a new run
takes the rest.
"""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator, Sequence

from grader.build.toolchain import BuildFailure, Driver
from grader.functions import RESULTS, driver_source
from grader.judge.calls_reports import Report, cut_short, module_of, place_of, read_reports
from grader.judge.drivers import judge_failure
from grader.judge.finding import Finding, failed, not_tested, passed
from grader.judge.game import Game
from grader.judge.program import Program
from grader.run.recording import End
from grader.spec.calls import Test
from grader.spec.transcript import Transcript

_MOST_DETAILS = 3  # lines of what pytest says about an assertion
_LATER_SHARE = 0.25  # of the limit on CPU, for each test after one has hung


def judge_tests(program: Program, checks: Sequence[Transcript]) -> Iterator[Finding]:
    """The checks are those of one entry."""
    due = {check.test.id: (check.rule, check.test) for check in checks if check.test}
    file = next(iter(due.values()))[1]
    module = module_of(program, program.files[0])
    limit, seconds = program.assignment.spec.limits.cpu_seconds, 0.0
    while due:
        token = os.urandom(12).hex()
        given = (module, file.file, file.source, _imports(file), [*due], token, seconds)
        driven = program.variant(Driver(file.file, driver_source("tests", *given), ("pytest",)))
        if isinstance(driven, BuildFailure):
            yield from (judge_failure(rule, driven) for rule, _ in due.values())
            return
        world, files = program.world(checks[0].name, checks[0].draws), checks[0].files
        with driven.start(world, files=files, collect=[RESULTS], probe=True) as play:
            game = play.finish()
        reports = read_reports(game, token)
        starts = [report for report in reports if report.status == "started"]
        # Where the earlier tests took the time, the one that was stopped gets a run of its own.
        unfair = game.ending.how is End.CPU and len({s.test for s in starts}) > 1
        again = starts[-1].test if unfair and starts[-1].cpu > limit else None
        if not again:
            program.count(game)
        begun = {start.test for start in starts} - {again}
        for name in [name for name in due if name in begun or not starts]:
            yield _verdict(program, *due.pop(name), reports, game)
        seconds = limit * _LATER_SHARE if game.ending.cut_short and not again else seconds


def _verdict(program: Program, rule: str, test: Test, reports: list[Report], game: Game) -> Finding:
    own = [report for report in reports if report.test in (test.id, "")]
    if failure := next((report for report in own if report.status == "failed"), None):
        return _failure(program, rule, test, failure, game)
    statuses = [report.status for report in own]
    cases = next((report.tests.count(test.id) for report in own if report.tests), 0)
    if cases and statuses.count("skipped") == cases:
        return not_tested(rule, "The test is marked to be skipped.")
    if cases and statuses.count("passed") + statuses.count("skipped") == cases:
        return passed(rule)
    return failed(rule, f"The test did not finish. {cut_short(program, game)}", game, actual=())


def _failure(program: Program, rule: str, test: Test, report: Report, game: Game) -> Finding:
    file, line = place_of(program, report)
    numbers = [number for path, number in report.places if path.endswith(f".tests/{test.file}")]
    lines = test.source.split("\n")
    quoted = [
        f"`{lines[n - 1].strip()}` ({test.file}, line {n})" for n in numbers if 0 < n <= len(lines)
    ]
    subject = f"{f'With {report.case}, ' * bool(report.case)}{quoted[-1] if quoted else 'it'}"
    if report.raised[0] == "TookTooLong":
        message = f"{subject} did not finish: the program kept computing until it was stopped."
    elif report.raised[0] in ("AssertionError", "Failed") and not file:
        details = (line.strip(" +") for line in report.message.split("\n")[:_MOST_DETAILS])
        message = f"{subject} failed: {' '.join(details)}"
    elif not report.test:
        message = f"The tests could not start: loading them {report.exception_in(file, line)}"
    else:
        message = f"{subject} {report.exception_in(file, line)}"
    return failed(rule, message[0].upper() + message[1:], game, actual=(), file=file, line=line)


def _imports(test: Test) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(test.source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return sorted({name.partition(".")[0] for name in names})
