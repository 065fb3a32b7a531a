"""Noticing each save of a submission.

It polls, since the kernel reports no change made from Windows under WSL, from a container's host
or over a network drive. And it compares what grading would read, so that a new binary, an editor's
swap file or a save without a change starts nothing.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from pathlib import Path

from grader.errors import SubmissionError
from grader.intake.hints import HINTS_FILE
from grader.intake.names import SOURCES
from grader.intake.submission import Submission, read_submission
from grader.limits import Limits
from grader.text import decode

_SHORTEST_NAP = 0.025  # seconds
_NAP_PER_WORK = 10  # so that watching a large folder does not keep a core busy

Version = Submission | SubmissionError


def versions(path: Path, limits: Limits) -> Iterator[Version]:
    """The submission as it is now, and then again whenever it has changed. This never ends.

    It must be readable at first. Later it may go missing, and come back.
    """
    shown: Version = read_submission(path, limits)
    yield shown
    earlier = shown
    while True:
        started = time.process_time()
        latest = _read(path, limits)
        # The same twice running, or we might have caught an editor halfway through saving.
        if _essence(shown) != _essence(latest) == _essence(earlier):
            shown = latest
            yield shown
        else:
            time.sleep(max(_SHORTEST_NAP, _NAP_PER_WORK * (time.process_time() - started)))
        earlier = latest


def _read(path: Path, limits: Limits) -> Version:
    try:
        return read_submission(path, limits)
    except SubmissionError as error:
        return error


def _essence(version: Version) -> object:
    """The sources, and the files that they name. A log of our own output is neither."""
    if isinstance(version, SubmissionError):
        return str(version)
    files = version.files
    code = "".join(decode(data) for name, data in files.items() if name.lower().endswith(SOURCES))
    return {
        name: data
        for name, data in files.items()
        if name.lower().endswith((*SOURCES, HINTS_FILE)) or name.rpartition("/")[2] in code
    }
