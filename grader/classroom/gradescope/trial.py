"""The last step of the set-up: grade a small program in each language, as a student's would be."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from grader.build.trial import try_language
from grader.classroom.gradescope.container import fitted_assignment, options_in
from grader.errors import ExitCode, GraderError
from grader.grading import grade_submission
from grader.intake.submission import read_submission
from grader.report.gradescope import to_gradescope

_CPP = 'int main() { std::cout << "ready"; }\n'
# C++ has one for each precompiled header, so that no student waits for those.
_PROGRAMS = {
    "c": [("main.c", '#include <stdio.h>\nint main(void) { puts("ready"); return 0; }\n')],
    "c++": [
        ("main.cpp", f"#include <iostream>\n{_CPP}"),
        ("main.cpp", f"#include <iostream>\n#include <random>\nstd::mt19937 engine;\n{_CPP}"),
    ],
    "java": [
        (
            "Main.java",
            "public class Main { public static void main(String[] words) {"
            'System.out.println("ready"); } }\n',
        )
    ],
    "python": [("main.py", 'print("ready")\n')],
}


def main(root: Path) -> ExitCode:
    try:
        options, assignment = options_in(root), fitted_assignment()
        memory = any(each.memory for part in assignment.transcripts.values() for each in part)
        for language in assignment.spec.languages:
            try_language(language, assignment.spec.limits, assignment)
            if memory and language in ("c", "c++"):
                try_language(language, assignment.spec.limits, assignment, memory=True)
            for name, text in _PROGRAMS[language]:
                with tempfile.TemporaryDirectory() as folder:
                    Path(folder, name).write_text(text, "utf-8")
                    submission = read_submission(Path(folder), assignment.spec.limits)
                report = grade_submission(submission, assignment, options)
                to_gradescope(report)
            print(f"{language}: a trial was graded, contained by {', '.join(report.layers)}")
    except GraderError as error:
        print(f"The trial grade failed: {error}", file=sys.stderr)
        return ExitCode.GRADER_FAILED
    return ExitCode.DONE


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
