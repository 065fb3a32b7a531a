"""Judging by transcripts alone, which is all that an assignment without a referee needs."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from grader.judge.compare import compare
from grader.judge.compare_prompts import results_of
from grader.judge.drivers import judge_with
from grader.judge.finding import Finding, failed, review
from grader.judge.game import Game
from grader.judge.lines import TooSlow
from grader.judge.program import GaveUp, Program
from grader.judge.transcript_draws import allowing_for_randomness, wrong_range
from grader.judge.transcript_play import Compare
from grader.judge.transcript_play import judge_transcript as judge_transcript
from grader.judge.transcript_play import play_transcript as play_transcript
from grader.run.recording import Output
from grader.spec.assignment import SHOWS_OUTPUT
from grader.spec.transcript import Transcript

_WORDING = "format"  # the topic whose price turns on the judging of wording apart


def judge_transcripts(program: Program, part: str) -> Iterator[Finding]:
    """Play each of the part's transcripts, and say whether the program followed it."""
    rules = program.assignment.rules[part]
    listed = program.assignment.transcripts[part]
    results = results_of(listed) if any(each.prompts == "any" for each in listed) else ()
    runs: list[_Run] = []
    gave_up = False
    try:
        for hidden in (False, True):  # so that nothing hidden can be carried into an open game
            due = [each for each in listed if rules[each.rule].hidden == hidden]
            for run in (_Run(transcript) for transcript in due if transcript.lines):
                run.judge(program, partial(compare, results=results))
                runs.append(run)
            if checks := [transcript for transcript in due if not transcript.lines]:
                from grader.judge.calls import judge_functions

                yield from judge_functions(program, checks)
        if program.assignment.topics[_WORDING].price:
            yield from _wording_apart(program, part, runs, results)
    except GaveUp:
        gave_up = True
    yield from _verdicts(runs)
    if gave_up:
        raise GaveUp


@dataclass
class _Run:
    """A transcript on its way to a verdict. It is played once, however often it is judged."""

    transcript: Transcript
    finding: Finding = field(init=False)
    wrong_range: str | None = None
    games: dict[Program, Game] = field(default_factory=dict)  # by the build that played it

    @property
    def game(self) -> Game | None:
        return next(iter(self.games.values()), None)

    def judge(self, program: Program, compare: Compare) -> None:
        self.finding = judge_with(program, self.transcript, partial(self._play, compare))

    def _play(self, compare: Compare, program: Program) -> tuple[Finding, Game]:
        transcript = self.transcript
        if program not in self.games:
            world = program.world(transcript.name, transcript.draws)
            self.games[program] = play_transcript(program, transcript, world)
        game = self.games[program]
        finding = judge_transcript(transcript, game, compare)
        if transcript.draws and not game.ending.cut_short and finding.status != "review":
            passes = finding.status == "passed"
            better = None if passes else allowing_for_randomness(program, transcript, game, compare)
            self.wrong_range = None
            if better:
                return better, game
            self.wrong_range = wrong_range(program, transcript, game, passes, compare)
        return finding, game


def _wording_apart(
    program: Program, part: str, runs: Sequence[_Run], results: Collection[str]
) -> Iterator[Finding]:
    """Judge again what failed, past the slips of wording; those are findings of their own."""
    rules = program.assignment.rules[part]
    runs = [run for run in runs if not run.transcript.driver]  # its wording is the instructor's
    failing = [
        (run, run.game)
        for run in runs
        if run.game and run.finding.status == "failed"
        if rules[run.transcript.rule].topic != _WORDING
    ]
    if not failing:
        return
    from grader.judge.transcript_wording import (
        compare_substance,
        describe_slip,
        slips_in,
        waits_at_the_end,
    )
    from grader.judge.wording import literals

    played = [(run.transcript, run.game) for run in runs if run.game]
    slips, doubts = slips_in(played, literals(program.sources, program.language), results)
    lenient = partial(compare_substance, slips, results)
    generous = partial(compare_substance, slips | doubts, results)
    for run, game in failing:
        try:
            slip, fault = compare(run.transcript, game, results), lenient(run.transcript, game)
            sure = generous(run.transcript, game) if fault and doubts else fault
        except TooSlow:
            continue
        if slip and (fault is None or fault.progress > slip.progress):
            run.judge(program, lenient)
            yield failed(
                SHOWS_OUTPUT,
                describe_slip(slip, slips),
                game,
                screen=slip.screen,
                expected=slip.expected,
                actual=slip.actual,
            )
        if fault and sure != fault:
            run.judge(program, generous)
            asks_on = sure is None and waits_at_the_end(run.transcript, game)
            if run.finding.status == "passed" or asks_on:
                message = f"{fault.message} A person must say whether that is only wording."
                run.finding = review(run.transcript.rule, message, game)


def _verdicts(runs: Sequence[_Run]) -> Iterator[Finding]:
    named = any(run.wrong_range for run in runs if run.finding.status == "failed")
    for run in runs:
        finding, fault = run.finding, run.wrong_range
        if fault and finding.status == "failed":
            finding = replace(finding, message=f"{fault} {finding.message}")
        elif fault and not named:  # where the screens are right, it is charged once
            named = True
            finding = failed(finding.rule, fault, run.game)
        elif finding.status == "passed" and any(_answers_both(run, other) for other in runs):
            message = "The program prints the very same for an input that needs another answer."
            finding = failed(finding.rule, message, run.game)
        yield finding


def _answers_both(run: _Run, other: _Run) -> bool:
    """Where extra lines are allowed, printing every answer must not pass for choosing one."""
    if run.transcript.extra_lines != "allow" or other.finding.status != "passed":
        return False
    if not (run.game and other.game) or _printed(run.game) != _printed(other.game):
        return False
    if _input(run.transcript) == _input(other.transcript):  # each checks its share of one output
        return False
    ours, theirs = (
        {line.pieces for line in each.transcript.lines if {p.kind for p in line.pieces} == {"text"}}
        for each in (run, other)
    )
    return bool(ours - theirs and theirs - ours)


def _input(each: Transcript) -> tuple[object, ...]:
    return each.typed, each.args, each.stdin, each.files, each.draws, each.driver


def _printed(game: Game) -> bytes:
    return b"".join(event.data for event in game.events if isinstance(event, Output))
