"""A class of small C programs with five piped tests, against the shell loop that it replaces."""

import csv

from measuring import GRADER, at_most, require, run, timed, write_unseen

SOURCE = b"""#include <stdio.h>
int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    int most = a > b ? a : b;
    printf("%d\\n", most SIGN c ? most : c);
    return 0;
}
"""
TESTS = [(1, 2, 3), (3, 2, 1), (2, 9, 4), (-1, -5, -3), (7, 7, 7)]
SPEC = "name: largest\nparts: [{id: main, cap: 10, transcripts: [tests.yaml]}]\n"
LOOP = """for student in class/*; do
  gcc "$student/main.c" -o program || continue
  for test in *.in; do ./program < "$test" | diff -q - "${test%.in}.out"; done
done; true"""


def against_a_loop(bench):
    """One student in five has a mistake, and so a report with something in it."""
    top = bench.folder()
    transcripts = "format: 2\ntranscripts:\n"
    for number, test in enumerate(TESTS):
        given = " ".join(map(str, test))
        (top / f"{number}.in").write_text(f"{given}\n")
        (top / f"{number}.out").write_text(f"{max(test)}\n")
        transcripts += f'  - {{name: t{number}, stdin: "{given}\\n", transcript: "{max(test)}"}}\n'
    (spec := top / "spec").mkdir()
    (spec / "assignment.yaml").write_text(SPEC)
    (spec / "tests.yaml").write_text(transcripts)
    signs = [b">" if number % 5 else b"<" for number in range(bench.students)]
    for number, sign in enumerate(signs):
        (folder := top / "class" / f"student{number:04}").mkdir(parents=True)
        write_unseen(folder, SOURCE.replace(b"SIGN", sign), "main.c")

    run([GRADER, "grade", "class/student0001", "-a", spec], cwd=top)  # warms up
    ours = timed(lambda: run([GRADER, "batch", "class", "-a", spec, "--out", "out"], cwd=top))
    theirs = timed(lambda: run(["bash", "-c", LOOP], cwd=top))
    with (top / "out/grades.csv").open(encoding="utf-8-sig") as file:
        scores = [row["score"] for row in csv.DictReader(file)]
    require(scores == ["10" if sign == b">" else "2" for sign in signs], "a score is wrong")
    yield at_most(f"{len(signs)} small C programs, piped", ours, "gcc, run and diff", theirs, 1.5)
