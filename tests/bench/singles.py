"""One command on one submission, as a whole process."""

import re
import sys

import pexpect
from measuring import (
    GRADER,
    ROOT,
    SOLUTIONS,
    Row,
    at_most,
    compile_plainly,
    duration,
    grade_fully,
    require,
    run,
    write_unseen,
)

# One-file solutions of part 7. The baseline depends much on what a file includes.
PART7 = {
    "ironwood/proj2.cpp": ("iostream", 1.5),
    "maple/Blackjack.cpp": ("iostream", 1.5),
    "larch/main.cpp": ("<random>", 1.2),
    "oak/project2_final.cpp": ("stdio", 2),
}
CHECKED = {"part5": "elm/Blackjack.cpp", "part7": "ironwood/proj2.cpp"}
OTHERS = {
    "a card-shuffle": (
        "card-shuffle",
        "fixtures/card-shuffle/solutions/long-names/Quillbrook_306L8.cpp",
        2,
    ),
    "an exercise judged from its reference": (
        ROOT / "docs/examples/pig",
        "fixtures/exercises/pig/fixtures/solutions/alder/pig.cpp",
        3,
    ),
}

# No stub reaches a generator that the student wrote, so such a deck cannot be stacked.
OWN_GENERATOR = b"""#include<ctime>
// The next random number.
int own() {
  static unsigned long long state = time(0);
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return state >> 33;
}
"""
LIGHT = re.compile(r"click(\..*)?|grader(\.errors|\.cli(\..*)?)?")


def grade(bench):
    for file, (includes, limit) in PART7.items():
        work = f"full grade, {file.partition('/')[0]} ({includes})"
        yield _against_compiling(bench, work, (SOLUTIONS / file).read_bytes(), grade_fully, limit)
    source = (SOLUTIONS / "ironwood/proj2.cpp").read_bytes()
    source = re.sub(rb"\brand\(\)", b"own()", source).replace(b"#include<ctime>\n", OWN_GENERATOR)
    require(source.count(b"own()") == 3, "ironwood no longer draws as this benchmark expects")
    yield _against_compiling(bench, "full grade, deck cannot be stacked", source, grade_fully, 4)


def check(bench):
    for part, file in CHECKED.items():
        yield _against_compiling(
            bench,
            f"check of {part}, {file.partition('/')[0]}",
            (SOLUTIONS / file).read_bytes(),
            lambda copy, part=part: run([GRADER, "check", copy, "--part", part]),
            1.25,
        )


def watch(bench):
    """From a save to the verdict, with the wait in which the grader makes sure that it is whole."""
    source = (SOLUTIONS / CHECKED["part7"]).read_bytes()
    file = bench.unseen(source)
    with pexpect.spawn(str(GRADER), ["check", str(file), "--watch"], encoding="utf-8") as child:

        def verdict():
            child.expect_exact("Waiting for the next save")
            require("passes as" in child.before, f"a correct program fails:\n{child.before}")

        verdict()
        ours, theirs = bench.medians(
            lambda: (write_unseen(file.parent, source), verdict()),
            lambda: compile_plainly(bench.unseen(source)),
        )
    yield at_most("a further check under --watch", ours, "plain g++", theirs, 1)


def python(bench):
    native = (SOLUTIONS / CHECKED["part7"]).read_bytes()

    def grade_python():
        folder = bench.folder()
        for file in (ROOT / "reference/blackjack").glob("*.py"):  # each imports the one before
            write_unseen(folder, file.read_bytes(), file.name)
        grade_fully(folder / "part7.py")

    ours, theirs = bench.medians(grade_python, lambda: grade_fully(bench.unseen(native)))
    yield at_most("a Python part 7", ours, "a C++ one", theirs, 1.5)


def others(bench):
    for work, (assignment, file, limit) in OTHERS.items():
        yield _against_compiling(
            bench,
            work,
            (ROOT / file).read_bytes(),
            lambda copy, assignment=assignment: grade_fully(copy, "-a", assignment),
            limit,
        )


def help_imports(bench):
    """Heavy is anything but the standard library, click and the grader's own command line."""
    heavy = sorted(
        name
        for name in _imports(GRADER, "--help") - _imports("-c", "import click")
        if name.partition(".")[0] not in sys.stdlib_module_names and not LIGHT.fullmatch(name)
    )
    ours, theirs = bench.medians(
        lambda: run([GRADER, "--help"]), lambda: run([sys.executable, "-c", "import click"])
    )
    times = duration(ours), "importing click", duration(theirs)
    found = " ".join(heavy) or "nothing heavy"
    yield Row("grader --help", *times, found, "nothing heavy", not heavy)


def _imports(*arguments):
    said = run([sys.executable, "-v", *arguments]).stderr
    return set(re.findall(r"^import '([\w.]+)'", said, re.MULTILINE))


def _against_compiling(bench, work, source, command, limit):
    ours, theirs = bench.medians(
        lambda: command(bench.unseen(source)), lambda: compile_plainly(bench.unseen(source))
    )
    return at_most(work, ours, "plain g++", theirs, limit)
