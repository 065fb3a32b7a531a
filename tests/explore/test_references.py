"""References that are refused, what `verify` says of the rest, and the `explore` block itself."""

from random import Random

import pytest

from grader.errors import SpecError
from grader.explore.store import prepare
from grader.spec.explore_answers import parse_template
from grader.verify.exploring import account

NUMBER = "explore: {answers: {Number: ['{0..99}']}%s}"
PYTHON = 'import random, time\nn = int(input("Number? "))\n'
C = """#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) { int n, unset, few[3] = {0}; printf("Number? "); scanf("%%d", &n); %s; }
"""


@pytest.mark.parametrize(
    ("name", "source", "more", "said"),
    [
        ("a.py", PYTHON + "print(1 / (n - 37))", "", r"(?s)line 3.*ZeroDivisionError.*Number\? 37"),
        ("a.py", PYTHON + "while n == 99: print(n)", "", "flooded the screen"),
        ("a.py", PYTHON + 'n == 50 and input("Sure? ")', "", r"(?s)asks `Sure\?`.*Number\? 50"),
        ("a.py", PYTHON + "print(time.time())", "", "list a piece of it under `free`"),
        ("a.py", PYTHON + "print(random.random() < 0.5)", "", "such as `luck: 6`"),
        (
            "a.c",
            C % 'srand(time(0)); printf("%d\\n", rand() % 2 * 6 / 7 + rand() / (RAND_MAX / 50))',
            ", luck: 6",
            "does not cover",
        ),
        ("a.c", C % 'printf("%d\\n", n * 100000000)', "", "undefined behaviour at a.c, line 4"),
        ("a.c", C % 'if (n) unset = 1; printf("%d\\n", unset)', "", r"(?s)never set.*Number\? 0"),
        ("a.c", C % 'printf("%d\\n", 0 * printf("%.0d", few[n % 4]))', "", "undefined behaviour"),
    ],
)
def test_an_unsound_reference_is_refused_with_its_game(exercise, name, source, more, said):
    with pytest.raises(SpecError, match=said):
        prepare(exercise(source, NUMBER % more, name).assignment)


SOURCES = {
    "a.py": 'n = int(input("Number? "))\nif 5 < n <= 200:\n    print(n // 2)\nelse: print("few")\n',
    "a.cpp": """#include <iostream>
        int main() { int n; std::cout << "Number? "; std::cin >> n;
          if (5 < n && n <= 200) { std::cout << n / 2; } else std::cout << "few"; }""",
    "A.java": """public class A { public static void main(String[] args) {
        System.out.print("Number? "); int n = new java.util.Scanner(System.in).nextInt();
        if (5 < n && n <= 200) { System.out.println(n / 2); } else System.out.println("few");
        } }""",
}


@pytest.mark.parametrize("name", SOURCES)
def test_verify_names_what_no_answer_reaches(exercise, name):
    block = "explore: {answers: {Number: ['{5..6}']}}"
    (outcome,) = account(exercise(SOURCES[name], block, name).assignment)
    line = 2 if name == "a.py" else 3
    assert outcome.details == (f"{name}:{line}: `n <= 200` is never false",)
    assert "tell 5 of 8 mutants" in outcome.message


def test_piped_inputs_come_from_the_instructors_maker(exercise):
    maker = (
        "import sys\nprint(end='a b ' * (int(sys.argv[1]) % 7) + '\\n' * (int(sys.argv[1]) % 2))"
    )
    source = "import sys\nprint(len(sys.stdin.read().split()))"
    count = exercise(source, "explore: {piped: make.py}", files={"make.py": maker})
    (check,) = count.grade("split()", "split()[:7]").having("failed")
    assert check.evidence.piped == ("a b a b a b a b ",)


@pytest.mark.parametrize(
    ("block", "said"),
    [
        ("{luck: dice}", "`luck` is `cards`, or a number"),
        ("{luck: 1}", "from 2 up"),
        ("{answers: {a: ['{9..1}']}}", "the smaller first"),
        ("{answers: {a: ['{1-9}']}}", "cannot read"),
        ("{answers: {a: ['{/[a/}']}}", "no regular expression"),
        ("{answers: {a: ['{/((a))/}']}}", "too involved"),
        ("{piped: none.py}", "there is no file"),
        ("{mistakes: [{name: m, edits: [{old: absent}]}]}", "must stand once"),
    ],
)
def test_a_mistake_in_the_block_is_named_with_its_line(exercise, block, said):
    with pytest.raises(SpecError, match=rf"assignment.yaml:5: .*{said}"):
        prepare(exercise("print(1)", f"explore: {block}").assignment)


@pytest.mark.parametrize(
    "text", ["h", "", "{-3..3}", "{0.01..1.5} {/[a-z]+/}", "{/(yes|no)\\d{2,3}x?|q/}", "${1..2}{"]
)
def test_every_answer_that_is_picked_is_one_that_is_allowed(text):
    template, chooser = parse_template(text), Random(0)
    assert all(template.read(template.pick(chooser)) is not None for _ in range(200))
    assert template.read("4") is None
