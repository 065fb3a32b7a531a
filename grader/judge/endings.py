"""Crashes and hangs, judged the same way for every assignment."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.judge.finding import Finding, failed, passed, remark
from grader.judge.game import Game
from grader.limits import Limits
from grader.run.recording import End
from grader.spec.assignment import DOES_NOT_CRASH, FINISHES
from grader.world.world import WINDOWS_COMMANDS

_LOOP_HINT = "Find a loop whose condition never becomes false: does its variable really change?"


def judge_endings(
    games: Sequence[Game], limits: Limits, status_is_judged: bool = False
) -> Iterator[Finding]:
    for game in games:
        ending = game.ending
        if ending.how is End.CRASHED and (crash := ending.crash):
            place = f" at {crash.file}, line {crash.line}" if crash.file else ""
            message = f"The program crashed{place}: {crash.cause}."
            yield failed(
                DOES_NOT_CRASH, message, game, hint=crash.hint, file=crash.file, line=crash.line
            )
        elif ending.cut_short:
            rule, message, hint = _limit_met(ending.how, limits)
            yield failed(rule, message, game, hint=hint)
        else:
            yield passed(DOES_NOT_CRASH)
            yield passed(FINISHES)
    if used := [name for name in WINDOWS_COMMANDS if any(name in g.commands for g in games)]:
        effect = "`cls` cleared the screen" if "cls" in used else ""
        if others := ", ".join(f"`{name}`" for name in used if name != "cls"):
            effect += f"{' and ' if effect else ''}{others} did nothing"
        yield remark(f"The program uses commands that only Windows has. Here {effect}.")
    # A failing status may be just what is asked for: by a transcript, or for some input alone.
    statuses = [game.ending.status for game in games if game.ending.how is End.EXITED]
    if statuses and all(statuses) and not status_is_judged:
        status = statuses[0]
        yield remark(f"The program ends with exit status {status}; 0 is the usual one for success.")


def allowing_for_locales(findings: list[Finding], lacking: Sequence[str]) -> list[Finding]:
    """Where a locale had to be stood in for, any failure may be this machine's doing."""
    if not lacking:
        return findings
    doubt = f"This machine lacks the locale {', '.join(lacking)}, which may be the cause."
    return [
        replace(each, status="review", message=f"{each.message} {doubt}")
        if each.status == "failed" and each.game
        else each
        for each in findings
    ]


def _limit_met(how: End, limits: Limits) -> tuple[str, str, str]:
    return {
        End.CPU: (
            FINISHES,
            "The program is stuck in an endless loop: it kept computing until it was stopped.",
            _LOOP_HINT,
        ),
        End.IDLE: (
            FINISHES,
            "The program froze: it neither printed, nor asked for input, nor ended.",
            "Is it waiting for something other than the keyboard?",
        ),
        End.WALL: (
            FINISHES,
            f"The program went {limits.wall_seconds:g} seconds without asking for input or ending.",
            _LOOP_HINT,
        ),
        End.OUTPUT: (
            FINISHES,
            "The program flooded the screen: it kept printing or pausing until it was stopped.",
            _LOOP_HINT,
        ),
        End.MEMORY: (
            DOES_NOT_CRASH,
            f"The program ran out of memory: it may use {limits.memory_mb} MB.",
            "Look for a loop that keeps adding to a list, or for a huge or negative size.",
        ),
        End.PROCESSES: (
            FINISHES,
            f"The program started too many processes: the limit is {limits.processes}.",
            "This assignment needs no `fork`.",
        ),
        End.FILE_SIZE: (
            DOES_NOT_CRASH,
            f"The program wrote a file larger than the limit of {limits.file_mb} MB.",
            _LOOP_HINT,
        ),
        End.DISK: (
            DOES_NOT_CRASH,
            f"The program wrote too many files: together they may take {limits.disk_mb} MB.",
            _LOOP_HINT,
        ),
    }[how]
