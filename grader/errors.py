"""Failures that are not the student's. A student's mistakes are findings, never exceptions."""

from enum import IntEnum


class ExitCode(IntEnum):
    DONE = 0
    FOUND_FAILURE = 1
    WRONG_CALL = 2
    GRADER_FAILED = 3


class GraderError(Exception):
    """Carries a message that is complete enough to show without a traceback."""

    exit_code = ExitCode.GRADER_FAILED


class UsageError(GraderError):
    """The call or its input is wrong, and the caller can mend it."""

    exit_code = ExitCode.WRONG_CALL


class SpecError(UsageError):
    """An assignment's files are wrong."""


class SubmissionError(UsageError):
    """What was handed in cannot be taken: it is missing, empty, too large or unsafe."""


class MachineError(GraderError):
    """The machine lacks something, or a part of the grader broke."""
