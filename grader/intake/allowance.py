"""How much more may be read of one submission, or of one download of a class."""

from __future__ import annotations

from grader.errors import SubmissionError
from grader.limits import MB, Limits


class Allowance:
    def __init__(self, name: str, limits: Limits) -> None:
        self.limits = limits
        self._name = name
        self._files = limits.submission_files
        self._bytes = limits.submission_mb * MB

    def take(self, file: str, size: int) -> None:
        """Count a file before it is read, and refuse the whole if that passes a limit."""
        self._files -= 1
        self._bytes -= size
        if self._files < 0:
            raise SubmissionError(
                f"{self._name} holds more than {self.limits.submission_files} files, "
                "which is the limit (`submission_files`)"
            )
        if self._bytes < 0:
            raise self.too_large(file)

    def too_large(self, file: str) -> SubmissionError:
        return SubmissionError(
            f"{self._name} is too large: {file} takes it past {self.limits.submission_mb} MB, "
            "which is the limit (`submission_mb`)"
        )
