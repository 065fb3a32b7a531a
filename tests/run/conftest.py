from contextlib import ExitStack

import pytest

from grader.build.toolchain import Executable
from grader.grading import built
from grader.intake.submission import read_submission
from grader.judge.program import Program
from grader.spec.catalogue import find_assignment

ADDING = {
    "assignment.yaml": """
        format: 1
        name: add
        title: Adding
        late: {per_day: 1}
        parts: [{id: main, cap: 10, transcripts: [transcripts.yaml]}]
        """,
    "transcripts.yaml": """
        format: 1
        transcripts:
          - name: small
            transcript: |
              First? «2»
              Second? «3»
              Sum: 5
          - name: big
            transcript: |
              First? «20»
              Second? «30»
              Sum: 50
        """,
}


@pytest.fixture
def adding(write):
    """An assignment, out of 10, that asks for two numbers and prints their sum."""
    return find_assignment(str(write("add", ADDING)))


@pytest.fixture
def program_of(write, adding):
    """program_of("a.c", text) builds it, ready to play."""
    with ExitStack() as opened:

        def make(name, text, **others):
            folder = write(f"work-{name}", {name: text, **others})
            submission = read_submission(folder, adding.spec.limits)
            sandbox, builds = opened.enter_context(built(submission, adding))
            build = next(builds)
            assert isinstance(build, Executable), build
            return Program(build, sandbox, submission, adding, 0, {})

        yield make
