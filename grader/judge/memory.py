"""A game played once more, to look for leaks and invalid accesses."""

from __future__ import annotations

from dataclasses import replace

from grader.build.toolchain import BuildFailure
from grader.judge.finding import Finding, failed, review
from grader.judge.game import Game
from grader.judge.program import Program
from grader.run.recording import End

_MANAGED = ("java", "python")  # they free memory themselves, and check each access


def judge_memory(rule: str, program: Program, game: Game) -> Finding | None:
    """None if there is nothing wrong. The output is judged in the plain game alone."""
    if program.language in _MANAGED:
        return None
    checked = program.variant(game.setup.driver, memory=True)
    if isinstance(checked, BuildFailure):
        return review(rule, f"The program does not build for checking memory. {checked.message}")
    again = program.repeat(replace(game.setup, memory=True), game.typed, probe=True)
    assert checked.executable.read_memory
    if fault := checked.executable.read_memory(again.written):
        return failed(rule, fault.message, game, hint=fault.hint, file=fault.file, line=fault.line)
    if again.ending.how is not game.ending.how and game.ending.how is not End.CRASHED:
        message = "With its memory checked, the program did not get as far, so that is not judged."
        return review(rule, message, again)
    return None
