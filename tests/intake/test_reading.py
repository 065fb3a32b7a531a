"""What Java and Python files declare, where a pattern would be misled."""

import pytest

from grader.intake.reading import read_java, read_python


def test_python_imports_are_those_that_run():
    source = b'"""\nimport no\n"""\nimport a.b as c, d; from . import e\nfrom f import (g,\n h)'
    assert read_python(source).modules == (".", ".e", "a.b", "d", "f", "f.g", "f.h")


@pytest.mark.parametrize(
    ("source", "guarded"),
    [
        (b"if ('__main__' == __name__): pass", True),
        (b"def broken(:\n  pass\nif __name__ == '__main__':\n  pass", True),
        (b"'''\nif __name__ == '__main__':\n'''", False),
    ],
)
def test_a_main_guard(source, guarded):
    assert read_python(source).guarded == guarded


def test_java_declarations():
    java = read_java(
        b"package a . b; import c.d.*; import e.F; /* class No */ @interface Note {}\n"
        b'final public @Note class Yes { class Inner {} String s = "void main("; }'
    )
    assert (java.package, java.imported) == ("a.b", ("c.d", "e"))
    assert (java.types, java.has_main) == (("Yes", "Note"), False)


@pytest.mark.parametrize("body", ["void main(String[] a) { int x = ", "} void main() { { {"])
def test_a_broken_java_file_keeps_its_name_and_its_main(body):
    java = read_java(f"import java.util.*\npublic class Game {{ {body}".encode())
    assert (java.types[:1], java.has_main) == (("Game",), True)
