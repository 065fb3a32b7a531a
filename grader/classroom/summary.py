"""What `grader batch` shows in the terminal. index.html has whatever is cut short here."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich import progress
from rich.console import Console
from rich.text import Text

from grader.classroom.outcome import DOUBT, Outcome, Results
from grader.report.terminal import make_console
from grader.text import count, inert

_MOST_LINES, _MOST_NAMES = 20, 8
_WORDS = {"review": "to review", "failed": "failed in the grader"}


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    console = make_console(stderr=True)
    bar = progress.Progress(
        "Grading",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        auto_refresh=False,  # that needs a thread, and workers are forked
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    )
    with bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


def print_summary(results: Results, out: Path) -> None:
    console, outcomes = make_console(), results.outcomes
    source = f", from {results.platform}" if results.platform else ""
    console.print(
        Text(f"{inert(results.title)}: {count(len(outcomes), 'student')}{source}", "bold")
    )
    statuses = Counter(outcome.status for outcome in outcomes).most_common()
    tally = ", ".join(f"{number} {_WORDS.get(status, status)}" for status, number in statuses)
    fresh = sum(outcome.fresh for outcome in outcomes)
    same = sum(outcome.earned is not None for outcome in outcomes) - fresh
    console.print(Text(f"{tally} ({fresh} run now, {same} unchanged)"))
    moved = [
        f"{c.student}: {_score(c.before)} → {_score(c.after)} ({c.why})" for c in results.changes
    ]
    _section(console, "Scores that moved", "cyan", moved)
    queue = [f"{_names(whom)}: {' '.join(asked)}" for asked, whom in results.queue]
    _section(console, "Needs a person", "yellow", queue)
    if unmarked := results.unmarked:
        command = f"Mark them with: grader mark {shlex.quote(str(out))}"
        _section(console, f"Not marked yet: {len(unmarked)}", "yellow", [_names(unmarked), command])
    games = [
        f"{count(len(whom), 'student')}, {game.text}" + f" {DOUBT}" * doubtful
        for game, whom, doubtful in results.games
        if len(whom) > 1
    ]
    _section(console, "Games that several students fail", "cyan", games)
    kept = [
        f"{k.student}: {inert(k.found, 60)} (ours is {inert(k.ours, 60)})" for k in results.kept
    ]
    replaced = any(each.replaced for each in results.kept)
    title = (
        "Replaced in upload.csv" if replaced else "Kept in upload.csv; --overwrite replaces them"
    )
    _section(console, title, "yellow", kept)
    _section(console, "Much alike", "yellow", results.alike, _MOST_NAMES, "similar.csv")
    _section(console, "Not graded", "yellow", [f"{s.path}: {s.reason}" for s in results.strays])
    _section(console, "Notes", "", results.notes, len(results.notes))
    written = [str(out / name) for name in ("index.html", *results.files)]
    _section(console, "Written", "green", [*written, f"{out / 'reports'}/"])


def _section(
    console: Console,
    title: str,
    colour: str,
    lines: Sequence[str],
    most: int = _MOST_LINES,
    rest: str = "index.html",
) -> None:
    if lines:
        console.print(Text(f"\n{title}", f"bold {colour}".strip()))
    for line in lines[:most]:
        console.print(Text(f"  {inert(line, 600)}"))
    if len(lines) > most:
        console.print(Text(f"  and {len(lines) - most} more, in {rest}", "dim"))


def _names(outcomes: Sequence[Outcome]) -> str:
    more = f" and {len(outcomes) - _MOST_NAMES} more" if len(outcomes) > _MOST_NAMES else ""
    return "; ".join(inert(outcome.title, 40) for outcome in outcomes[:_MOST_NAMES]) + more


def _score(score: float | None) -> str:
    return "none" if score is None else str(score)
