import os
import threading

from grader.classroom.workers import Lost, run_tasks


def test_workers_are_reused_and_in_time_replaced():
    results = dict(run_tasks(lambda _: os.getpid(), 120, 1, 60))
    assert sorted(results) == list(range(120))
    assert len(set(results.values())) == 3


def test_a_task_that_never_ends_is_given_up():
    [(_, result)] = run_tasks(lambda _: threading.Event().wait(), 1, 1, 0.1)
    assert result == Lost("it was still at work after 0.1 seconds")
