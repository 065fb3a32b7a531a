import itertools
import textwrap

import pytest

from grader.grading import Options, grade
from grader.spec.assignment import load_assignment


class Graded:
    def __init__(self, report):
        self.report, self.score = report, report.score
        self.checks = {check.id: check for check in report.programs[0].checks}
        self.failed = {id: c.message for id, c in self.checks.items() if c.status == "failed"}


@pytest.fixture
def spec(write):
    """spec(entries, keys of assignment.yaml, other files) is an assignment worth 100."""
    numbers = itertools.count()

    def make(entries, keys="", files=None, head="format: 2"):
        parts = "parts: [{id: main, cap: 100, transcripts: [runs.yaml]}]"
        texts = {
            "assignment.yaml": f"name: lab\n{parts}\n{keys}\n".encode(),
            "runs.yaml": f"{head}\ntranscripts:\n{textwrap.dedent(entries)}".encode(),
        }
        return load_assignment(write(f"lab{next(numbers)}", texts | (files or {})))

    return make


@pytest.fixture
def graded(write):
    numbers = itertools.count()

    def run(assignment, source, name="work.py"):
        files = source if isinstance(source, dict) else {name: source}
        return Graded(grade(write(f"student{next(numbers)}", files), assignment, Options()))

    return run
