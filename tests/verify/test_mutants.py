import pytest

from grader.verify.mutants import make_mutants


def changed_lines(file, source):
    return {mutant.after for mutant in make_mutants(file, source)}


def test_python_gets_the_mistakes_that_people_make():
    assert changed_lines("a.py", "while n < 17 and not done:\n    say('hit')\n") == {
        "while n <= 17 and not done:",
        "while n < 18 and not done:",
        "while n < 16 and not done:",
        "while n < 17 or not done:",
        "while n < 17 and  done:",
        "pass",
        "say('xit')",
    }


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("a.cpp", "#include <vector>\nvoid f() {\nif (a == b)\nn++;\n}\n"),
        ("A.java", "import java.util.*;\nclass A { void f() {\nif (a == b)\nn++;\n} }\n"),
    ],
)
def test_so_do_the_compiled_languages(file, source):
    assert changed_lines(file, source) == {"if (a != b)", "if (0 > 1)", "n--;", ";"}


def test_what_cannot_show_is_left_alone():
    source = '"""Docs 1."""\n# 2 + 2\nx: Literal[3]\nif __name__ == "__main__":\n    pass\n'
    assert make_mutants("a.py", source) == []


def test_a_mutant_is_the_whole_file_with_one_change():
    mutants = make_mutants("a.py", "SUIT = '♥'\nN = 0\n")
    assert [(mutant.line, mutant.data.decode().rstrip()) for mutant in mutants] == [
        (1, "SUIT = 'x'\nN = 0"),
        (2, "SUIT = '♥'\nN = 1"),
    ]
