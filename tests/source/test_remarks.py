"""Remarks on style are made where they are due, and nowhere else."""

import pytest

from grader.source import outline, style_remarks


def remarks(source, **options):
    found = list(style_remarks(outline({"a.cpp": source}), **options))
    assert all(finding.status == "remark" for finding in found)
    return [(finding.line, finding.message.partition(". ")[0]) for finding in found]


def function(name, statements):
    return f"int {name}() {{\n" + "  f();\n" * statements + "}\n"


def test_a_long_main_is_a_monolith_unless_most_code_is_elsewhere():
    main = "// header\n" + function("main", 70)
    assert remarks(main) == [(2, "`main` holds 72 of the program's 72 lines of code")]
    assert remarks(main + "// helps\n" + function("help", 80)) == []


def test_only_functions_of_some_length_need_a_comment():
    source = "// header\nint n;\n" + function("tiny", 1) + function("deal", 6)
    assert remarks(source) == [(6, "No comment explains `deal`")]
    assert remarks(source, comments=False) == []
    assert remarks(function("main", 1)) == [(1, "There are no comments")]


def test_ragged_indentation_is_found():
    source = "// header\nint main() {\n  a();\n  b();\n     c();\nd();\n   e();\n}\n"
    assert remarks(source) == [(5, "The indentation is ragged on 3 lines, starting here")]


@pytest.mark.parametrize(
    "body",
    [
        "{\n    if (a)\n    {\n        b();\n    }\n    c();\n}",
        "{\n  if (a)\n    {\n      b();\n    }\n}",
        "{\n\ta();\n    b();\n\tc();\n    d();\n}",
        "{\n  switch (a) {\n  case 1:\n    b();\n  }\n#ifdef X\n  c();\n#endif\nend:\n  d();\n}",
    ],
    ids=["allman", "gnu", "tabs and spaces", "labels"],
)
def test_any_tidy_style_is_left_alone(body):
    assert outline({"a.cpp": f"int main()\n{body}\n"}).ragged == ()


def test_nothing_is_said_of_source_that_cannot_be_parsed():
    assert remarks("int main() BEGIN }") == []
