"""The card-shuffle referee.

The handout fixes no wording, so the referee learns each program: its answers by experiment
(`learning`), its notation from its deck (`notation`), and its layout from where the cards go when
they are sorted (`layouts`). Then it plays every hand size several times, and judges those games.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from grader.api import End, Finding, GaveUp, Program, blocked, failed, remark, review

from .cards import DECK, PLAYERS, SIZES
from .decks import judge_decks
from .dialogue import Driver, Run, Script
from .hands import judge_hands
from .hints import Hints, read_hints
from .learning import NUMBER, Learner
from .notation import TOKEN
from .questions import asks_count
from .reading import Reader
from .source import judge_source
from .tables import read_tables

ROUNDS = 3  # games of each size
MORE_ROUNDS = 9  # in search of a rare fault, if those show none
_MOST_ANSWERS = 2000  # in all of those further games
_STEPS = ("ordered-deck-shown", "shuffled-deck-shown", "four-hands", "hands-shown-again")
_CHANCE = ("shuffle-mixes", "new-order-each-run", "every-card-moves")
# Faults that reach past the end of an array, and so cause a crash now and then.
_STRAYS = ("deck-is-whole", "shuffle-keeps-cards", "four-hands", "hands-shown-again")
_RESEEDS = (
    "The random numbers are seeded again and again. Seed them once, at the start of `main`: "
    "the same seed brings the same numbers."
)
_SETTLE = (
    "The score is provisional until an instructor reads the recording, or grades again with a "
    "hint: `answers` (what to type, as in `1, 2, SIZE`), `cards` (the 52 names from 2♣ to A♠, or "
    "`0..51`) or `ignore` (text on lines to skip)."
)


class _Attempt(NamedTuple):
    runs: list[Run]
    findings: list[Finding]

    @property
    def trouble(self) -> tuple[bool, int]:
        """Whether it needs a review, and how much else went wrong."""
        statuses = [finding.status for finding in self.findings]
        stopped = any(run.game.ending.cut_short for run in self.runs)
        return "review" in statuses, statuses.count("failed") + statuses.count("blocked") + stopped


def judge(program: Program, part: str) -> Iterator[Finding]:
    hints = read_hints(program.hints)
    yield from map(remark, hints.problems)
    yield from judge_source(program)
    # Hints for a whole class must not harm the programs that they were not meant for.
    attempt = _attempt(program, Hints())
    if any(attempt.trouble) and (hints.answers or hints.cards or hints.ignored):
        attempt = min(attempt, _attempt(program, hints), key=lambda each: each.trouble)
    runs, findings = attempt
    yield from (replace(f, hint=_SETTLE) if f.status == "review" else f for f in findings)
    if runs and min(run.game.randomness.reseeds for run in runs) > PLAYERS:
        yield remark(_RESEEDS)
    crashes = sum(run.game.ending.how is End.CRASHED for run in runs)
    strays = any(f.status == "failed" and f.rule in _STRAYS for f in findings)
    if strays and 0 < crashes < len(runs):
        message = f"It crashed in {crashes} of {len(runs)} runs, likely from the same mistake."
        yield blocked("does-not-crash", message)
    else:
        for run in runs:
            program.count(run.game)


def _attempt(program: Program, hints: Hints) -> _Attempt:
    driver = Driver(program, Reader(hints))
    script = Script(choices=hints.answers, dictated=True)
    runs: list[Run] = []
    with suppress(GaveUp):
        script = script if hints.answers else Learner(driver).learn()
        runs = _play(driver, script, range(ROUNDS))
    if not runs:
        message = "The program ran away whatever was answered."
        return _Attempt(runs, [review(rule, message) for rule in _STEPS])
    attempt = _judged(runs, driver.reader, script)
    if any(attempt.trouble) or not (more := _play(driver, script, _further_rounds(runs))):
        return attempt
    return _judged([*runs, *more], driver.reader, script)


def _further_rounds(runs: Sequence[Run]) -> range:
    """Fewer for a program that pauses all the time, since every answer takes time."""
    answers = sum(len(run.game.typed) for run in runs)
    return range(ROUNDS, ROUNDS + min(MORE_ROUNDS, _MOST_ANSWERS * ROUNDS // max(answers, 1)))


def _play(driver: Driver, script: Script, rounds: range) -> list[Run]:
    runs = []
    with suppress(GaveUp):
        for number, size in product(rounds, SIZES):
            runs.append(driver.play(script, size, ("game", number * len(SIZES) + size - 1)))
    return runs


def _judged(runs: Sequence[Run], reader: Reader, script: Script) -> _Attempt:
    by_size = sorted(runs, key=lambda run: run.size)
    return _Attempt(by_size, [*_judge_runs(by_size, reader, script)])


def _judge_runs(runs: Sequence[Run], reader: Reader, script: Script) -> Iterator[Finding]:
    if reader.notation is None:
        yield from _judge_unread(runs[-1])
        return
    tables = read_tables(runs, reader)
    findings = [*judge_decks(tables), *judge_hands(tables, script.asks_size)]
    for finding in findings:
        doubt = _doubt(finding, runs, script) if finding.status == "failed" else ""
        yield review(finding.rule, f"{finding.message} {doubt}", finding.game) if doubt else finding
    if not any(table.decks and (table.finished or table.decks[1:]) for table in tables):
        yield blocked("shuffled-deck-shown", "No shuffled deck was seen.")


def _doubt(failure: Finding, runs: Sequence[Run], script: Script) -> str:
    """Why a failure may be due to the referee's own answers."""
    numbers = [question for question, answer in script.answers.items() if answer == NUMBER]
    if failure.rule == "new-order-each-run":
        numbers = [question for question in numbers if not asks_count(question)]
    if failure.rule in _CHANCE and numbers:
        return f"That may be because {NUMBER} was typed for a seed or a number of swaps."
    if script.menu is not None and failure.rule in ("ordered-deck-shown", "shuffled-deck-shown"):
        return "The menu may have a way to it that was not found."
    if any(run.game is failure.game and run.went_round for run in runs):
        return "No answer was found that ends the questions."
    return ""


def _judge_unread(run: Run) -> Iterator[Finding]:
    game = run.game
    if run.pending:
        message = "No answer was found that leads to any cards that could be read."
        yield review(_STEPS[0], message, game)
    elif len(TOKEN.findall(" ".join(game.lines))) >= DECK and not game.ending.cut_short:
        yield review(_STEPS[0], "The way in which cards are written could not be read.", game)
    elif any(game.typed) and not game.ending.cut_short:
        yield review(_STEPS[0], "The program ended after an answer that it may not expect.", game)
    elif not game.ending.cut_short:
        yield failed("shows-output", "The program shows no cards.", game)
    yield from (blocked(rule, "No cards were read.") for rule in _STEPS)
