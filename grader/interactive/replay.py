"""`grader replay`: the game behind a failed check, played again by a person.

Nothing is stored between commands. The same seed gives the same games, so judging the program
once more finds the game, with the world and the chosen draws that dealt it.
"""

from __future__ import annotations

import dataclasses
from pathlib import Path

from grader.build.programs import plan_builds
from grader.build.toolchain import Executable
from grader.classifying import judge_builds
from grader.errors import UsageError
from grader.grading import Options, built
from grader.intake.submission import Submission, read_submission
from grader.interactive.describing import answers, given, left_behind, wrapped
from grader.interactive.live import mishap, play_live
from grader.interactive.terminal import Keyboard, attended, say
from grader.judge.finding import Finding
from grader.judge.game import Game
from grader.judge.judgement import Judgement
from grader.judge.program import Program
from grader.run.recording import END_OF_INPUT
from grader.spec.assignment import BUILDS, Assignment
from grader.spec.document import suggest


@dataclasses.dataclass(frozen=True)
class Request:
    path: Path
    check: str
    file: str | None = None
    gdb: bool = False
    auto: bool = False  # type the grader's answers


def replay(request: Request, assignment: Assignment, options: Options) -> None:
    titles = {name: rule.title for part in assignment.rules.values() for name, rule in part.items()}
    if request.check not in titles:
        advice = suggest(request.check, titles)
        raise UsageError(f"{assignment.name} has no check `{request.check}`; {advice}")
    if request.gdb and not attended():
        raise UsageError("--gdb needs a terminal, so its input cannot be piped")
    submission = _submission(request, assignment)
    part = assignment.part(options.part).id if options.part else None
    with built(submission, assignment, likeliest=part, debug=request.gdb) as (sandbox, building):
        builds = list(building)
        judgements = judge_builds(iter(builds), sandbox, submission, assignment, options)
        judgement, verdict = _verdict(judgements, request.check)
        name, game = judgement.files[0], verdict.game
        if verdict.status == "passed":
            return say(f"✓ {name} passes `{request.check}` now, so there is no game to replay.")
        if game is None:
            raise UsageError(f"no game stands behind `{request.check}`. {verdict.message}")
        executable = next(b for b in builds if isinstance(b, Executable) and b.files[0] == name)
        program = Program(executable, sandbox, submission, assignment, options.seed, {})
        if request.gdb and program.language not in ("c", "c++"):
            raise UsageError(f"--gdb is for C and C++; replay {name} without it")
        say(f"{name} · {titles[request.check]}", *wrapped(verdict.message))
        say(*given(game.setup), *answers(game))
        if request.gdb:
            from grader.interactive.debugger import debug

            variant = program.variant(game.setup.driver, game.setup.memory)
            assert isinstance(variant, Program)  # it has just played this game
            folder = sandbox.folder(variant.files_for(game.setup))
            return debug(variant.with_locales, game.setup, folder)
        return _play(program, game, verdict, request.auto)


def _submission(request: Request, assignment: Assignment) -> Submission:
    submission = read_submission(request.path, assignment.spec.limits)
    if request.file is None:
        return submission
    mains = [step.main for step in plan_builds(submission, assignment)]
    if request.file not in mains:
        advice = suggest(request.file, mains)
        raise UsageError(f"no program in {submission.name} starts in {request.file}; {advice}")
    return dataclasses.replace(submission, main=request.file)


def _verdict(judgements: list[Judgement], check: str) -> tuple[Judgement, Finding]:
    """Of several programs, the first with a game to show for this check."""
    judged = [(each, each.verdicts[check]) for each in judgements if check in each.verdicts]
    if judged:
        return min(judged, key=lambda pair: (pair[1].game is None, pair[1].status == "passed"))
    last = judgements[-1]
    if last.verdicts[BUILDS].status == "failed":
        raise UsageError(f"{last.files[0]} does not build. {last.verdicts[BUILDS].message}")
    failing = [name for name, verdict in last.verdicts.items() if verdict.game]
    advice = f"these have a game to replay: {', '.join(failing)}" if failing else "it fails none"
    raise UsageError(f"`{check}` is not among the checks made on {last.files[0]}; {advice}")


def _play(program: Program, game: Game, verdict: Finding, auto: bool) -> None:
    keyboard = Keyboard(game.typed if auto else None)
    clears = any(screen.cleared for screen in game.screens)
    if clears and keyboard.live:  # or the lines above would vanish unread
        say("Press Enter to start.")
        if keyboard.read() is None:
            return
    say("")
    again = play_live(
        program, game.setup, keyboard, ends_input=END_OF_INPUT in game.typed and not auto
    )
    say(*left_behind(again))
    if problem := mishap(program, again):
        say("", problem)
    elif again.typed != game.typed:
        say("", "Your answers were not the grader's, so the fault may not have shown.")
        say(*answers(game))
    elif clears:
        say("", "What the grader found in this game:", *wrapped(verdict.message))
