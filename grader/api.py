"""The public API: all that an assignment's referee imports from the grader.

A referee defines `judge(program, part)`, which plays games and yields findings. One with several
parts may also define `classify(program)`, which says which part a program is.
"""

from grader.errors import SpecError
from grader.judge.finding import Finding, blocked, failed, passed, remark, review, unreached
from grader.judge.game import Game, Play
from grader.judge.program import GaveUp, Program
from grader.judge.transcripts import judge_transcript, judge_transcripts
from grader.run.recording import End, Ending
from grader.screens.screen import Mark, Screen
from grader.spec.transcript import Transcript
from grader.world.world import Draw, Randomness, World

__all__ = [
    "Draw",
    "End",
    "Ending",
    "Finding",
    "Game",
    "GaveUp",
    "Mark",
    "Play",
    "Program",
    "Randomness",
    "Screen",
    "SpecError",
    "Transcript",
    "World",
    "blocked",
    "failed",
    "judge_transcript",
    "judge_transcripts",
    "passed",
    "remark",
    "review",
    "unreached",
]
