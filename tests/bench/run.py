"""Measure the grader against its baselines, side by side in one run.

Each figure is a ratio of median wall times, with the grader's one-time set-up warm and a submission
that it has never seen. A run that gives the wrong verdict stops the benchmark; a miss does not.
"""

import argparse
import os
import platform
import tempfile
from pathlib import Path

import classes
import dialogues
import piped
import singles
from measuring import Bench, run

ROWS = {
    "grade": singles.grade,
    "check": singles.check,
    "watch": singles.watch,
    "python": singles.python,
    "others": singles.others,
    "game": dialogues.game,
    "check50": dialogues.check50,
    "class": classes.against_compiling,
    "piped": piped.against_a_loop,
    "scale": classes.scale,
    "help": singles.help_imports,
}
CORES = 2


def at_least(least):
    def number(text):
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}, not {text}")
        return int(text)

    return number


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"default: {' '.join(ROWS)}")
    parser.add_argument("--runs", type=at_least(1), default=5, help="timings a figure (default: 5)")
    parser.add_argument(
        "--students", type=at_least(10), default=300, help="in the large class (default: 300)"
    )
    arguments = parser.parse_args()
    if unknown := [row for row in arguments.rows if row not in ROWS]:
        parser.error(f"there is no row `{unknown[0]}`; use any of: {' '.join(ROWS)}")
    return arguments


def main():
    arguments = parse_arguments()
    cores = sorted(os.sched_getaffinity(0))[:CORES]
    os.sched_setaffinity(0, cores)
    print(
        f"{len(cores)} cores ({platform.machine()}), load {os.getloadavg()[0]:.1f} at the start, "
        f"Python {platform.python_version()}, g++ {run(['g++', '-dumpfullversion']).stdout.strip()}"
        f", medians of {arguments.runs} (a class is timed once)\n"
    )
    line = "{:<8} {:<42} {:>9}   {:<20} {:>9}   {:<14} {:<15} {}".format
    print(line("row", "work", "grader", "baseline", "", "result", "target", "").rstrip())
    missed = 0
    with tempfile.TemporaryDirectory(prefix="bench-") as scratch:
        bench = Bench(Path(scratch), arguments.runs, arguments.students)
        for name in arguments.rows or ROWS:
            for row in ROWS[name](bench):
                print(line(name, *row[:-1], "met" if row.met else "MISSED"), flush=True)
                missed += not row.met
    print(f"\n{missed} missed")


if __name__ == "__main__":
    main()
