"""Leaks and invalid accesses, found in a run of their own."""

import json
import os
import shutil

import pytest

from grader.grading import built
from grader.intake.submission import read_submission
from grader.judge.memory import judge_memory
from grader.judge.program import Program
from grader.spec.assignment import load_assignment

# One program does everything, since compiling is the dear part. Its argument says what to do.
SOURCE = """\
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <string>
#include <thread>
#include <vector>
struct Node { Node *next; }; void fill() { delete new Node; char all[900]; memset(all, 0, 900); }
Node *kept; void toss(int n) { char few[9]; few[n] = 0; if (n) toss(n - 1); throw n; }
thread_local std::vector<int> mine;
int table[4]; void use() { mine.resize(9); }
int *local() { int n = 1; int *p = &n; return p; }
void quit(char **held) { std::exit(!*held); }
int main(int, char **words) {
    std::string what = words[1];
    int *block = (int *)malloc(4 * sizeof(int)), four = 4, array[4] = {};
    std::cout << "ready" << std::endl;
    if (what == "global") kept = new Node{new Node{}};
    if (what == "exit") { char *held = strdup("x"); quit(&held); }
    if (what == "library") fopen("/dev/null", "r"), use(), std::thread(use).join();
    if (what == "busy") for (int i = 0; i < 20000; i++) try { toss(i % 9); } catch (int) { fill(); }
    if (what == "leak") block = nullptr;
    if (what == "cycle") { Node *ring = new Node; ring->next = new Node{ring}; }
    if (what == "heap") block[four] = 1;
    if (what == "stack") four = array[four];
    if (what == "table") four = table[four];
    if (what == "freed") { free(block); return block[1]; }
    if (what == "twice") free(block);
    if (what == "mismatch") delete new int[2];
    if (what == "dangling") four = *local();
    if (what == "unset") { Node *n = new Node; if (n->next) kept = n->next->next; delete n; }
    free(block);
}
"""
CLEAN = ["nothing", "global", "exit", "library", "busy"]
FAULTY = {
    "leak": (16, "never freed 1 block (16 bytes), allocated at a.cpp, line 16"),
    "cycle": (23, "never freed 2 blocks"),
    "heap": (24, "writes outside a block that it allocated. It was allocated at a.cpp, line 16"),
    "stack": (25, "reads outside a local array"),
    "table": (26, "reads outside a global array"),
    "freed": (27, "reads memory that it has already freed. It was freed at a.cpp, line 27"),
    "twice": (32, "frees the same memory twice. It was freed at a.cpp, line 28"),
    "mismatch": (29, "does not match its allocation"),
    "dangling": (30, "a local variable that no longer exists"),
    "unset": (31, "through a pointer that points nowhere"),
}


@pytest.mark.parametrize("toolchain", ["system", "clang", "new"])
def test_each_mistake_is_named_with_its_line_and_nothing_else_is(
    course, write, use_toolchain, toolchain
):
    use_toolchain(toolchain)
    assignment = load_assignment(course(["ready"]).folder)
    submission = read_submission(write("work", {"a.cpp": SOURCE}), assignment.spec.limits)
    with built(submission, assignment) as (sandbox, builds):
        program = Program(next(builds), sandbox, submission, assignment, 0, {})

        def judged(what):
            with program.start(program.world(0), args=[what]) as play:
                game = play.finish()
            return judge_memory("rule", program, game)

        assert {what: judged(what) for what in CLEAN} == dict.fromkeys(CLEAN)
        for what, (line, said) in FAULTY.items():
            finding = judged(what)
            assert finding and said in finding.message, (what, finding and finding.message)
            assert (finding.status, finding.file, finding.line) == ("failed", "a.cpp", line), what


def test_only_the_check_that_asks_for_it_pays_for_a_leak(course):
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) { char *name = malloc(9); printf("Name? "); scanf("%8s", name); puts(name); }
    """
    dialogue = "Name? «Ann»\nAnn"
    grade = course([dialogue, {"transcript": dialogue, "memory": "checked"}])
    result = grade({"a.c": source})
    assert (result.score, list(result.failed), result.failed["t1"].line) == (5, ["t1"], 4)
    assert grade({"a.c": source.replace("puts(name);", "puts(name); free(name);")}).score == 10
    assert grade({"a.py": "print(input('Name? '))"}).score == 10


def test_a_course_that_always_sanitizes_can_run(course):
    grade = course(["hi"], build={"flags": ["-fsanitize=address,undefined"]})
    assert grade({"a.c": '#include <stdio.h>\nint main(void) { puts("hi"); }'}).score == 10


def test_memory_is_checked_where_landlock_closes_proc(course, write, tmp_path, run_grader):
    """As in Docker. A `bwrap` that fails leaves Landlock."""
    (tmp_path / "bwrap").symlink_to(shutil.which("false"))
    checks = [
        {"args": [what], "transcript": "ready", "memory": "checked"}
        for what in ("busy", "dangling", "leak")
    ]
    arguments = [
        write("work", {"a.cpp": SOURCE}),
        "--assignment",
        course(checks).folder,
        "--json",
        "-",
    ]
    done = run_grader(
        "grade",
        *arguments,
        "--allow-uncontained",
        env={**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"},
    )
    report = json.loads(done.stdout)
    if "landlock" not in report["layers"]:
        pytest.skip("this kernel has no Landlock")
    failed = [
        (c["id"], c["line"]) for c in report["programs"][0]["checks"] if c["status"] != "passed"
    ]
    assert failed == [("t1", 30), ("t2", 16)]
