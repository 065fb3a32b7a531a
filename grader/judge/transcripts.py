"""Judging by transcripts alone, which is all that an assignment without a referee needs."""

from __future__ import annotations

from collections.abc import Iterator

from grader.judge.compare import compare
from grader.judge.finding import Finding, failed, passed
from grader.judge.game import Game
from grader.judge.program import Program
from grader.run.recording import End
from grader.spec.transcript import Transcript


def judge_transcripts(program: Program, part: str) -> Iterator[Finding]:
    """Play each of the part's transcripts, and say whether the program followed it."""
    for transcript in program.assignment.transcripts[part]:
        world = program.world(transcript.name, transcript.draws)
        with program.start(world, args=transcript.args, files=transcript.files) as play:
            for line in transcript.typed:
                if play.wait():
                    play.type(line)
            game = play.finish()
        yield judge_transcript(transcript, game)


def judge_transcript(transcript: Transcript, game: Game) -> Finding:
    """Hold a game that has been played against its transcript."""
    waiting = game.ending.how is End.STOPPED
    unfinished = transcript.lines[-1].kind == "skip"  # the transcript does not say how it ends
    if mismatch := compare(transcript, game):
        return failed(
            transcript.rule,
            mismatch.message + " It then waits for input that is not due." * waiting,
            game,
            screen=mismatch.screen,
            expected=mismatch.expected,
            actual=mismatch.actual,
        )
    if waiting and not unfinished:
        return failed(transcript.rule, "The program should end here, but waits for input.", game)
    if game.ending.cut_short:
        return failed(
            transcript.rule, "The output is right, but the program did not end well.", game
        )
    if transcript.exit is not None and game.ending.status != transcript.exit:
        message = f"The exit status should be {transcript.exit}, not {game.ending.status}."
        return failed(transcript.rule, message, game)
    return passed(transcript.rule)
