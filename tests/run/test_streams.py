"""What goes into a game and what comes out, beyond typed lines and the screen."""

import random
import subprocess

import pytest

from grader.run.recording import END_OF_INPUT, End

COUNTERS = {
    "a.c": """
        #include <stdio.h>
        int main(void) {
            long size = 0;
            while (getchar() != EOF) size++;
            fprintf(stderr, "done\\n");
            printf("%ld\\n", size);
        }
        """,
    "a.py": """
        import sys
        size = len(sys.stdin.buffer.read())
        print("done", file=sys.stderr)
        print(size)
        """,
    "A.java": """
        class A {
            public static void main(String[] words) throws Exception {
                int size = System.in.readAllBytes().length;
                System.err.println("done");
                System.out.println(size);
            }
        }
        """,
}


def played(program, *typed, draws=(), **given):
    with program.start(program.world(0, draws), **given) as play:
        for line in typed:
            play.type(line)
        return play.finish()


@pytest.mark.parametrize("name", COUNTERS)
def test_input_ends_is_piped_and_errors_are_kept_apart(program_of, name):
    program = program_of(name, COUNTERS[name])
    with program.start(program.world(0)) as play:
        play.type("abc")
        play.end_input()
        game = play.finish()
    assert (game.screens[0].visible, game.typed) == (("abc", "done", "4"), ("abc", END_OF_INPUT))
    assert program.repeat(game.setup, game.typed).screens == game.screens

    game = played(program, stdin=bytes(range(256)) * 8000, stderr_apart=True)
    assert (game.screens[0].visible, game.stderr) == (("2048000",), "done\n")
    assert program.repeat(game.setup).events == game.events
    assert played(program, stdin=b"").screens[0].visible == ("done", "0")


def test_a_large_input_may_be_printed_back(program_of):
    program = program_of("a.py", "print(open('/dev/stdin').read())")
    game = played(program, stdin=(b"x" * 99 + b"\n") * 6000)
    assert (game.ending.how, len(game.screens[0].visible)) == (End.EXITED, 6000)


def test_pythons_prompt_and_traceback_are_not_its_standard_error(program_of):
    program = program_of(
        "a.py", "print(input('n? '), file=open('/dev/stderr', 'w'), flush=True)\n1/0"
    )
    game = played(program, "7", stderr_apart=True)
    assert (game.screens[0].visible, game.stderr) == (("n? 7",), "7\n")
    assert (game.ending.how, game.ending.crash.line) == (End.CRASHED, 2)


def test_no_part_of_a_chain_of_exceptions_is_output(program_of):
    program = program_of("a.py", "print('ok')\ntry: int('x')\nexcept ValueError: 1 / 0")
    game = played(program)
    assert (game.screens[0].visible, game.ending.crash.line) == (("ok",), 3)


def test_a_flood_of_errors_is_a_flood(program_of):
    program = program_of("a.py", "import sys\nwhile True: print('x' * 99, file=sys.stderr)")
    assert played(program, stderr_apart=True).ending.how is End.OUTPUT


def test_only_plain_files_that_it_left_are_collected(program_of):
    source = """
        import os
        os.mkdir("out")
        open("out/copy", "wb").write(open("in.bin", "rb").read()[::-1])
        os.symlink("in.bin", "link")
        os.mkfifo("pipe")
        "old.txt"
        """
    program = program_of("a.py", source, **{"old.txt": "handed in"})
    names = ["out/copy", "link", "pipe", "out", "old.txt", "../in.bin"]
    game = played(program, files={"in.bin": b"\0\xff\r\n"}, collect=names)
    assert game.written == {"out/copy": b"\n\r\xff\0"}


def test_colours_are_there_on_request(program_of):
    source = r"""print("a \33[1;92mgo\33[0m \33[48;2;250;220;10m!\33[0m")
print("\33[38;5;196m", input(), "\33[H\33[2Jstill")"""
    game = played(program_of("a.py", source), "")
    assert [screen.lines for screen in game.coloured] == [screen.lines for screen in game.screens]
    assert game.coloured[0].colours[:2] == (
        (0, 2, "go", "green", "", True),
        (0, 5, "!", "", "yellow", False),
    )
    assert game.coloured[1].colours == ((0, 0, "still", "red", "", False),)


def test_draws_know_their_range(program_of):
    source = """
        import random
        print(random.choice("a"), random.randint(1, 7), random.random() < 1, random.randrange(9))
        """
    program = program_of("a.py", source)
    for first in ([], [(0, 1)]):
        game = played(program, draws=[*first, (3, 6), (0, 2), (8, 9)])
        assert game.lines[0] == "a 4 True 8"
        assert game.drawn == (*first, (3, 7), None, (8, 9))


def test_so_do_those_of_cpp_and_a_fixed_seed_gives_the_librarys_numbers(program_of, tmp_path):
    source = """
        #include <iostream>
        #include <random>
        int main() {
            std::mt19937 engine(5);
            for (int most : {1, 7, 900})
                std::cout << std::uniform_int_distribution<int>(1, most)(engine) << " ";
        }
        """
    program = program_of("a.cpp", source)
    assert played(program, draws=[(0, 7), (8, 900)]).drawn == ((0, 7), (8, 900))
    plain = tmp_path / "plain"
    subprocess.run(["g++", "-xc++", "-", "-o", plain], input=source, text=True, check=True)
    assert played(program).lines[0] == subprocess.check_output(plain, text=True).strip()


def test_a_fixed_seed_gives_pythons_own_numbers(program_of):
    numbers = "r.seed(5), r.choice('a'), r.getrandbits(9), r.randint(1, 99), r.random()"
    game = played(program_of("a.py", f"import random as r\nprint(({numbers}))"))
    assert game.lines[0] == str(eval(numbers, {"r": random.Random()}))
