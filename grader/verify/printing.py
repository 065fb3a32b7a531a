"""What `grader verify` prints: every failure in full, and only a count of what is well."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from grader.report.terminal import make_console
from grader.text import count, inert
from grader.verify.mutants import Mutant
from grader.verify.mutation import Fate
from grader.verify.outcome import Outcome

T = TypeVar("T")

_SIGNS = {"failed": ("✗", "red"), "accepted": ("+", "green")}
_DIFF_STYLES = {"-": "red", "+": "green", "@": "dim"}
_MOST_DETAILS, _MOST_DIFF, _MOST_MUTANT_DIFF = 8, 40, 12


def with_progress(results: Iterable[T], total: int, label: str) -> Iterator[T]:
    console = make_console(stderr=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        auto_refresh=False,  # that would take a thread, and workers are forked
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    ) as progress:
        task = progress.add_task(label, total=total)
        for result in results:
            progress.update(task, advance=1, refresh=True)
            yield result


def print_outcomes(title: str, outcomes: Sequence[Outcome]) -> None:
    for outcome in outcomes:
        if outcome.status != "passed" or outcome.message:
            sign, colour = _SIGNS.get(outcome.status, ("–", "yellow"))
            _print(f"{sign} {title} · {outcome.name}: {outcome.message}", colour)
            _print_block(
                outcome.details, _MOST_DIFF if outcome.status == "passed" else _MOST_DETAILS
            )
            _print_block(outcome.diff, _MOST_DIFF)
    tried = [outcome for outcome in outcomes if outcome.status != "absent"]
    kinds = Counter(outcome.name.split()[0] for outcome in tried)
    totals = ", ".join(count(number, kind) for kind, number in kinds.items())
    if failures := sum(outcome.status == "failed" for outcome in tried):
        _print(f"✗ {title}: {failures} failed, of {totals}", "bold red")
    elif tried:
        _print(f"✓ {title}: {totals}", "bold green")


def print_fates(title: str, fates: Sequence[tuple[Mutant, Fate]]) -> None:
    kinds = Counter(fate.kind for _, fate in fates)
    headings = {
        "invisible": "Not noticed, but no game looked any different:",
        "visible": "Not noticed, although a user could see it:",
    }
    for kind, heading in headings.items():
        if kinds[kind]:  # type: ignore[index]
            _print("")
            _print(heading, "bold")
        for mutant, fate in fates:
            if fate.kind == kind:
                _print(f"  {mutant.file}:{mutant.line}" + f", as {fate.part}" * bool(fate.part))
                _print_block([f"was  {mutant.before}", f"now  {mutant.after}"], 2)
                _print_block(fate.diff[2:], _MOST_MUTANT_DIFF, indent=8)
    _print("")
    _print(
        f"{title}: {count(len(fates), 'change')}; {kinds['noticed']} noticed, "
        f"{kinds['unbuilt']} did not build, {kinds['invisible']} made no visible difference, "
        f"{kinds['visible']} visible but not noticed",
        "bold",
    )


def _print_block(lines: Sequence[str], most: int, indent: int = 4) -> None:
    for line in lines[:most]:
        _print(" " * indent + line, _DIFF_STYLES.get(line[:1], ""))
    if len(lines) > most:
        _print(" " * indent + f"… and {count(len(lines) - most, 'more line')}", "dim")


def _print(line: str, style: str = "") -> None:
    make_console().print(Text(inert(line), style))
