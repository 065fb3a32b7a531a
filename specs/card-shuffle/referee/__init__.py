"""The card-shuffle referee.

The handout fixes no wording, so the referee learns each program: its answers by experiment
(`learning`), its notation from its deck (`CardReader`), and its layout from where the cards go when
they are sorted (`tracker`). What the games showed (`games`) is then held to the `model`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from grader.api import (
    CardReader,
    End,
    Finding,
    GaveUp,
    Program,
    World,
    blocked,
    cards_of,
    failed,
    passed,
    ranks_in,
    remark,
    review,
    rises,
    tokens_in,
    towards,
)

from .dialogue import NUMBER, Player, Run, Script
from .games import play_all, play_games
from .hints import Hints, read_hints
from .judge_decks import CHANCE_RULES, judge_decks
from .judge_hands import judge_hands
from .learning import Learner, asks_count
from .model import DECK_SIZE, PLAYERS
from .source import Settings, adapt, judge_source
from .tracker import Reading, follow

__all__ = ["Settings", "adapt", "judge"]

_STEPS = ("ordered-deck-shown", "shuffled-deck-shown", "four-hands", "hands-shown-again")
_BY_SIZE = ("four-hands", "no-card-twice", "hands-shown-again", "hands-in-order")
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
    yield from _priced(findings, program, part)
    if runs and min(run.game.randomness.reseeds for run in runs) > PLAYERS:
        yield remark(_RESEEDS)
    crashed = [run for run in runs if run.game.ending.how is End.CRASHED]
    strays = any(f.status == "failed" and f.rule in _STRAYS for f in findings)
    if strays and 0 < len(crashed) < len(runs) / 2:
        message = (
            f"It crashed in {len(crashed)} of {len(runs)} runs, which a fault above may cause."
        )
        yield from (blocked("does-not-crash", message), passed("finishes"))
        runs = [run for run in runs if run.game.ending.cut_short and run not in crashed]
    for run in runs:
        if run.size or run.game.ending.cut_short:
            program.count(run.game)


def _attempt(program: Program, hints: Hints) -> _Attempt:
    player = Player(program, CardReader(hints.applied_to))
    script = Script(choices=hints.answers, dictated=True)
    runs: list[Run] = []
    with suppress(GaveUp):
        script = script if hints.answers else Learner(player).learn()
        runs = play_games(player, script)
    if not runs:
        return _Attempt(runs, [review(rule, "No game could be played.") for rule in _STEPS])
    findings = list(_judge_runs(runs, player.reader, script, hints))
    if smaller := list(_smaller_games(findings, runs)):
        with suppress(GaveUp):
            play_all(player, script, smaller, runs)
        findings = list(_judge_runs(runs, player.reader, script, hints))
    return _Attempt(sorted(runs, key=lambda run: run.size), findings)


def _smaller_games(findings: Sequence[Finding], runs: Sequence[Run]) -> Iterator[tuple[int, World]]:
    """The same stacked deck with smaller hands. A common fault has shown at its smallest."""
    games = {f.game for f in findings if f.status == "failed" and f.rule in _BY_SIZE}
    for run in runs:
        if run.game in games and run.is_steered and run.size > PLAYERS:
            yield from ((size, run.game.setup.world) for size in towards(run.size, 2))


def _judge_runs(
    runs: Sequence[Run], reader: CardReader, script: Script, hints: Hints
) -> Iterator[Finding]:
    reading = follow(runs, reader)
    if max(len(seen.page.spots) for seen in reading.games) < PLAYERS:
        yield from _judge_unread(reading.games[-1].run)
        return
    sizes = {seen.run.game: seen.size for seen in reading.games}
    for finding in (*judge_decks(reading), *judge_hands(reading, script.asks_size)):
        if doubt := _doubt(finding, reading, script, hints):
            game = finding.game or reading.games[-1].run.game
            yield review(finding.rule, f"{finding.message} {doubt}".strip(), game)
        elif finding.game and finding.rule in _BY_SIZE and script.asks_size:
            yield replace(finding, smallest_game=f"a hand size of {sizes[finding.game]}")
        else:
            yield finding


def _doubt(finding: Finding, reading: Reading, script: Script, hints: Hints) -> str:
    """Why a verdict may be due to the referee's own answers, or to a hint."""
    if finding.status == "passed" and finding.rule == "hands-in-order" and hints.cards:
        decks = [cards_of(seen.decks[0]) for seen in reading.games if seen.decks]
        if not decks or not rises(ranks_in(decks[0])):
            return "The hands are in the order of the hint `cards`, which the deck does not follow."
    if finding.status != "failed":
        return ""
    numbers = [question for question, answer in script.answers.items() if answer == NUMBER]
    if finding.rule == "new-order-each-run":
        numbers = [question for question in numbers if not asks_count(question)]
    if finding.rule in CHANCE_RULES and any("players" not in question for question in numbers):
        return f"That may be because {NUMBER} was typed for a seed or a number of swaps."
    if script.menu is not None and finding.rule in ("ordered-deck-shown", "shuffled-deck-shown"):
        return "The menu may have a way to it that was not found."
    return ""


def _judge_unread(run: Run) -> Iterator[Finding]:
    game, doubt = run.game, ""
    if run.pending and run.size:
        doubt = "No answer was found that leads to any cards that could be read."
    elif len(tokens_in(" ".join(game.lines))) >= DECK_SIZE and not game.ending.cut_short:
        doubt = "No cards could be read in the output."
    elif any(game.typed) and not game.ending.cut_short:
        doubt = "The program ended after an answer that it may not expect."
    elif not game.ending.cut_short:
        yield failed("shows-output", "The program shows no cards.", game)
    if doubt:
        yield review(_STEPS[0], doubt, game)


def _priced(findings: Sequence[Finding], program: Program, part: str) -> Iterator[Finding]:
    """Every rule gets a finding, and a topic of which nothing was seen to work earns nothing."""
    rules, topics = program.assignment.rules[part], program.assignment.topics
    judged = {finding.rule for finding in findings}
    for name, rule in rules.items():
        if name not in judged and topics[rule.topic].unseen:
            yield blocked(name, "No cards were read.")
    failures = {rules[f.rule].topic: f for f in reversed(findings) if f.status == "failed"}
    earning = {rules[f.rule].topic for f in findings if f.status == "passed"}
    for finding in findings:
        topic = topics[name := rules[finding.rule].topic]
        if name in failures and name not in earning and topic.unseen > topic.price:
            finding = replace(finding, points=topic.unseen if finding is failures[name] else 0)
        yield replace(finding, hint=_SETTLE) if finding.status == "review" else finding
