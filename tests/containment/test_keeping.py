"""A sandbox that serves one submission after another."""

import pytest

from grader.errors import MachineError
from grader.grading import built
from grader.intake.submission import read_submission
from grader.judge.program import Program
from grader.sandbox.keeping import sandboxes_kept
from grader.spec.catalogue import find_assignment

LEAVES = """
    import os, time
    open("left.txt", "w").write("ann's")
    if not os.fork():
        os.setsid()
        os.execv("/bin/sleep", ["sleep", "31.4159"])
    """


def test_nothing_of_one_submission_is_left_for_the_next(write, processes_with):
    assignment = find_assignment("blackjack")

    def play(name):
        submission = read_submission(write(name, {f"{name}.py": LEAVES}), assignment.spec.limits)
        with built(submission, assignment) as (sandbox, builds):
            program = Program(next(builds), sandbox, submission, assignment, 0, {})
            program.play(program.world(0))
            return sandbox, {file.name for file in sandbox.scratch.rglob("*.py")}

    with sandboxes_kept():
        first, _ = play("ann")
        assert (list(first.scratch.iterdir()), processes_with("31.4159")) == ([], [])
        second, seen = play("bo")
        assert (second.scratch, seen) == (first.scratch, {"bo.py"})
        with pytest.raises(MachineError, match="closed"):
            first.folder({"late.py": b""})
    assert not first.scratch.exists()
    assert play("cy")[0].scratch != first.scratch
