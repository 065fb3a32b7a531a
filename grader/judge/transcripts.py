"""Judging by transcripts alone, which is all that an assignment without a referee needs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from grader.judge.compare import compare
from grader.judge.finding import Finding, failed, passed, review
from grader.judge.game import Game
from grader.judge.program import Program
from grader.run.recording import End
from grader.spec.transcript import Transcript
from grader.world.world import World

_FEW_THROWN_AWAY, _MOST_THROWN_AWAY = 4, 1000
_OTHER_WORLDS = 6


def judge_transcripts(program: Program, part: str) -> Iterator[Finding]:
    """Play each of the part's transcripts, and say whether the program followed it."""
    for transcript in program.assignment.transcripts[part]:
        world = program.world(transcript.name, transcript.draws)
        game = play_transcript(program, transcript, world)
        finding = judge_transcript(transcript, game)
        if finding.status == "failed" and transcript.draws and not game.ending.cut_short:
            finding = _allowing_for_randomness(program, transcript, game) or finding
        yield finding


def play_transcript(
    program: Program, transcript: Transcript, world: World, probe: bool = False
) -> Game:
    """Give the program a transcript's arguments, files and answers."""
    with program.start(world, args=transcript.args, files=transcript.files, probe=probe) as play:
        for line in transcript.typed:
            if play.wait():
                play.type(line)
        return play.finish()


def judge_transcript(transcript: Transcript, game: Game) -> Finding:
    """Hold a game that has been played against its transcript."""
    waiting = game.ending.how is End.STOPPED
    unfinished = transcript.lines[-1].kind == "skip"  # the transcript does not say how it ends
    if mismatch := compare(transcript, game):
        return failed(
            transcript.rule,
            mismatch.message,
            game,
            screen=mismatch.screen,
            expected=mismatch.expected,
            actual=mismatch.actual,
        )
    if waiting and (not unfinished or transcript.exit is not None):
        return failed(transcript.rule, "The program should end here, but waits for input.", game)
    if game.ending.cut_short:
        message = "The output is right, but then the program crashed or had to be stopped."
        return failed(transcript.rule, message, game)
    if transcript.exit is not None and game.ending.status != transcript.exit:
        message = f"The exit status should be {transcript.exit}, not {game.ending.status}."
        return failed(transcript.rule, message, game)
    return passed(transcript.rule)


def _allowing_for_randomness(
    program: Program, transcript: Transcript, game: Game
) -> Finding | None:
    """A better verdict, if the chosen draws may have missed the numbers that the program uses."""
    draws, drawn = transcript.draws, game.randomness.draws
    if not drawn:
        worlds = (program.world((transcript.name, n), draws) for n in range(_OTHER_WORLDS))
        if any(play_transcript(program, transcript, w, True).lines != game.lines for w in worlds):
            message = "The program's randomness comes from a source that the grader cannot choose."
            return review(transcript.rule, message, game)
    elif 0 < (spare := drawn - len(draws)) <= _MOST_THROWN_AWAY:
        for number in dict.fromkeys((spare, *range(1, min(spare, _FEW_THROWN_AWAY)))):
            if _passes_after_throwing_away(number, program, transcript, game.setup.world):
                return passed(transcript.rule)
    return None


def _passes_after_throwing_away(
    number: int, program: Program, transcript: Transcript, world: World
) -> bool:
    """Some programs warm their generator up. It is only that if those numbers never matter."""
    outcomes = transcript.draws[0][1]
    for extreme in (0, outcomes - 1):
        shifted = replace(world, draws=((extreme, outcomes),) * number + transcript.draws)
        game = play_transcript(program, transcript, shifted, probe=True)
        if judge_transcript(transcript, game).status != "passed":
            return False
    program.count(game)
    return True
