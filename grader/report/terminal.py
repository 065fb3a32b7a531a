"""The report for a terminal. All text goes in as `Text`, so none of it is ever read as markup."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Iterator
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from grader.report.difference import first_difference, spaces_matter, with_visible_spaces
from grader.report.plain import given
from grader.report.students import first_to_fix
from grader.result import Check, Evidence, ProgramResult, Report
from grader.text import common_start, count, inert, round_difference

# The command that replays a check's game.
Replay = Callable[[ProgramResult, Check], str]

_SIGNS = {"failed": ("✗", "red"), "review": ("?", "yellow"), "blocked": ("–", "yellow")}
_WIDEST = 100
_MOST_ROWS, _MOST_REVIEW_ROWS, _MOST_INPUT_ROWS = 14, 40, 10


def make_console(stderr: bool = False) -> Console:
    """Plain when piped or under NO_COLOR."""
    plain = bool(os.environ.get("NO_COLOR"))
    return Console(stderr=stderr, soft_wrap=True, color_system=None if plain else "auto")


def print_report(report: Report, replay: Replay, console: Console | None = None) -> None:
    console = console or make_console()
    width = min(console.width, _WIDEST)
    for program in report.programs:
        _print(console, _program(program, len(report.programs) > 1, replay, width))
    for note in report.notes:
        _print(console, _paragraph(f"Note: {inert(note)}", width))
    if report.late_penalty:
        console.print(Text(f"{count(report.days_late, 'day')} late: −{report.late_penalty}", "red"))
    total = Text(f"{report.title}: {report.score} / {report.max_score}", "bold")
    if report.needs_review:
        total.append("  provisional: an instructor needs to look at this", "yellow")
    console.print(total)
    console.print(Text(f"seed {report.seed}; contained by {', '.join(report.layers)}", "dim"))


def print_first_fix(report: Report, replay: Replay, console: Console | None = None) -> bool:
    """The student's self-check. Returns whether there is nothing to fix."""
    console = console or make_console()
    width = min(console.width, _WIDEST)
    program, failure = first_to_fix(report)
    name = inert(program.files[0])
    if shown := failure or next(iter(program.having("review")), None):
        console.print(Text(name, "bold"))
        _print(console, _check(program, shown, replay, width, priced=False))
        if failure and (others := len(program.having("failed")) - 1):
            console.print(Text(f"Mend this first; {count(others, 'other check')} failed too."))
    else:
        checks = count(len(program.having("passed")), "check")
        games = count(program.games, "game")
        console.print(Text(f"✓ {name} passes as {program.title}: {checks}, {games}", "green"))
        _print(console, _asides(program, width))
    return failure is None


def _print(console: Console, lines: Iterator[Text]) -> None:
    for line in lines:
        line.rstrip()
        console.print(line)


def _paragraph(text: str, width: int, indent: str = "", style: str = "") -> Iterator[Text]:
    for line in textwrap.wrap(text, width - len(indent), break_on_hyphens=False):
        yield Text(indent + line, style)


def _program(program: ProgramResult, several: bool, replay: Replay, width: int) -> Iterator[Text]:
    heading = Text(inert(", ".join(program.files)), "bold")
    outcome = f"{program.title}, {program.score} of {program.cap}" if program.part else "no part, 0"
    heading.append(f": {outcome}" + " (counts)" * (several and program.counts))
    yield heading
    shown = [c for c in program.checks if c.status in ("failed", "review") or c.lost]
    for check in shown:
        yield Text()
        yield from _check(program, check, replay, width)
    if shown:
        yield Text()
    if program.part:
        passes, games = count(len(program.having("passed")), "check"), count(program.games, "game")
        yield Text(f"✓ {passes} passed in {games}", "green")
    if untested := [c.title for c in program.having("blocked") if not c.lost and not c.excused]:
        yield from _paragraph(f"Left open by the above: {'; '.join(untested)}.", width)
    yield from _asides(program, width)
    yield Text()


