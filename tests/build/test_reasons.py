"""Ordinary programs work, or hear the real reason."""

import codecs

import pytest

STDIO = "#include <stdio.h>\n"
JAVA = "public class Main {{ public static void main(String[] a) {{\n{} }} }}"


@pytest.mark.parametrize(
    ("name", "source", "said"),
    [
        ("a.cpp", "#include <conio.h>\nint main() { getch(); }", "conio.h comes only with Windows"),
        ("a.cpp", '#include "stdafx.h"\nint main() {}', "stdafx.h comes only with Windows"),
        ("a.cpp", "int main() { Sleep(1); }", "`Sleep` comes only with Windows"),
        ("a.c", STDIO + 'int main() { int a; scanf_s("%d", &a); }', "Linux. Use `scanf` instead"),
        ("a.c", '#include "deck.h"\nint main() {}', "includes deck.h, which was not handed in"),
        ("a.c", STDIO + "/* José's */ int main() { puts(“hi”); }", "line 2: it has a curly quote"),
        ("a.py", "x =\u00a01", "it has a special space"),
        ("a.py", "print(‘hi’)", "curly quote (‘)"),
        ("Main.java", JAVA.format("System.out.println(“hi”);"), "line 2: it has a curly quote"),
        ("a.c", STDIO + 'int main() { puts("“hi”") }', "expected"),
        (
            "a.c",
            "int f(int n) {\nreturn f(n + 1) + 1; }\nint main() { f(0); }",
            "its stack overflowed",
        ),
        ("a.c", "int main() { volatile char a[1 << 25]; a[0] = 1; }", "its stack overflowed"),
        ("a.py", "def f(): f()\nf()", "its stack overflowed"),
        ("a.py", "import tkinter\ntkinter.Tk()", "opens a window"),
        ("a.py", "import pygame", "opens a window"),
        (
            "Main.java",
            JAVA.format('javax.swing.JOptionPane.showInputDialog("?");'),
            "opens a window",
        ),
        ("a.py", "import msvcrt", "only Windows has"),
        ("a.py", "import numpy as np", "`numpy`, which is not part of Python"),
        (
            "Main.java",
            "import org.junit.Test;\n" + JAVA.format(""),
            "org.junit is not part of Java",
        ),
    ],
)
def test_a_failure_gives_its_real_reason(course, name, source, said):
    result = course(["hi"])({name: source})
    assert (result.score, said in result.said) == (0, True), result


TEXT = STDIO + 'int main(void) {\n  puts("It’s 2°");\n}\n'


@pytest.mark.parametrize(
    "files",
    [
        {"a.c": TEXT.replace("\n", "\r\n").encode("cp1252")},
        {"a.c": TEXT.encode("utf-16")},
        {"a.c": codecs.BOM_UTF8 + TEXT.replace("\n", "\r").encode()},
        {"a.c": "/* José */\n".encode("cp1252") + TEXT.encode()},
        {"A.C": TEXT.replace("puts", "char *new = (void *)0; puts")},
        {"a.cpp": '#include "Lib\\\\Text.H"'.replace("\\\\", "\\"), "lib/text.h": TEXT},
        {"UPPER.PY": "import HELP", "HELP.PY": "print('It’s 2°')"},
        {"Main.JAVA": JAVA.format('System.out.println("It’s 2°");').encode("cp1252")},
    ],
    ids=["windows", "utf-16", "old mac", "mixed", ".C", "capitals", ".PY", ".JAVA"],
)
def test_a_file_saved_on_another_system_prints_what_its_author_saw(course, files):
    assert (result := course(["It’s 2°"])(files)).score == 10, result


def test_an_unread_archive_beside_the_sources_goes_to_a_person(course):
    report = course(["hi"])({"a.py": "print('hi')", "final.rar": b"Rar!\x1a\x07\0"}).report
    assert report.needs_review
    assert "final.rar is a .rar archive" in report.notes[0]


def test_a_file_in_another_language_is_named(course):
    report = course(["hi"], languages=["python"])({"a.py": "print('hi')", "b.c": ""}).report
    assert report.notes == ("Not graded: b.c. The assignment takes only python.",)


def test_a_header_in_other_capitals_does_not_hide_the_systems(course):
    files = {"a.c": '#include "stdio.h"\nint main() { puts("hi"); }', "Stdio.h": "#error"}
    assert course(["hi"])(files).score == 10
