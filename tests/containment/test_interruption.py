"""However the grader ends, it leaves no process."""

import os
import shutil
import signal
import time
import uuid
from pathlib import Path

import pytest

ATTEMPTS = Path(__file__).with_name("attempts.c")


def eventually(condition):
    deadline = time.monotonic() + 40  # before the program's processes would end by themselves
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=lambda n: n.name)
def test_a_detached_process_dies_with_the_grader(machine, processes_with, number):
    token = uuid.uuid4().hex
    folder = machine.folder(token, {"attempts.c": ATTEMPTS.read_text()})
    driver = machine.driver(folder, {"attempts.c": [["stay", token]]})
    assert eventually(lambda: len(processes_with(token)) >= 2)
    # Where a wrapper stands between, the grader is that wrapper's child.
    wrapped = "--dev-bind" in machine.prefix
    children = Path(f"/proc/{driver.pid}/task/{driver.pid}/children")
    os.kill(int(children.read_text()) if wrapped else driver.pid, number)
    driver.communicate()
    if number == signal.SIGINT:
        assert processes_with(token) == []
        assert machine.scratch == []
    else:
        assert eventually(lambda: not processes_with(token))
        for left in machine.scratch:
            shutil.rmtree(left)
