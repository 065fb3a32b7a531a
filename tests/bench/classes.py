"""A whole class through `grader batch`."""

import csv
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from measuring import GRADER, Row, at_most, require, run, timed, write_unseen

from grader.spec.catalogue import find_assignment
from grader.verify.fixtures import read_fixtures, write_edited

MOST_MB = 200


class Batch(NamedTuple):
    files: list[Path]
    seconds: float
    peak_mb: float  # of the largest of the grader's own processes


def against_compiling(bench):
    _, large = _batches(bench)
    compiling = timed(
        lambda: [subprocess.run(["g++", f], cwd=f.parent, capture_output=True) for f in large.files]
    )
    work = f"a class of {len(large.files)}"
    yield at_most(work, large.seconds, "g++, one by one", compiling, 1.25)


def scale(bench):
    small, large = _batches(bench)
    ours, theirs = (batch.seconds / len(batch.files) for batch in (large, small))
    size, smaller = f"class of {len(large.files)}", f"class of {len(small.files)}"
    yield at_most(f"time per student, {size}", ours, smaller, theirs, 1.2)
    yield at_most(f"peak memory, {size}", large.peak_mb, smaller, small.peak_mb, 1.2, _megabytes)
    peak = _megabytes(large.peak_mb)
    work = "largest process, compilers aside"
    yield Row(work, peak, "", "", peak, f"under {MOST_MB} MB", large.peak_mb < MOST_MB)


def _megabytes(number):
    return f"{number:.0f} MB"


@cache
def _batches(bench):
    """The large class is the small one ten times over, so that both have the same faults."""
    cases = _one_file_cases(bench)
    size = bench.students // 10
    chosen = [cases[number * len(cases) // size] for number in range(size)]
    _batch(bench, list({_includes(case[0]): case for case in chosen}.values()))  # warms up
    return _batch(bench, chosen), _batch(bench, chosen * 10)


def _includes(source):
    return tuple(line for line in source.splitlines() if line.startswith(b"#include"))


def _one_file_cases(bench):
    """Each fixture that is one C++ file, correct or faulty, with its score if it has one."""
    cases = []
    for fixture in read_fixtures(find_assignment("blackjack")):
        if [file.suffix for file in fixture.path.glob("*")] == [".cpp"]:
            write_edited(fixture, copy := bench.folder() / "copy")
            cases.append((next(copy.iterdir()).read_bytes(), fixture.expectation.score))
    require(cases, "fixtures/blackjack lists no one-file submission")
    return cases


def _batch(bench, cases):
    download, out, files, expected = bench.folder(), bench.folder() / "out", [], {}
    for number, (source, score) in enumerate(cases):
        (folder := download / f"student{number:04}").mkdir()
        files.append(write_unseen(folder, source))
        expected[folder.name] = score
    peak_kb = 0
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(timed, lambda: run([GRADER, "batch", download, "--out", out]))
        while wait([job], timeout=0.25).not_done:
            peak_kb = max([peak_kb, *_peaks_kb()])
    seconds = job.result()
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    require(scores.keys() == expected.keys(), "the gradebook lacks a student")
    wrong = [name for name, score in expected.items() if score not in (None, scores[name])]
    require(not wrong, f"{len(wrong)} of the class got the wrong score")
    require(peak_kb, "the grader's memory cannot be read from /proc")
    return Batch(files, seconds, peak_kb / 1024)


def _peaks_kb():
    """The high-water marks of our descendants that run Python."""
    children = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parent = (process / "stat").read_bytes().rpartition(b")")[2].split()[1]
            children.setdefault(parent.decode(), []).append(process)
    family = list(children.get(Path("/proc/self").resolve().name, ()))
    for process in family:
        family += children.get(process.name, ())
        with suppress(OSError, IndexError):
            if (process / "exe").samefile(sys.executable):
                yield int((process / "status").read_text().partition("VmHWM:")[2].split()[0])
