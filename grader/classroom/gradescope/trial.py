"""The last step of the set-up: grade a small program in each language, as a student's would be."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from grader.build.toolchain import Executable
from grader.classroom.gradescope.container import fitted_assignment, options_in
from grader.errors import ExitCode, GraderError, MachineError
from grader.grading import built, grade_submission
from grader.intake.submission import Submission, read_submission
from grader.judge.program import Program
from grader.report.gradescope import to_gradescope
from grader.spec.assignment import Assignment

_SAYS = "ready"
_CPP = f'int main() {{ std::cout << "{_SAYS}"; }}\n'
# C++ has one for each precompiled header, so that no student waits for those.
_PROGRAMS = {
    "c": [("main.c", f'#include <stdio.h>\nint main(void) {{ puts("{_SAYS}"); return 0; }}\n')],
    "c++": [
        ("main.cpp", f"#include <iostream>\n{_CPP}"),
        ("main.cpp", f"#include <iostream>\n#include <random>\nstd::mt19937 engine;\n{_CPP}"),
    ],
    "java": [
        (
            "Main.java",
            "public class Main { public static void main(String[] words) {"
            f'System.out.println("{_SAYS}"); }} }}\n',
        )
    ],
    "python": [("main.py", f'print("{_SAYS}")\n')],
}


def main(root: Path) -> ExitCode:
    try:
        options, assignment = options_in(root), fitted_assignment()
        for language in assignment.spec.languages:
            for name, text in _PROGRAMS[language]:
                with tempfile.TemporaryDirectory() as folder:
                    Path(folder, name).write_text(text, "utf-8")
                    submission = read_submission(Path(folder), assignment.spec.limits)
                report = grade_submission(submission, assignment, options)
                to_gradescope(report)
                _require_output(submission, assignment)
            print(f"{language}: a trial was graded, contained by {', '.join(report.layers)}")
    except GraderError as error:
        print(f"The trial grade failed: {error}", file=sys.stderr)
        return ExitCode.GRADER_FAILED
    return ExitCode.DONE


def _require_output(submission: Submission, assignment: Assignment) -> None:
    """A course's own rules may refuse to build it, but once built it must run."""
    with built(submission, assignment) as (sandbox, builds):
        if isinstance(build := next(builds), Executable):
            program = Program(build, sandbox, submission, assignment, 0, {})
            lines = program.play(program.world(0)).screens[0].visible
            if lines != (_SAYS,):
                raise MachineError(f"{build.files[0]} should print `{_SAYS}`, but printed {lines}")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
