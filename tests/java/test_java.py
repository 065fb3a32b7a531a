"""The Java toolchain and the Java world, through a real JDK."""

from contextlib import contextmanager

import pytest

from grader.api import End, Program
from grader.build.java_sources import find_mains, needed_by, read_sources
from grader.build.toolchain import BuildFailure
from grader.build.work import Work
from grader.grading import built
from grader.intake.submission import read_submission
from grader.limits import Limits
from grader.spec.assignment import load_assignment

SPEC = "name: any\nlanguages: [java]\nparts: [{id: all, cap: 100}]\n"

# One program does everything, since compiling is the dear part. Its argument says what to do.
EVERYTHING = """
package school.week1;
import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

public class Everything extends Thread {
    static class Loaded extends Random { int roll() { return super.nextInt(6); } }
    interface Nap { void take(long length) throws Exception; }
    static final long BIG = 1L << 40;

    static int deep(int n) { return deep(n + 1) + 1; }

    public static void main(String[] args) throws Exception {
        int wide = 0;
        wide += 1000;
        switch (wide) { case 1: case 2: case 3: return; default: }
        switch (args[0]) {
            case "draw":
                Random plain = new Random(), local = ThreadLocalRandom.current();
                Random secure = new SecureRandom();
                Supplier<Random> maker = Random::new;
                System.out.println(Arrays.asList(
                    plain.nextInt(6), Math.abs(plain.nextInt() % 6), (int) (plain.nextDouble() * 6),
                    (int) (plain.nextFloat() * 6), (int) Math.floorMod(plain.nextLong(), 6L),
                    plain.ints(1, 0, 6).sum(), local.nextInt(6), secure.nextInt(600) % 6,
                    ThreadLocalRandom.current().nextInt(1, 7) - 1, (int) (Math.random() * 6),
                    new Loaded().roll(), maker.get().nextInt(6),
                    new SplittableRandom().nextInt(6)));
                List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8));
                Collections.shuffle(list);
                System.out.println(list + " " + System.nanoTime() + " " + new Date().getTime()
                    + " " + java.time.LocalDateTime.now() + " " + Calendar.getInstance().getTime());
                break;
            case "seeded":
                Random seeded = new Random(42);
                System.out.println(seeded.nextInt(100) + " " + seeded.nextDouble() + " "
                    + seeded.nextLong() + " " + seeded.nextBoolean() + " " + seeded.nextGaussian());
                break;
            case "pause":
                long start = System.currentTimeMillis();
                System.out.println("♥");
                Thread.sleep(60_000);
                sleep(500);
                TimeUnit.MINUTES.sleep(2);
                Nap nap = TimeUnit.SECONDS::sleep;
                nap.take(3);
                new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();
                System.out.println((System.currentTimeMillis() - start) / 1000);
                break;
            case "ask":
                for (int i = 0; i < 2; i++) {
                    System.out.print("? ");
                    String word = new Scanner(System.in).next();
                    System.out.println(word + new Random().nextInt(100));
                }
                break;
            case "index":
                System.out.println("before");
                new ArrayList<String>().get(3);
            case "deep":
                deep(0);
            case "memory":
                System.out.println(new long[1 << 28].length);
            default:
                System.exit(1);
        }
    }
}
"""


@contextmanager
def building(folder):
    (folder.parent / "assignment.yaml").write_text(SPEC)
    assignment = load_assignment(folder.parent)
    submission = read_submission(folder, Limits())
    with built(submission, assignment) as (sandbox, builds):
        build = next(builds)
        failed = isinstance(build, BuildFailure)
        yield build if failed else Program(build, sandbox, submission, assignment, 0, {})


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """Saved as Notepad would, under the name that a course platform gives a second upload."""
    folder = tmp_path_factory.mktemp("java") / "work"
    folder.mkdir()
    (folder / "Everything-1.java").write_bytes(EVERYTHING.replace("\n", "\r\n").encode("utf-16"))
    with building(folder) as program:
        yield program


def run(program, what, label=0, draws=()):
    with program.start(program.world(label, draws), args=[what]) as play:
        return play.finish()


def test_chosen_draws_reach_every_random_source(everything):
    wanted = [(5 * i + 2) % 6 for i in range(13)]
    game = run(everything, "draw", draws=[(k, 6) for k in wanted])
    assert game.lines[0] == str(wanted)
    assert game.randomness.draws == 13 + 7


def test_a_world_repeats_and_another_differs(everything):
    first, again, other = (run(everything, "draw", label).lines for label in (1, 1, 2))
    assert first == again
    assert first[0] != other[0]
    assert first[1] != other[1]


def test_a_seeded_generator_gives_the_sequence_that_java_specifies(everything):
    sequence = "30 0.05466526274716077 884324181205335268 true -1.2314225495957323"
    assert run(everything, "seeded").lines[0] == sequence


def test_sleeps_and_clears_are_recorded_and_move_the_clock(everything):
    before, after = run(everything, "pause").screens
    assert before.visible == ("♥",)
    assert [mark.seconds for mark in before.marks] == [60, 0.5, 120, 3]
    assert after.visible == ("183",)


def test_draws_are_chosen_during_play_with_a_scanner_for_each_question(everything):
    with everything.start(everything.world(0), args=["ask"]) as play:
        for word, k in (("a", 41), ("b", 7)):
            play.choose([(k, 100)])
            play.type(word)
        assert play.finish().screens[0].visible == ("? a", "a41", "? b", "b7")


def test_an_uncaught_exception_names_the_students_line(everything):
    game = run(everything, "index")
    crash = game.ending.crash
    assert "IndexOutOfBoundsException" in crash.cause
    assert crash.file == "Everything-1.java"
    assert ".get(3)" in EVERYTHING.split("\n")[crash.line - 1]
    assert game.screens[0].visible == ("before",)


@pytest.mark.parametrize(
    ("what", "end"), [("deep", End.CRASHED), ("memory", End.MEMORY), ("exit", End.EXITED)]
)
def test_endings(everything, what, end):
    assert run(everything, what).ending.how is end


def test_a_compile_error_names_the_file_and_the_missing_import(write):
    source = "public class A {\n  public static void main(String[] a) { Random r; }\n}\n"
    with building(write("work", {"my game.java": source})) as failure:
        assert (failure.file, failure.line) == ("my game.java", 2)
        assert "class `Random`" in failure.message


def test_a_program_without_main_is_told_so(write):
    with building(write("work", {"A.java": "class A { /* void main( */ }"})) as failure:
        assert "has no `public static void main" in failure.message


def test_only_the_files_that_a_program_uses_are_built(write):
    files = {
        "src/app/Game.java": "package app; import parts.*; class Game { void main() { Cup c; } }",
        "src/parts/Cup.java": "package parts; public class Cup { Die die; /* Broken */ }",
        "src/parts/Cup (1).java": "package parts; public class Cup { old }",
        "src/parts/Things.java": "package parts; class Die {}",
        "src/parts/Broken.java": "package parts; class Broken {",
        "src/module-info.java": "module game {}",
    }
    submission = read_submission(write("work", files), Limits())
    (main,) = find_mains(work := Work(submission.files))
    sources = read_sources(work)
    used = [source.name.rpartition("/")[2] for source in needed_by(sources[main], sources)]
    assert used == ["Game.java", "Cup.java", "Things.java"]
