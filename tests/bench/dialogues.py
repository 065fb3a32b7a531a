"""The same part 6 games, played by the grader and by other tools."""

import json
import os
import re
import shlex
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pexpect
from measuring import SOLUTIONS, compile_plainly, faster, grade_fully, require, run

from grader import cache
from grader.intake.submission import read_submission
from grader.spec.catalogue import find_assignment
from grader.verify.games import script_of
from grader.verify.references import program_of

HERE = Path(__file__).parent
SOURCE = SOLUTIONS / "ginkgo/part6.cpp"
PROMPT = "Player: (h)it or (s)tand? "
CLEAR = "\x1b[H\x1b[2J"
NAMES = [f"dialogue_{number}" for number in range(10)]
CHECK50 = "check50==3.5.0"


def game(bench):
    """The mean of ten games. The sandbox is open and the program built, on both sides."""
    file = bench.unseen(SOURCE.read_bytes())
    compile_plainly(file)
    stubs = _stubs(bench)
    with _program() as program:
        games = [_play(program, name) for name in NAMES]
        ours, theirs = bench.medians(
            lambda: [_play(program, name) for name in NAMES],
            lambda: [_play_with_defaults(file.with_name("a.out"), stubs, each) for each in games],
        )
    count = len(NAMES)
    yield faster("one part 6 game", ours / count, "pexpect's defaults", theirs / count, 25)


def check50(bench):
    installed = cache.entry("check50", [CHECK50, sys.version], _install_check50)
    with _program() as program:
        games = {name: _play(program, name) for name in NAMES}
    assignment, checks = _write_assignment(bench, games), _write_checks(bench, games)

    def with_check50():
        argv = [sys.executable, "-m", "check50", "--dev", "--offline", checks, "--output", "json"]
        folder = bench.unseen(SOURCE.read_bytes()).parent
        env = {**os.environ, "PYTHONPATH": str(installed), "CHECK50_PATH": str(bench.scratch)}
        said = run(argv, cwd=folder, env=env).stdout
        passed = [result["passed"] for result in json.loads(said)["results"]]
        require(passed == [True] * (1 + len(games)), f"check50 did not pass it:\n{said}")

    ours, theirs = bench.medians(
        lambda: grade_fully(bench.unseen(SOURCE.read_bytes()), "--assignment", assignment),
        with_check50,
    )
    yield faster("ten part 6 dialogues, with compiling", ours, "check50", theirs, 3)


@contextmanager
def _program():
    assignment = find_assignment("blackjack")
    submission = read_submission(SOURCE, assignment.spec.limits)
    with program_of(submission, assignment, assignment.part("part6"), seed=0) as program:
        yield program


def _play(program, name):
    """In the world that a transcript of this name gets. The player copies the dealer's rule."""
    with program.start(program.world(name)) as play:
        while play.wait():
            score = re.findall(r"Player: (\d+)", "\n".join(play.fresh))[-1]
            play.type("h" if int(score) < 17 else "s")
        return play.finish()


def _stubs(bench):
    library = bench.folder() / "stubs.so"
    run(["gcc", "-shared", "-fPIC", HERE / "stubs.c", "-o", library])
    return library


def _variables(stubs, game):
    return {"LD_PRELOAD": str(stubs), "BENCH_CLOCK": str(game.setup.world.clock)}


def _play_with_defaults(binary, stubs, game):
    child = pexpect.spawn(str(binary), env=_variables(stubs, game), encoding="utf-8")
    for answer in game.typed:
        child.expect_exact(PROMPT)
        child.sendline(answer)
    child.expect(pexpect.EOF)
    child.close()
    last = child.before.rpartition(CLEAR)[2]
    require(last.split() == " ".join(game.screens[-1].lines).split(), f"another game:\n{last}")


def _write_assignment(bench, games):
    folder = bench.folder()
    transcripts = [
        {"name": name, "exit": 0, "transcript": "\n".join(script_of(game).output[:-1]) + "\n"}
        for name, game in games.items()
    ]
    part = {"id": "part6", "cap": 10, "transcripts": ["games.yaml"]}
    (folder / "games.yaml").write_text(json.dumps({"transcripts": transcripts}))
    (folder / "assignment.yaml").write_text(json.dumps({"name": "dialogues", "parts": [part]}))
    return folder


def _write_checks(bench, games):
    """check50 is asked less than the grader: only each screen's score line, and the prompts."""
    folder, stubs, dialogues = bench.folder(), _stubs(bench), {}
    for name, game in games.items():
        steps = []
        for line in game.lines:
            if line.startswith(PROMPT):
                steps.append((PROMPT, line.removeprefix(PROMPT)))
            elif line.startswith("Player: "):
                steps.append((line, None))
        variables = ["=".join(pair) for pair in _variables(stubs, game).items()]
        dialogues[name] = {"command": shlex.join(["env", *variables, "./a.out"]), "steps": steps}
    (folder / "dialogues.json").write_text(json.dumps(dialogues))
    (folder / ".cs50.yml").write_text("check50: true\n")
    shutil.copyfile(HERE / "checks.py", folder / "__init__.py")
    return folder


def _install_check50(folder):
    print(f"Installing {CHECK50} in the grader's cache (once)...", file=sys.stderr)
    run([sys.executable, "-m", "pip", "install", "--target", folder, CHECK50])
