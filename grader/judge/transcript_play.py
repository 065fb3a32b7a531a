"""Playing one transcript, and holding the game against it."""

from __future__ import annotations

from collections.abc import Callable

from grader.judge.compare import compare
from grader.judge.compare_messages import Mismatch
from grader.judge.finding import Finding, failed, passed, review
from grader.judge.game import Game
from grader.judge.lines import TooSlow
from grader.judge.program import Program
from grader.judge.results import as_required, cause_of_mismatch, wrong_results
from grader.spec.transcript import EOF, Transcript
from grader.world.world import World

_MORE_ENDS = 2  # a terminal forgets Ctrl-D, so a program that reads on needs it again

Compare = Callable[[Transcript, Game], Mismatch | None]


def play_transcript(
    program: Program, transcript: Transcript, world: World, probe: bool = False
) -> Game:
    """Give the program a transcript's arguments, files and input."""
    with program.start(
        world,
        args=transcript.args,
        files=transcript.files,
        stdin=transcript.stdin,
        stderr_apart=transcript.stderr is not None,
        collect=list(transcript.writes),
        probe=True,
    ) as play:
        for line in transcript.typed:
            if play.wait():
                play.type(line)
        ends = transcript.typed[-1:] == [EOF] and transcript.lines[-1].kind != "waiting"
        for _ in range(_MORE_ENDS * ends):
            if play.wait() and not any(play.fresh[1:]):
                play.end_input()
        game = play.finish()
    if not probe:
        program.count(as_required(transcript, game))
    return game


def judge_transcript(transcript: Transcript, game: Game, compare: Compare = compare) -> Finding:
    """Hold a game that has been played against its transcript."""
    try:
        if mismatch := compare(transcript, game):
            return failed(
                transcript.rule,
                cause_of_mismatch(transcript, game) or mismatch.message,
                game,
                screen=mismatch.screen,
                expected=mismatch.expected,
                actual=mismatch.actual,
            )
        return next(wrong_results(transcript, game), passed(transcript.rule))
    except TooSlow as pattern:
        message = f"The pattern {pattern} takes too long on this output, so a person must compare."
        return review(transcript.rule, message, game)
