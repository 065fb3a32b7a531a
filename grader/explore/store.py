"""Where explorations are kept: in the cache, by content, or beside the spec in a kit."""

from __future__ import annotations

import hashlib
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from grader import __version__, cache
from grader.errors import SpecError
from grader.explore.exploration import VERSION, Account, Exploration
from grader.intake.submission import Submission, read_submission
from grader.reference import read_reference
from grader.spec.assignment import Assignment
from grader.spec.course_files import read_provided

if TYPE_CHECKING:
    from grader.explore.exploring import Progress

_FILE = "exploration"
# The modules that decide which games are found, and how they are written down.
_MAKERS = (
    "sights",
    "clues",
    "secrets",
    "secret_study",
    "vetting",
    "throws",
    "exploration",
    "exploring",
    "aiming",
    "varying",
    "features",
    "pool",
    "near_misses",
    "odds",
    "lines",
    "steps",
)


def prepare(assignment: Assignment) -> dict[str, Exploration]:
    """For each part that is judged from its reference. The first call for a spec explores."""
    return {part: _exploration(assignment, part) for part in assignment.explored}


def has_reference(assignment: Assignment, part: str) -> bool:
    return assignment.part(part).reference is not None


def bundled(assignment: Assignment, written: dict[str, Any], reference: bool) -> dict[str, bytes]:
    """The explored games as files beside assignment.yaml, whose content `written` is made to suit.

    Only with `reference`, which is never for students, does any of the instructor's code go along.
    """
    files = {}
    for part, found in prepare(assignment).items():
        name = _bundled_name(assignment, part)
        files[name] = _encode(msgspec.structs.replace(found, account=Account()))
        if reference:
            solution = read_reference(assignment, assignment.part(part))
            folder = name.removesuffix(".games")
            files |= {f"{folder}/{file}": data for file, data in solution.files.items()}
            entry = next(each for each in written["parts"] if each["id"] == part)
            entry["reference"] = f"{folder}/{solution.main}" if solution.main else folder
    for key in ("piped",) if reference else ("piped", "mistakes"):
        (written.get("explore") or {}).pop(key, None)
    return files


def _exploration(assignment: Assignment, part: str) -> Exploration:
    beside = assignment.locate(_bundled_name(assignment, part))
    if beside.is_file():
        return _decode(beside)
    if not has_reference(assignment, part):
        place = ["parts", assignment.spec.parts.index(assignment.part(part))]
        raise assignment.document.error(place, f"`explore` needs a `reference` for `{part}`")  # type: ignore[arg-type]
    submission = read_reference(assignment, assignment.part(part))

    def make(folder: Path) -> None:
        from grader.explore.exploring import explore

        with _progress_bar(assignment.name) as report:
            (folder / _FILE).write_bytes(_encode(explore(submission, assignment, part, report)))

    with suppress(OSError):  # the games would give a student every expected screen
        cache.shared("explored").chmod(0o700)
    return _decode(
        cache.entry("explored/games", _content(assignment, part, submission), make) / _FILE
    )


def _content(assignment: Assignment, part: str, reference: Submission) -> list[str]:
    """All that the games depend on. Prices, hints and titles are not among it."""
    spec = assignment.spec
    assert spec.explore
    explore = spec.explore
    files = [*reference.files.items(), *read_provided(spec, assignment.locate).items()]
    if explore.piped:
        files += read_submission(assignment.locate(explore.piped), spec.limits).files.items()
    asked = (
        explore.luck,
        explore.answers,
        explore.free,
        [(m.name, m.edits) for m in explore.mistakes],
    )
    course = spec.build, spec.limits, spec.whitespace, spec.case, spec.prompts
    return [
        *((Path(__file__).with_name(f"{name}.py")).read_text("utf-8") for name in _MAKERS),
        f"{VERSION} {__version__} {part} {reference.main} {asked!r} {course!r}",
        *(f"{name} {hashlib.sha256(data).hexdigest()}" for name, data in files),
    ]


def _bundled_name(assignment: Assignment, part: str) -> str:
    return f"explored/{assignment.spec.parts.index(assignment.part(part)) + 1}.games"


def _encode(exploration: Exploration) -> bytes:
    return zlib.compress(msgspec.json.encode(exploration))


def _decode(file: Path) -> Exploration:
    try:
        found = msgspec.json.decode(zlib.decompress(file.read_bytes()), type=Exploration)
    except (OSError, zlib.error, msgspec.DecodeError) as error:
        raise SpecError(f"{file} is damaged ({error}); get a new copy of the kit") from error
    if found.version != VERSION:
        raise SpecError(
            f"{file} was made by another version of the grader; get a new copy of the kit"
        )
    return found


@contextmanager
def _progress_bar(name: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda label, share: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task, last = bar.add_task("", total=100), [("", -1)]

        def report(label: str, share: float) -> None:
            if last[0] != (now := (label, int(100 * share))):
                last[0], text = now, escape(f"Exploring {name}, once: {label}")
                bar.update(task, description=text, completed=now[1], refresh=True)

        yield report
