"""C and C++ are built as the student would, and live in the world that the grader chooses."""

from contextlib import contextmanager

import pytest

from grader.grading import built
from grader.intake.submission import read_submission
from grader.judge.program import Program
from grader.spec.catalogue import find_assignment

BLACKJACK = find_assignment("blackjack")


@pytest.fixture
def build(write):
    """Yields the Program, or the BuildFailure."""

    @contextmanager
    def make(files):
        submission = read_submission(write("work", files), BLACKJACK.spec.limits)
        with built(submission, BLACKJACK) as (sandbox, builds):
            result = next(builds)
            runs = hasattr(result, "argv")
            yield Program(result, sandbox, submission, BLACKJACK, 0, {}) if runs else result

    return make


def test_every_source_of_chance_follows_the_world(build):
    source = """
        #include <chrono>
        #include <cstdio>
        #include <cstdlib>
        #include <ctime>
        #include <random>
        #include <unistd.h>
        int main() {
            srand(time(0));
            srand48(getpid());
            std::random_device device;
            std::mt19937 engine(std::chrono::steady_clock::now().time_since_epoch().count());
            unsigned bytes = 0;
            fread(&bytes, sizeof bytes, 1, fopen("/dev/urandom", "r"));
            printf("%d\\n%f\\n%u\\n%lu\\n%u\\n", rand(), drand48(), device(), engine(), bytes);
        }
    """
    with build({"a.cpp": source}) as program:
        first, again, other = (program.play(program.world(n)).screens[0].visible for n in "aab")
    assert first == again
    assert [mine == theirs for mine, theirs in zip(first, other, strict=True)] == [False] * 5


def test_a_chosen_draw_means_the_same_however_it_is_reduced(build):
    source = """
        #include <cstdio>
        #include <cstdlib>
        #include <random>
        int main() {
            std::mt19937 engine;
            printf("%d ", rand() % 52);
            printf("%d ", int(rand() / (RAND_MAX + 1.0) * 52));
            printf("%d ", int(drand48() * 52));
            printf("%d ", std::uniform_int_distribution<int>(0, 51)(engine));
            engine.seed();
            engine.discard(9999);
            printf("%lu", engine());
        }
    """
    with build({"a.cpp": source}) as program:
        game = program.play(program.world(0, [(7, 52), (51, 52), (0, 52), (30, 52)]))
    # The last number is the one that the C++ standard requires of this engine.
    assert game.lines == ("7 51 0 30 4123659995",)


def test_sleeps_and_clears_are_recorded_and_nothing_is_flushed_for_the_student(build):
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        #include <unistd.h>
        int main() { puts("seen"); printf("late"); sleep(3600); system("clear"); }
    """
    with build({"a.c": source}) as program:
        first, second = program.play(program.world(0)).screens
    assert (first.visible, first.marks[0].seconds, second.visible) == (("seen",), 3600, ("late",))


def test_a_backup_that_defines_the_same_function_does_no_harm(build):
    files = {
        "main.cpp": '#include <cstdio>\n#include "n.h"\nint main() { printf("%d", n()); }',
        "n.h": "int n();",
        "n.cpp": "int n() { return 2; }",
        "n_old.cpp": "int n() { return 1; }",
    }
    with build(files) as program:
        assert program.play(program.world(0)).lines == ("2",)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("int main() {\n  int n = 1\n}", "a.cpp, line 3"),
        ("int f();\nint main() { return f(); }", "`f()` is used but never defined"),
        ("#include <iostream>\nint main() { std::vector<int> v; }", "a.cpp, line 2"),
    ],
)
def test_a_build_failure_is_explained(source, said, build):
    with build({"a.cpp": source}) as failure:
        assert said in failure.message


def test_an_uncaught_exception_is_named_with_its_line(build):
    source = "#include <vector>\nint main() {\n  return std::vector<int>().at(3);\n}"
    with build({"a.cpp": source}) as program:
        crash = program.play(program.world(0)).ending.crash
    assert (crash.file, crash.line) == ("a.cpp", 3)
    assert "std::out_of_range" in crash.cause
