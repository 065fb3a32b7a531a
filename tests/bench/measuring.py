"""Timing two things fairly, and wording the result."""

import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

GRADER = Path(sys.executable).with_name("grader")
ROOT = Path(__file__).resolve().parents[2]
SOLUTIONS = ROOT / "fixtures/blackjack/solutions"


class Row(NamedTuple):
    work: str
    ours: str
    baseline: str
    theirs: str
    result: str
    target: str
    met: bool


@dataclass(frozen=True)
class Bench:
    scratch: Path
    runs: int
    students: int

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def unseen(self, source):
        """A file that no cache knows."""
        return write_unseen(self.folder(), source)

    def medians(self, *jobs):
        """The jobs take turns, so that load falls on all alike. The first round only warms up."""
        rounds = [[timed(job) for job in jobs] for _ in range(self.runs + 1)]
        return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def write_unseen(folder, source, name="proj2.cpp"):
    file = folder / name
    comment = "#" if file.suffix == ".py" else "//"
    file.write_bytes(source + f"\n{comment} {uuid.uuid4()}\n".encode())
    return file


def timed(job):
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def require(condition, problem):
    if not condition:
        sys.exit(f"bench: {problem}")


def run(argv, **keywords):
    argv = list(map(str, argv))
    done = subprocess.run(argv, capture_output=True, text=True, **keywords)
    said = (done.stdout + done.stderr)[-2000:]
    require(done.returncode == 0, f"`{shlex.join(argv)}` exits {done.returncode}:\n{said}")
    return done


def compile_plainly(file):
    run(["g++", file.name], cwd=file.parent)


def grade_fully(file, *options):
    """Grade a correct program, with both the terminal report and the JSON."""
    result = file.with_name("report.json")
    said = run([GRADER, "grade", file, "--json", result, *options]).stdout
    report = json.loads(result.read_bytes())
    require(report["score"] == report["max_score"], f"a correct program lost points:\n{said}")


def at_most(work, ours, baseline, theirs, limit, unit=None):
    ratio, unit = ours / theirs, unit or duration
    target = f"at most {limit:g}×"
    return Row(work, unit(ours), baseline, unit(theirs), f"{ratio:.2f}×", target, ratio <= limit)


def faster(work, ours, baseline, theirs, least):
    ratio = theirs / ours
    result, target = f"{ratio:.1f}× faster", f"{least:g}× faster"
    return Row(work, duration(ours), baseline, duration(theirs), result, target, ratio >= least)


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"
