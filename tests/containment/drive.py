"""Builds a folder's programs in one sandbox and runs them, in a process that a test can restrict.

drive.py FOLDER '{"main file": [[argument, ...], ...]}' prints what happened, as JSON.
"""

import json
import sys
from pathlib import Path

from grader.build.programs import building, find_programs, prepare
from grader.build.toolchain import BuildFailure
from grader.intake.submission import read_submission
from grader.limits import Limits
from grader.run.recording import Output
from grader.run.session import Session
from grader.sandbox.sandbox import Sandbox
from grader.world.world import World


def run(sandbox, executable, arguments):
    session = Session(sandbox, executable, World.derive(0, 0), arguments)
    while session.wait():
        session.type("typed")
    output = b"".join(event.data for event in session.events if isinstance(event, Output))
    return {"output": output.decode().strip(), "how": session.ending.how.value}


def main(folder, wanted):
    limits = Limits(idle_seconds=50)
    submission = read_submission(Path(folder), limits)
    plan = find_programs(submission, ["c++", "java", "python"], limits)
    plan = [step for step in plan if step.main in wanted]
    with Sandbox(limits, prepare(plan)) as sandbox:
        results = {"layers": sandbox.layers}
        with building(plan, sandbox) as builds:
            for step, build in zip(plan, list(builds), strict=True):
                name = step.main
                if isinstance(build, BuildFailure):
                    results[name] = build.output
                else:
                    results[name] = {" ".join(a): run(sandbox, build, a) for a in wanted[name]}
    print(json.dumps(results))


main(sys.argv[1], json.loads(sys.argv[2]))
