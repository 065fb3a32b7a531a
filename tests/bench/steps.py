"""Where the time of one grade goes: `python tests/bench/steps.py SUBMISSION`.

The steps run one after another here. A real grade does the late imports while the compiler runs.
"""

import sys
import time
from importlib import import_module

_last = time.perf_counter()


def done(step):
    global _last
    print(f"{1000 * (time.perf_counter() - _last):5.0f} ms  {step}")
    _last = time.perf_counter()


def main(path):
    from pathlib import Path

    from grader.grading import Options, built
    from grader.intake.submission import read_submission
    from grader.spec.catalogue import find_assignment

    import_module("grader.cli.grade")
    done("early imports")
    assignment = find_assignment()
    submission = read_submission(Path(path), assignment.spec.limits)
    done("reading the spec and the submission")
    with built(submission, assignment) as (sandbox, builds):
        done("starting the sandbox")
        programs = list(builds)
        done("compiling")
        from grader.classifying import judge_builds
        from grader.judge.referee import load_referee

        load_referee(assignment)
        import_module("grader.report.terminal")
        done("late imports")
        judged = judge_builds(iter(programs), sandbox, submission, assignment, Options())
        done(f"playing and judging {sum(each.games for each in judged)} games")
    done("closing the sandbox")


if __name__ == "__main__":
    main(*sys.argv[1:])
