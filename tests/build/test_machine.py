"""A fault of the machine is never the student's, and every ordinary toolchain works."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from grader import cache
from grader.errors import MachineError

PART_7 = Path(__file__).parents[2] / "fixtures/blackjack/solutions/pine/part7.cpp"
HELLO = '#include <stdio.h>\nint main(void) { puts("hi"); }'


def score(run_grader, **env):
    done = run_grader("grade", PART_7, "--json", "-", env={**os.environ, **env})
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["score"]


@pytest.mark.parametrize("toolchain", ["clang", "ccache", "new"])
def test_a_flawless_part_7_gets_100(run_grader, use_toolchain, toolchain):
    use_toolchain(toolchain)
    assert score(run_grader) == 100


def test_a_cache_whose_files_are_cut_in_half_heals(run_grader, tmp_path):
    folder = tmp_path / "cache"
    assert score(run_grader, GRADER_CACHE=str(folder)) == 100
    for file in filter(Path.is_file, folder.rglob("*")):
        os.truncate(file, file.stat().st_size // 2)
    assert score(run_grader, GRADER_CACHE=str(folder)) == 100


@pytest.mark.parametrize(
    ("damage", "made"),
    [
        (lambda file: None, 1),
        (lambda file: os.utime(file, (1, 1)), 1),
        (lambda file: (file.write_text("wrong"), os.utime(file, (1, 1))), 2),
        (lambda file: file.write_text("ri"), 2),
        (Path.unlink, 2),
        (lambda file: (shutil.rmtree(file.parent), file.parent.write_text("")), 2),
    ],
    ids=["none", "copied", "same size", "cut", "gone", "a file"],
)
def test_an_entry_is_made_again_only_if_it_is_damaged(tmp_path, monkeypatch, damage, made):
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path))
    calls = []

    def file():
        return cache.entry("a", [], lambda to: calls.append((to / "f").write_text("right"))) / "f"

    damage(file())
    assert (file().read_text(), len(calls)) == ("right", made)


def test_a_full_temporary_folder_is_exit_3(course, write, tmp_path, run_grader):
    small = write("small", {})
    arguments = ["grade", write("work", {"a.c": HELLO}), "--assignment", course(["hi"]).folder]
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=12k", "tmpfs", small], capture_output=True
    ).returncode:
        pytest.skip("only root can mount a small disk")
    try:
        done = run_grader(*arguments, env={**os.environ, "TMPDIR": str(small)})
    finally:
        subprocess.run(["umount", small], check=True)
    assert (done.returncode, done.stdout) == (3, "")
    assert "full" in done.stderr or "No space" in done.stderr
    assert "10 / 10" in run_grader(*arguments).stdout


def test_a_compiler_that_breaks_later_is_not_blamed_on_a_student(
    course, tmp_path, monkeypatch, run_grader
):
    """The script and its size and time stay the same, so nothing in the cache is made again."""
    monkeypatch.setenv("GRADER_CACHE", str(tmp_path / "cache"))
    (script := tmp_path / "gcc").write_text(f'#!/bin/sh\nexec {shutil.which("gcc")} "$@" -DA\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    grade, before = course(["hi"]), script.stat()
    assert (grade({"a.c": HELLO}).score, grade({"a.c": "int main() { oops }"}).score) == (10, 0)
    script.write_text(script.read_text().replace("-DA", "-lA"))
    os.utime(script, ns=(before.st_mtime_ns,) * 2)
    with pytest.raises(MachineError, match=r"known to be good.*-lA"):
        grade({"a.c": HELLO.replace("puts", "int class; puts")})
    (tmp_path / "javac").write_text("#!/bin/sh\nexit 1")  # so that doctor need not prepare Java
    (tmp_path / "javac").chmod(0o755)
    done = run_grader("doctor")
    assert done.returncode == 3
    assert "no   C                it does not work" in done.stdout


OLD_C = """
    #include <stdio.h>
    typedef enum { false, true } bool;
    int shared;
    twice(n) int n; { return 2 * n; }
    main(count, words) int count; char **words; {
        char *text = malloc(9);
        int *wrong = text;
        printf("%d\\n", later(twice(3)) + atoi("0"));
    }
    int later(int n) { return n + 1; }
"""
OLD_CXX = """
    #include <cstdio>
    using namespace std;
    void f() throw(int) {}
    int main() { register int n = 7; printf("%d\\n", n); }
"""
NEW_CXX = """
    #include <cstdio>
    int main() { auto n = 7uz; if consteval {} printf("%zu\\n", n); }
"""
ENGINE = """
    #include <iostream>
    #include <random>
    int main() {
        std::mt19937 engine{std::random_device{}()};
        std::cout << std::uniform_int_distribution<int>(1, 100)(engine) << "\\n";
    }
"""


@pytest.mark.parametrize("toolchain", ["system", "clang-script", "new"])
def test_what_an_ordinary_compiler_takes_builds_and_is_steered(course, use_toolchain, toolchain):
    use_toolchain(toolchain)
    programs = [{"a.c": OLD_C, "b.c": "int shared;"}, {"a.cpp": OLD_CXX}, {"a.cpp": NEW_CXX}]
    for files in programs:
        assert (result := course(["7"])(files)).score == 10, result
    assert course([{"transcript": "7", "draws": ["6 of 100"]}])({"a.cpp": ENGINE}).score == 10


def test_cxx_23_and_c_23_have_their_libraries(course, use_toolchain):
    use_toolchain("new")
    assert (
        course(["7"])({"a.cpp": '#include <print>\nint main() { std::println("{}", 7); }'}).score
        == 10
    )
    assert (
        course(["hi"])(
            {"a.c": HELLO.replace("puts", "bool b = true; auto p = nullptr; puts")}
        ).score
        == 10
    )


@pytest.mark.parametrize(
    ("header", "call"),
    [
        ("ncurses.h", "curses_version()"),
        ("readline/readline.h", "rl_library_version"),
        ("pthread.h", "pthread_self() && &pthread_create"),
    ],
)
def test_the_usual_libraries_are_linked(course, header, call):
    source = f'#include <stdio.h>\n#include <{header}>\nint main() {{ if ({call}) puts("hi"); }}'
    assert course(["hi"])({"a.c": source}).score == 10
