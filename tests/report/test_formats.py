"""JUnit XML and Gradescope's results.json."""

import json
from xml.etree import ElementTree

from grader.report.gradescope import to_gradescope
from grader.report.junit import to_junit
from grader.result import Check, Evidence, ProgramResult, Report


def report(message="Wrong."):
    evidence = Evidence(expected=("a", "  b"), actual=("a", " b"))
    checks = (
        Check("builds", "build", "passed", "compiles"),
        Check("layout", "format", "failed", "layout", message, lost=3, evidence=evidence),
        Check("later", "tie", "blocked", "ties"),
        Check("secret", "secret", "failed", "secret", "secret", "secret", 2, True),
    )
    program = ProgramResult("p", ("<a\x1b>.py",), 95, 100, "part", checks=checks, counts=True)
    return Report(assignment="a", title="A", score=92, max_score=100, programs=(program,))


def test_junit_counts_each_outcome():
    root = ElementTree.fromstring(to_junit(report()))
    assert [root.get(name) for name in ("tests", "failures", "skipped")] == ["4", "2", "1"]
    assert root.find(".//property[@name='score']").get("value") == "92"
    assert root.find(".//failure").text.endswith("| a\n> ··b\n\nYour program:\n| a\n> ·b")


def test_junit_stays_well_formed_whatever_a_program_printed():
    root = ElementTree.fromstring(to_junit(report("]]> <x> \x00\x1b\ufffe")))
    assert root.find(".//failure").get("message").startswith("]]> <x> ")


def test_gradescope_shows_text_and_conceals_hidden_checks():
    data = to_gradescope(report())
    results = json.loads(data)
    assert results["score"] == 92
    assert [test.get("status") for test in results["tests"]] == ["passed", "failed", None, "failed"]
    assert {each["output_format"] for each in (results, *results["tests"])} == {"text"}
    assert results["tests"][-1]["name"].endswith("hidden check 1 (−2)")
    assert b"secret" not in data
