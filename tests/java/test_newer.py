"""What Java 17 and 21 added is built and steered."""

import os

import pytest

from grader.grading import Options, grade
from grader.spec.assignment import load_assignment

SPEC = {
    "assignment.yaml": "name: a\nparts: [{id: all, cap: 10, transcripts: [t.yaml]}]",
    "t.yaml": "transcripts: [{name: t, draws: [2 of 6, 4 of 6], transcript: '2 4'}]",
}
BODY = """
    var first = java.util.random.RandomGenerator.getDefault();
    var second = java.util.random.RandomGeneratorFactory.of("Random").create();
    System.out.println(first.nextInt(0, 6) + " " + second.nextInt(6));
"""


def score(write, source):
    report = grade(
        write("work", {"my game.java": source}), load_assignment(write("spec", SPEC)), Options()
    )
    return report.score, [check.message for check in report.programs[0].having("failed")]


def test_generators_and_an_instance_main_under_any_java(write):
    assert score(write, f"class Game {{ void main() {{ {BODY} }} }}") == (10, [])


def test_a_file_without_a_class_and_a_sleep_for_a_duration(write, monkeypatch):
    prefix = os.environ.get("GRADER_TEST_TOOLCHAIN") or pytest.skip("no JDK 21")
    monkeypatch.setenv("PATH", f"{prefix}/bin:{os.environ['PATH']}")
    sleep = "Thread.sleep(java.time.Duration.ofHours(1));"
    source = f"record Die(int face) {{}}\nvoid main() throws Exception {{ {sleep} {BODY} }}"
    assert score(write, source) == (10, [])
