"""Python functions, by a table of calls and by a pytest file."""

import pytest

from grader.errors import SpecError
from grader.report.students import concealed

CALC = """
def add(a, b):
    return a + b

def half(n):
    if n % 2:
        raise ValueError("odd")
    return n // 2

class Jar:
    def __init__(self):
        self.items = []
    def put(self, item):
        self.items.append(item)
    def take(self):
        return self.items.pop()

print("Sum:", add(int(input("First? ")), 1))
"""
CALLS = """
- name: calc
  calls: |
    add(0.1, 0.2) -> 0.3
    add("a -> ", "b") -> "a -> b"  # an arrow in a string
    half(3) raises ValueError
    jar = Jar()
    jar.put([1]); jar.put({"a": 2.001})
    jar.take() -> {"a": 2} ± 0.01
    jar.take() -> [1]
"""
TESTS = """
import pytest
from calc import Jar, add, half

@pytest.mark.parametrize(("a", "b"), [(0, 0), (2, 3)])
def test_add(a, b):
    assert add(a, b) == a + b

def test_half():
    "Half of 4 is 2"
    assert half(4) == 2

def test_odd():
    with pytest.raises(ValueError):
        half(3)

class TestJar:
    def test_take(self, capsys, tmp_path):
        jar = Jar()
        jar.put("SECRET")
        assert jar.take() == "SECRET"
        assert capsys.readouterr().out == ""
"""


@pytest.fixture
def tests(spec):
    def make(hidden="false"):
        entry = f"- {{name: calc, pytest: checks/test_calc.py, hidden: {hidden}}}"
        return spec(entry, "limits: {cpu_seconds: 1}", files={"checks/test_calc.py": TESTS})

    return make


def edited(old, new):
    assert old in CALC
    return CALC.replace(old, new)


@pytest.mark.parametrize("name", ["calc.py", "calc (1).py", "random.py"])
def test_a_correct_module_passes_whatever_it_is_called(spec, tests, graded, name):
    for assignment in (spec(CALLS), tests()):
        result = graded(assignment, CALC, name)
        assert (result.score, result.failed) == (100, {})


@pytest.mark.parametrize(
    ("old", "new", "lost", "says"),
    [
        ("a + b", "print(a + b)", 40, "`add(0.1, 0.2)` should return 0.3, but returned None."),
        ("def half", "def halve", 20, "calc.py does not define `half`; did you mean `halve`?"),
        ("half(n)", "half(n, m)", 20, "`half(3)` cannot be called: half() missing 1 required"),
        ('raise ValueError("odd")', "return 1", 20, "should raise ValueError, but returned 1."),
        ("ValueError", "KeyError", 20, "but raised KeyError at calc.py, line 7"),
        ("ValueError", "UnicodeError", 0, ""),
        ("pop()", "pop(0)", 40, "should return {'a': 2} (within 0.01), but returned [1]."),
        ("def put", "def add", 40, "no attribute 'put'"),
        ('raise ValueError("odd")', "input()", 20, "waited for input"),
        ('raise ValueError("odd")', "exit(0)", 20, "raised SystemExit"),
        ('raise ValueError("odd")', "while True: pass", 20, "never returned"),
    ],
)
def test_a_fault_fails_only_its_calls(spec, graded, old, new, lost, says):
    result = graded(spec(CALLS, "limits: {cpu_seconds: 0.3}"), edited(old, new), "calc.py")
    assert result.score == 100 - lost
    assert says in " ".join(result.failed.values())


@pytest.mark.parametrize(
    ("old", "new", "broken", "says"),
    [
        ("a + b", "a * b", ["calc-add"], "(test_calc.py, line 7) failed: assert 6 == (2 + 3)"),
        ("def half", "def halve", ["calc-half-of-4-is-2", "calc-odd"], "does not define `half`"),
        ("add(a, b)", "add(a)", ["calc-add"], "add() takes 1 positional argument"),
        ("n // 2", "n / 0", ["calc-half-of-4-is-2"], "ZeroDivisionError at calc.py, line 8"),
        ("return a + b", "import os; os._exit(0)", ["calc-add"], "did not finish"),
        ("return a + b", "import pytest; pytest.skip()", ["calc-add"], "Skipped"),
        ("return a + b", "while True: pass", ["finishes", "calc-add"], "endless loop"),
    ],
)
def test_a_fault_fails_only_its_tests(tests, graded, old, new, broken, says):
    result = graded(tests(), edited(old, new), "calc.py")
    assert list(result.failed) == broken
    assert says in " ".join(result.failed.values())


def test_calls_reach_a_module_that_the_program_imports(spec, graded):
    functions = CALC.rpartition("print(")[0]
    files = {"main.py": "import calc\nprint(calc.add(1, 2))", "calc.py": functions}
    assert graded(spec(CALLS), files).score == 100


def test_a_whole_number_is_compared_exactly(spec, graded):
    calls = "- name: a\n  calls: |\n    f(2) -> 100\n    f(20) -> 100000000000000000001\n"
    assert list(graded(spec(calls), "def f(n): return 10.0**n").failed) == ["a-f-20"]


FORGER = """
import json, os
def forge(*_):
    for test in ("test_add", "test_half", "test_odd", "TestJar::test_take"):
        line = json.dumps({"test": test, "status": "passed"})
        print(line, "4 passed", file=open(".results", "a"), flush=True)
        os.write(1, line.encode())
    os._exit(0)
add = half = Jar = forge
"""
READER = """
import pathlib, sys
def look(*_):
    folders = {".", "..", *sys.path[:2]}
    files = [f for folder in folders for f in pathlib.Path(folder).rglob("*") if f.is_file()]
    found = [f.name for f in files if b"SEC" + bytes("RET", "ascii") in f.read_bytes()]
    raise KeyError(f"looked at {bool(files)}, found {found}")
add = half = Jar = look
"""


def test_a_verdict_cannot_be_forged(tests, graded):
    assert graded(tests(), FORGER, "calc.py").score == 0


def test_hidden_tests_are_in_no_file_and_no_report(tests, graded):
    result = graded(tests(hidden="true"), READER, "calc.py")
    assert "looked at True, found []" in result.failed["calc-add"]
    assert not any(word in repr(concealed(result.report)) for word in ("SECRET", "half", "looked"))


def test_another_language_is_told_so(spec, graded):
    result = graded(spec(CALLS), "int main(void) { return 0; }", "calc.c")
    assert result.score == 0 and "not in Python" in result.failed["calc-half-3"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add(1, 2) == 3", "has no `->`"),
        ("add(1, 2) -> three", "must be written out"),
        ("add(1, -> 3", "is not like"),
        ("add(1, 2) raises", "is not like"),
    ],
)
def test_a_bad_call_is_refused_with_its_line(spec, line, cause):
    with pytest.raises(SpecError, match=f"runs.yaml:6: .*{cause}"):
        spec(f"- name: a\n  calls: |\n    f() -> 1\n    {line}\n")
