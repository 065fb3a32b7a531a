"""What the course's build says of a program: its warnings, and files that were replaced."""

from __future__ import annotations

from collections.abc import Iterator

from grader.build.toolchain import Executable
from grader.judge.finding import Finding, failed, passed, remark
from grader.spec.course import NO_WARNINGS, CourseBuild
from grader.text import count

_MOST_SHOWN = 10


def judge_course_build(executable: Executable, course: CourseBuild) -> Iterator[Finding]:
    yield from (remark(each.message, each.file, each.line) for each in executable.remarks)
    warnings = executable.warnings
    if not course.warnings:
        for each in warnings[:_MOST_SHOWN]:
            yield remark(f"The compiler warns: {each.message}", each.file, each.line)
    elif warnings:
        first = warnings[0]
        lines = [f"{each.file}:{each.line}: {each.message}" for each in warnings[:_MOST_SHOWN]]
        message = (
            f"The compiler gives {count(len(warnings), 'warning')}. "
            f"At {first.file}, line {first.line}: {first.message}"
        )
        yield failed(NO_WARNINGS, message, actual=lines, file=first.file, line=first.line)
    else:
        yield passed(NO_WARNINGS)
