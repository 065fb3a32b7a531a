"""Correct programs that do something unusual, each graded on adding two numbers."""

import shutil
from pathlib import Path

import pytest

from grader.grading import Options, grade
from grader.run import locales
from grader.run.recording import End

PYTHON = """
a = int(input("First? "))
print("Sum:", a + int(input("Second? ")))
"""
C = """
#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <unistd.h>
int ask(const char *prompt) {
    int number;
    printf("%s", prompt);
    fflush(stdout);
    BEFORE_READING;
    scanf("%d", &number);
    getchar();
    return number;
}
int main(void) {
    int a = ask("First? "), b = ask("Second? ");
    printf("Sum: %d\\n", a + b);
}
"""
BEFORE_READING = {
    "select": """fd_set keys;
        do { FD_ZERO(&keys); FD_SET(0, &keys); }
        while (!select(1, &keys, 0, 0, &(struct timeval){0}))""",
    "poll and nap": "while (!poll(&(struct pollfd){0, POLLIN}, 1, 0)) usleep(1000)",
    "poll with a time-out": "if (!poll(&(struct pollfd){0, POLLIN}, 1, 1)) exit(1)",
    "count the keys": "for (int keys = 0; !keys;) ioctl(0, FIONREAD, &keys)",
    "read without waiting": """int key;
        fcntl(0, F_SETFL, O_NONBLOCK);
        while ((key = getchar()) == EOF) clearerr(stdin);
        ungetc(key, stdin)""",
    "windows": 'system("color 0A && title Sum"); system("PAUSE>nul")',
}
BEFORE_PYTHON = {
    "readline": "import readline",
    "asyncio": "import asyncio\nasyncio.run(asyncio.sleep(30))",
    "input beside asyncio": """import asyncio, builtins
async def ask(prompt):
    return await asyncio.wait_for(asyncio.to_thread(builtins.input, prompt), 5)
def input(prompt): return asyncio.run(ask(prompt))""",
    "pool": """import multiprocessing
with multiprocessing.Pool() as pool: assert pool.map(abs, [-1, 2]) == [1, 2]""",
    "executor": """import concurrent.futures as futures, multiprocessing
with futures.ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
    assert pool.submit(abs, -1).result() == multiprocessing.Value("i", 1).value""",
    "many threads": """import concurrent.futures as futures, time
with futures.ThreadPoolExecutor(20) as pool: list(pool.map(time.sleep, range(20)))""",
    "time-outs": """import queue, threading
assert not threading.Event().wait(30)
try: queue.Queue().get(timeout=30)
except queue.Empty: pass""",
    "polling": """import select, sys
def input(prompt):
    print(prompt, end="", flush=True)
    while not select.select([sys.stdin], [], [], 0)[0]: pass
    return sys.stdin.readline()""",
    "watching the clock": "import time\nend = time.time() + 30\nwhile time.time() < end: pass",
    "windows": "import os, subprocess\nos.system('chcp 65001')\nsubprocess.call('cls', shell=True)",
}


@pytest.fixture
def graded(write, adding):
    return lambda name, text: grade(write("ann", {name: text}), adding, Options())


def complaints(report):
    return [c for p in report.programs for c in p.checks if c.status != "passed"]


@pytest.mark.parametrize("way", BEFORE_READING)
def test_in_c(graded, way):
    report = graded("a.c", C.replace("BEFORE_READING", BEFORE_READING[way]))
    assert (report.score, complaints(report)) == (10, [])
    assert ("only Windows has" in str(report.programs[0].remarks)) == (way == "windows")


@pytest.mark.parametrize("way", BEFORE_PYTHON)
def test_in_python(graded, way):
    report = graded("a.py", BEFORE_PYTHON[way] + PYTHON)
    assert (report.score, complaints(report)) == (10, [])
    assert ("only Windows has" in str(report.programs[0].remarks)) == (way == "windows")


@pytest.mark.parametrize(
    ("command", "ran"),
    [("CLS", {"cls"}), ("clear", {"clear"}), ("clear || cls", {"clear"}), ("cls || clear", set())],
)
@pytest.mark.parametrize("name", ["a.c", "a.py"])
def test_a_referee_sees_which_command_cleared(program_of, name, command, ran):
    source = {
        "a.c": f'#include <stdlib.h>\nint main(void) {{ system("{command}"); }}',
        "a.py": f'import os\nos.system("{command}")',
    }
    program = program_of(name, source[name])
    game = program.play(program.world(0))
    assert (game.commands, game.screens[-1].cleared, game.screens[-1].visible) == (ran, True, ())


def test_curses_shows_what_a_person_would_see(program_of):
    source = """
        import curses
        def main(screen):
            curses.echo()
            screen.addstr(0, 0, "=" * 30)
            screen.hline(1, 0, curses.ACS_HLINE, 3)
            screen.addstr(2, 4, "Number? ")
            screen.addstr(3, 4, f"Twice: {2 * int(screen.getstr())}")
            screen.getch()
        curses.wrapper(main)
        """
    program = program_of("a.py", source)
    for number in (4, 21):
        game = program.play(program.world(0), [str(number), "q"])
        seen = ("=" * 30, "───", f"    Number? {number}", f"    Twice: {2 * number}")
        assert seen in [tuple(line.removesuffix("q") for line in s.visible) for s in game.screens]
        assert game.ending.how is End.EXITED


GROUPED = """
    import locale
    locale.setlocale(locale.LC_ALL, "en_US.UTF-8")
    a = int(input("First? "))
    print("Sum:", a + int(input("Second? ")) if f"{1234:n}" == "1,234" else "?")
    """


@pytest.mark.skipif(not shutil.which("localedef"), reason="needs the package `locales`")
def test_a_named_locale_is_made(graded):
    assert graded("a.py", GROUPED).score == 10


def test_a_locale_that_cannot_be_made_goes_to_a_person(graded, monkeypatch, tmp_path):
    monkeypatch.setattr(locales, "_DEFINITIONS", tmp_path)
    report = graded("a.py", GROUPED)
    assert report.needs_review
    assert all("lacks the locale en_US.UTF-8" in check.message for check in complaints(report))


def test_python_closes_files_and_deletes_objects_at_its_end(program_of):
    source = """
        class Letter:
            def __del__(self): print("sent")
        letter, out = Letter(), open("letter.txt", "w")
        out.write("Dear Ann")
        """
    program = program_of("a.py", source)
    with program.start(program.world(0), collect=["letter.txt"]) as play:
        assert play.finish().written == {"letter.txt": b"Dear Ann"}
        assert play.finish().screens[0].visible == ("sent",)


WITH_LIBRARIES = {
    "readline/readline.h": """
        int main(void) {
            int a = atoi(readline("First? "));
            printf("Sum: %d\\n", a + atoi(readline("Second? ")));
        }""",
    "ncurses.h": """
        int main(void) {
            int a, b;
            initscr();
            printw("First? ");
            scanw("%d", &a);
            printw("Second? ");
            scanw("%d", &b);
            printw("Sum: %d\\n", a + b);
            refresh();
            endwin();
        }""",
}


@pytest.mark.parametrize("header", WITH_LIBRARIES)
def test_in_c_with_a_library_for_the_terminal(graded, header):
    if not Path("/usr/include", header).exists():
        pytest.skip(f"needs {header}")
    includes = "".join(f"#include <{name}>\n" for name in ("stdio.h", "stdlib.h", header))
    report = graded("a.c", includes + WITH_LIBRARIES[header])
    assert (report.score, complaints(report)) == (10, [])