def _asides(program: ProgramResult, width: int) -> Iterator[Text]:
    remarked = {remark.kind for remark in program.remarks}
    if excused := [c.title for c in program.checks if c.excused and c.id not in remarked]:
        yield from _paragraph(f"Not tested, at no cost: {'; '.join(excused)}.", width, style="dim")
    if program.unreached:
        text = f"Never came up, and not held against you: {'; '.join(program.unreached)}."
        yield from _paragraph(text, width, style="dim")
    for remark in program.remarks:
        place = f" ({inert(remark.file)}:{remark.line or 1})" if remark.file else ""
        yield from _paragraph(f"Remark{place}: {remark.message}", width, style="dim")


def _check(
    program: ProgramResult, check: Check, replay: Replay, width: int, priced: bool = True
) -> Iterator[Text]:
    sign, colour = _SIGNS[check.status]
    title = f"{sign} {program.title + ' · ' if program.title else ''}{check.title}"
    price = f"−{check.lost}" if check.lost else "no further points"
    if not (priced and program.part) or (check.status == "review" and not check.lost):
        price = ""
    yield Text(f"{title}  {price:>{max(0, min(width, 78) - len(title) - 2)}}", f"bold {colour}")
    yield from _paragraph(check.message, width, "  ")
    for label, lines in given(check.evidence) if check.evidence else ():
        yield Text()
        yield Text(f"    {label}", "dim")
        yield from (Text(f"    {line}") for line in lines[:_MOST_INPUT_ROWS])
        if len(lines) > _MOST_INPUT_ROWS:
            yield Text("    …", "dim")
    if check.evidence and (check.evidence.actual or check.evidence.expected):
        yield Text()
        yield from _screens(check.evidence, width, check.status == "review")
        yield Text()
    yield from _paragraph(f"Hint: {check.hint}" if check.hint else "", width, "  ")
    if check.evidence and check.evidence.replayable:
        yield Text(f"  Play this game yourself:  {inert(replay(program, check))}", "cyan")


def _screens(evidence: Evidence, width: int, whole: bool) -> Iterator[Text]:
    place = evidence.expected is not None and first_difference(evidence.expected, evidence.actual)
    if evidence.expected is None or not place:
        lines = evidence.actual[-_MOST_REVIEW_ROWS if whole else -_MOST_ROWS :]
        if evidence.replayable:
            yield Text("    your program", "dim")
        yield from (
            Text(f"    {line}") for line in (lines if evidence.replayable else evidence.actual)
        )
        return
    row, column = place
    start = max(0, row - _MOST_ROWS + 4)
    rows = list(zip_longest(evidence.expected, evidence.actual))[start : start + _MOST_ROWS]
    wanted, found = rows[row - start]
    if wanted and found:
        wanted, found = round_difference(wanted, found, width - 4)
        column = common_start(wanted, found)
    if spaces_matter(wanted or "", found or ""):
        wanted, found = wanted and with_visible_spaces(wanted), found and with_visible_spaces(found)
    rows[row - start] = _named(wanted), _named(found)
    left = max(30, *(cell_len(wanted or "") for wanted, _ in rows)) + 4
    caret = " " * cell_len((found or "")[:column]) + "^"
    if 4 + left + max(cell_len(found or "") for _, found in rows) > width:
        rows = [(inert(a or "", width - 4), inert(b or "", width - 4)) for a, b in rows]
        yield from _stacked(rows, row - start, caret)
        return
    yield Text(f"    {'expected':<{left}}your program", "dim")
    for index, (wanted, found) in enumerate(rows, start):
        padded = (wanted or "") + " " * (left - cell_len(wanted or ""))
        good, bad = ("green", "red") if index == row else ("", "")
        yield Text.assemble("    ", (padded, good), (found or "", bad))
        if index == row:
            yield Text(" " * (4 + left) + caret, "bold red")


def _named(line: str | None) -> str:
    return "(nothing)" if line is None else line or "(a blank line)"


def _stacked(rows: list[tuple[str | None, str | None]], row: int, caret: str) -> Iterator[Text]:
    """One above the other, where they do not fit side by side."""
    for side, (label, colour) in enumerate((("expected", "green"), ("your program", "red"))):
        yield Text(f"    {label}", "dim")
        for index, pair in enumerate(rows[: row + 1]):
            yield Text(f"    {pair[side] or ''}", colour if index == row else "")
    yield Text(f"    {caret}", "bold red")
