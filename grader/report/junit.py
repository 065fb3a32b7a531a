"""JUnit XML, for CI services: a suite for each program, a case for each check."""

from __future__ import annotations

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from grader.report.plain import describe
from grader.result import ProgramResult, Report
from grader.text import inert


def to_junit(report: Report) -> bytes:
    root = Element("testsuites", name=inert(report.title))
    root.extend(_suite(program, report) for program in report.programs)
    for total in ("tests", "failures", "errors", "skipped"):
        root.set(total, str(sum(int(suite.attrib[total]) for suite in root)))
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _suite(program: ProgramResult, report: Report) -> Element:
    file = inert(program.files[0])
    suite = Element("testsuite", name=f"{file}: {inert(program.title) or 'no part'}")
    properties = SubElement(suite, "properties")
    facts = {
        "score": report.score,
        "max_score": report.max_score,
        "late_penalty": report.late_penalty,
        "needs_review": report.needs_review,
        "program_score": program.score,
        "counts": program.counts,
    }
    for name, value in facts.items():
        SubElement(properties, "property", name=name, value=str(value).lower())
    for check in program.checks:
        case = SubElement(suite, "testcase", name=inert(check.title), classname=file, file=file)
        if check.status != "passed":
            # What was blocked, or needs a person, neither passed nor failed.
            outcome = SubElement(case, "failure" if check.status == "failed" else "skipped")
            outcome.set("message", inert(check.message, 2000) or check.status)
            outcome.text = describe(check)
            if check.status == "failed":
                outcome.set("type", inert(check.topic))
    suite.set("tests", str(len(program.checks)))
    suite.set("failures", str(len(suite.findall("*/failure"))))
    suite.set("errors", "0")
    suite.set("skipped", str(len(suite.findall("*/skipped"))))
    return suite
