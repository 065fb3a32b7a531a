"""The Blackjack referee.

    model    settings, model, situations, deals        the game that the handout describes
    reader   reader, views, wording                    what the screens show
    tracker  games, tracker, closing, layout, listing  holds the two together, in one game
    playing  trial, user, opening, keys, stacking, search   chooses games, and answers the program
    overall  parts, shuffle, causes, unseen, extra     what only many games can show

The deck is stacked for chosen deals; where it cannot be, unsteered games are searched for the same
situations. Either way each game is judged from its screens.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from grader.api import DECK, Assignment, Finding, GaveUp, Program, failed, judge_transcript, passed
from grader.source import outline, style_remarks

from . import shuffle, unseen
from .deals import planned
from .model import EXTRA, Handout, number_of
from .notes import Played
from .opening import meet, seconds_apart
from .parts import part_shown
from .settings import Settings
from .stacking import Stacker, stack_of
from .trial import Trial
from .user import hitting_below
from .wording import meanings_of

__all__ = ["Settings", "adapt", "classify", "judge"]

_DECK_FAULTS = ("cards-are-distinct", "long-sitting")
_BEFORE_ANY_ANSWER = {"two-cards-each", "cards-are-distinct", "table-layout"}


def adapt(assignment: Assignment) -> Assignment:
    from .adapting import adapted

    return adapted(assignment)


def classify(program: Program) -> tuple[str, ...] | None:
    trial, games = meet(program)
    if parts := part_shown(trial, games) or ("part1",) * bool(trial.doubts):
        return parts
    for played in games:
        program.count(played.game)
    return None


def judge(program: Program, part: str) -> Iterator[Finding]:
    trial, games = meet(program)
    trial.handout, rules = (
        Handout(number_of(part), program.settings),
        program.assignment.rules[part],
    )
    for transcript in program.assignment.transcripts[part] if part != "part1" else ():
        planned(transcript, trial.handout)  # a bad deal is refused whether or not it can be played
    findings: list[Finding] = []
    with suppress(GaveUp):
        findings.extend(_play(trial, games, part))
    findings += [*trial.doubts, *unseen.unanswered(trial)]
    if any(notes.faults or notes.game.ending.cut_short for notes in trial.games):
        from .causes import failures_by_cause

        findings += failures_by_cause(trial.games, trial.reader)
    findings = [finding for finding in findings if finding.rule in rules or not finding.rule]
    withheld = {finding.rule for finding in findings if finding.forfeits}
    seen = {rule for notes in trial.games for rule in notes.passes} - withheld
    findings += [passed(rule) for rule in rules if rule in seen]
    yield from findings
    yield from unseen.hidden_by_faults(trial, findings, rules)
    yield from _read_source(program, part)


def _play(trial: Trial, games: list[Played], part: str) -> Iterator[Finding]:
    """Play all the games. What each shows is in its notes; these findings rest on several."""
    number, transcripts = trial.handout.part, trial.program.assignment.transcripts[part]
    asks = any(each.kind in ("offer", "again") for played in games for each in played.exchanges)
    if not trial.lost and (number == EXTRA or (asks and number > 2)):
        from .keys import learn_keys

        trial.doubts += learn_keys(trial)
        games = games if trial.lost else seconds_apart(trial)
    first = trial.judge(games[0])
    if trial.lost:
        sure = _BEFORE_ANY_ANSWER if first.views else set()
        first.faults = [fault for fault in first.faults if fault.finding.rule in sure]
        first.passes &= sure
    trial.keep(first)
    if number == 1 and not (trial.lost or first.faults or first.game.ending.cut_short):
        yield from (judge_transcript(transcript, first.game) for transcript in transcripts)
    if number == 1 or trial.lost:
        return
    trial.unsteered = [first, *(trial.keep(trial.judge(each)) for each in games[1:])]
    variety = shuffle.judge_variety(trial)
    if variety and variety.status == "failed" and shuffle.is_canned(trial, transcripts):
        trial.games.clear()
        message = "The program prints the same game whatever is shuffled and whatever is typed."
        yield failed("plays-for-real", message, first.game)
        return
    yield from [variety, passed("plays-for-real")] if variety else []
    stacker = Stacker(trial, stack) if (stack := stack_of(trial)) else None
    if stacker:
        stacker.play_all(transcripts)
        stack = stacker.stack
    if number >= 3:
        yield shuffle.judge_deal_order(trial, stack)
        trial.play_unsteered(hitting_below(16))  # so that `--seed` brings a game nobody designed
        if not (stacker and stacker.reliable):
            from .search import search

            yield from unseen.situations(trial, by_luck=search(trial))
        if meanings := meanings_of(trial.games):  # judge again, in the light of its own words
            trial.reader = replace(trial.reader, meanings=trial.reader.meanings | meanings)
            trial.games = [trial.judge(notes.played) for notes in trial.games]
    if variety and (stack or variety.status == "passed"):
        yield shuffle.judge_variety(trial) or variety
        yield shuffle.judge_method(trial, stack)
        reach = [] if trial.has_failed(*_DECK_FAULTS) else list(shuffle.judge_reach(trial, stack))
        yield from [] if trial.has_failed(*_DECK_FAULTS) else reach
    if stacker and any(notes.faults for notes in trial.games):
        stacker.shrink_failures()
    elif stacker:
        yield from stacker.judge_transcripts()
    if number == EXTRA:
        from .extra import judge_extra

        yield from judge_extra(trial)


def _read_source(program: Program, part: str) -> Iterator[Finding]:
    source = outline(program.sources)
    yield from style_remarks(source)
    if part == "part1" and source.could_store(len(DECK)):
        yield passed("cards-in-an-array")
    elif part == "part1":
        message = "The program has no array, or other container, that could hold the 52 cards."
        yield failed("cards-in-an-array", message, file=program.files[0])
