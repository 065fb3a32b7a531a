import os
import threading

import pytest

from grader.errors import MachineError, SpecError
from grader.workers import Lost, run_all, run_tasks


def test_workers_are_reused_and_in_time_replaced():
    results = dict(run_tasks(lambda _: os.getpid(), 120, 1, 60))
    assert sorted(results) == list(range(120))
    assert len(set(results.values())) == 3


def test_a_task_that_never_ends_is_given_up():
    [(_, result)] = run_tasks(lambda _: threading.Event().wait(), 1, 1, 0.1)
    assert result == Lost("it was still at work after 0.1 seconds")


def test_jobs_come_back_in_order():
    assert list(run_all([lambda n=n: n * n for n in range(9)], 2)) == [n * n for n in range(9)]


def refuse():
    raise SpecError("a bad spec")


@pytest.mark.parametrize(
    ("job", "error", "words"),
    [
        (refuse, SpecError, "a bad spec"),
        (lambda: {}["key"], MachineError, "KeyError"),
        (lambda: os._exit(1), MachineError, "killed"),
    ],
)
def test_a_jobs_failure_is_raised_in_its_turn(job, error, words):
    results = run_all([lambda: 1, job], 2)
    assert next(results) == 1
    with pytest.raises(error, match=words):
        next(results)
