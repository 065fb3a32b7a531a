import re
import shlex
import shutil
import sys

import pexpect
import pytest

from grader.interactive import terminal
from grader.run.recording import Output, Paused

ASSIGNMENT = """
    name: rolls
    parts: [{id: main, cap: 10, reference: ../own}]
    rules: {no-six: {title: never a six}, style: {title: is tidy}}
    """
# The fault shows only under a draw that is chosen during play, with arguments and a file.
REFEREE = """
    from grader.api import failed, passed

    def judge(program, part):
        yield failed("style", "It is untidy.")
        with program.start(program.world(1), args=["a b"], files={"in.txt": "given"}) as play:
            play.type("one")
            play.choose([(5, 6)])
            play.type("two")
            game = play.finish()
        shown = next(line for line in game.lines if line.startswith("rolled"))
        yield failed("no-six", f"It {shown}", game) if " 6 " in shown else passed("no-six")
    """
ROLLS_C = r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include <time.h>
    #include <unistd.h>
    int main(int argc, char **argv) {
        char word[20];
        for (int i = 0; i < 2; i++) {
            printf("Word %d? ", i);
            scanf("%19s", word);
        }
        srand(time(0));
        int roll = rand() % 6 + 1;
        fscanf(fopen("in.txt", "r"), "%19s", word);
        printf("rolled %d %s %s %d %ld.\n", roll, argv[1], word, rand(), time(0));
        usleep(1000);
    }"""
ROLLS_PY = """
    import random, sys, time
    input("Word 0? "), input("Word 1? ")
    print("rolled", random.randint(1, 6), *sys.argv[1:], random.random(), time.time())
    """


@pytest.fixture
def rolls(write):
    return write("rolls", {"assignment.yaml": ASSIGNMENT, "referee.py": REFEREE})


def on_terminal(*arguments):
    words = ["-m", "grader", *map(str, arguments)]
    return pexpect.spawn(sys.executable, words, encoding="utf-8", timeout=120, dimensions=(50, 200))


def test_the_printed_command_deals_the_very_game(run_grader, write, rolls):
    student = write("a student", {"rolls.py": ROLLS_PY})
    report = run_grader("grade", student, "-a", rolls, "--seed", 7).stdout
    command = shlex.split(re.search(r"grader (replay .*)", report)[1])
    found = re.search(r"It (rolled 6 a b .*)", report)[1]
    game = f"Word 0? one\nWord 1? two\n{found}\n"
    assert run_grader(*command, input="one\ntwo\n").stdout == game
    assert run_grader(*command, "--auto").stdout == game
    assert "not the grader's" in run_grader(*command, input="one\n").stderr


@pytest.mark.parametrize(
    ("source", "words", "status", "said"),
    [
        (ROLLS_PY, ["no-sx"], 2, "did you mean `no-six`?"),
        (ROLLS_PY, ["style"], 2, "no game stands behind `style`. It is untidy."),
        (ROLLS_PY, ["no-six", "--file", "b.py"], 2, "did you mean `a.py`?"),
        (ROLLS_PY, ["no-six", "--gdb"], 2, "needs a terminal"),
        (ROLLS_PY.replace("random.randint(1, 6)", "1"), ["no-six"], 0, "passes `no-six` now"),
        (ROLLS_PY + "1 / 0", ["does-not-crash", "--auto"], 0, "ZeroDivisionError"),
        ("print(", ["no-six"], 2, "a.py does not build"),
    ],
)
def test_replay_says_what_happened(run_grader, write, rolls, source, words, status, said):
    done = run_grader("replay", write("student", {"a.py": source}), *words, "-a", rolls, input="")
    assert done.returncode == status and said in done.stderr


@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")
def test_under_gdb_every_run_is_that_game(write, rolls):
    grader = on_terminal("replay", write("s", {"r.c": ROLLS_C}), "no-six", "-a", rolls, "--gdb")
    grader.expect(r"It (rolled 6 a b given \d+ \d+\.)")
    found = grader.match[1]
    run = [("(gdb) ", "run"), ("Word 0? ", "one"), ("Word 1? ", "two")]
    run += [("(gdb) ", "print roll + 100"), ("= 106", None), ("(gdb) ", "continue"), (found, None)]
    for prompt, answer in [("(gdb) ", "break 15"), *run, *run]:
        grader.expect_exact(prompt)
        if answer:
            grader.sendline(answer)
    grader.expect_exact("(gdb) ")
    assert "\x1b_" not in grader.before
    grader.sendline("quit")
    grader.read()
    assert grader.wait() == 0


def test_play_names_a_seed_that_gives_the_same_game(run_grader, write, rolls):
    write("own", {"rolls.py": ROLLS_PY})
    first = run_grader("play", "-a", rolls, input="a\nb\n")
    seed = int(first.stderr.split()[-1])
    assert run_grader("play", "-a", rolls, "--seed", seed, input="a\nb\n").stdout == first.stdout
    assert run_grader("play", "-a", rolls, "--seed", -1, input="a\nb\n").stdout != first.stdout


def test_play_says_where_a_missing_reference_should_be(run_grader, rolls):
    done = run_grader("play", "-a", rolls)
    assert done.returncode == 2 and f"is not at {rolls.parent / 'own'}" in done.stderr


def test_play_clears_hides_a_password_and_takes_single_keys(write, rolls):
    source = """
        import os, sys, termios, tty
        modes = termios.tcgetattr(0)
        modes[3] &= ~termios.ECHO
        termios.tcsetattr(0, termios.TCSANOW, modes)
        word = input("Password? ")
        os.system("clear")
        tty.setcbreak(0)
        print(len(word), "Key? ", end="", flush=True)
        print("got", sys.stdin.read(1))
        """
    write("own", {"keys.py": source})
    grader = on_terminal("play", "-a", rolls)
    grader.expect_exact("Password? ")
    assert grader.waitnoecho()
    grader.sendline("secret")
    grader.expect_exact("\x1b[2J6 Key? ")
    assert "secret" not in grader.before
    grader.send("é")
    grader.expect_exact("got é")
    grader.read()
    assert grader.wait() == 0


ORDINARY = {
    "assignment.yaml": """
        format: 2
        name: count
        parts: [{id: main, cap: 10, reference: ../own, transcripts: [t.yaml]}]
        """,
    "t.yaml": """
        format: 2
        transcripts:
          - {name: typed, transcript: "«ab»\\n«eof»\\nsize 3"}
          - {name: piped, args: [x], stdin: "abcd", stderr: "x", writes: {out.txt: "4"},
             transcript: "size 4"}
        """,
}
COUNTS_C = r"""
    #include <stdio.h>
    int main(int count, char **words) {
        int size = START;
        while (getchar() != EOF) size++;
        if (count > 1) fprintf(stderr, "%s\n", words[1]);
        fprintf(fopen("out.txt", "w"), "%d", size);
        printf("size %d\n", size);
    }"""


def test_replay_and_play_repeat_pipes_files_and_the_end_of_input(run_grader, write):
    spec = write("count", ORDINARY)
    write("own", {"a.c": COUNTS_C.replace("START", "0")})
    student = write("ann", {"a.c": COUNTS_C.replace("START", "10")})
    for way in ({"input": "ab\n"}, {"input": ""}):
        auto = ["--auto"] * (not way["input"])
        done = run_grader("replay", student, "typed", "-a", spec, *auto, **way)
        assert (done.stdout, "`ab` (Ctrl-D)" in done.stderr) == ("ab\nsize 13\n", True)
    done = run_grader("replay", student, "piped", "-a", spec, input="")
    assert done.stdout == "size 14\n"
    for said in ("Arguments: x", "input:\n    abcd", "error:\n    x", "out.txt:\n    14"):
        assert said in done.stderr
    assert "out.txt:\n    4" in run_grader("play", "-a", spec, "--transcript", "piped").stderr
    assert run_grader("play", "-a", spec, input="abc").stdout == "size 3\n"


@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")
def test_under_gdb_input_is_piped_to_every_run(write):
    student = write("ann", {"a.c": COUNTS_C.replace("START", "10")})
    grader = on_terminal("replay", student, "piped", "-a", write("count", ORDINARY), "--gdb")
    for _ in range(2):
        grader.expect_exact("(gdb) ")
        grader.sendline("run")
        grader.expect_exact("size 14")
    grader.sendline("quit")
    grader.read()
    assert grader.wait() == 0


def test_a_person_types_a_whole_line_to_a_line_editor(write, rolls):
    write("own", {"a.py": "import readline\nprint(int(input('Number? ')) * 2)"})
    grader = on_terminal("play", "-a", rolls)
    grader.expect_exact("Number? ")
    assert grader.waitnoecho()
    grader.send("2")
    grader.expect_exact("2")
    grader.sendline("1")
    grader.expect_exact("42")
    grader.read()
    assert grader.wait() == 0


@pytest.mark.parametrize("watched", [True, False])
def test_a_pause_takes_its_time_only_where_a_person_watches(capsys, monkeypatch, watched):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: watched)
    monkeypatch.setattr(terminal.time, "sleep", lambda seconds: print(f"[{seconds}]", end=""))
    terminal.Monitor(echo=True).catch_up([Output(b"a"), Paused(2, 0), Output(b"b")])
    assert capsys.readouterr().out == ("a[2]b" if watched else "ab")


def test_a_program_may_draw_but_not_reconfigure_the_terminal():
    drawn = "\x1b[31m♥\x1b[0m\x1b[H\x1b[2J\r\n\t"
    assert terminal.harmless(drawn) == drawn
    assert terminal.harmless("a\x1b]0;title\x07\x1b[6n\x1b[3J\x1b(0\x9b\x1b\x1b[cb") == "ab"
