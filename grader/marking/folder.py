"""A results folder as a marker sees it. It is read afresh whenever `batch` or a marker writes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from grader.classroom.choices import FILE, Choices, recall
from grader.classroom.conclusion import Conclusion, conclude
from grader.classroom.mark_files import CLASS, MarkFiles
from grader.classroom.marks import Comment, Marking
from grader.classroom.outcome import Case
from grader.classroom.scheme import Scheme
from grader.classroom.store import Grade, LastRun, Store, Stored
from grader.errors import UsageError
from grader.result import Report
from grader.spec.assignment import load_assignment
from grader.spec.catalogue import find_assignment
from grader.spec.rubric import Rubric

S = TypeVar("S", bound=Stored)
Share = Callable[[Case], bool]


@dataclass(frozen=True)
class Paper:
    """One submission on the marker's pile, with its student or its team."""

    cases: Sequence[Case]
    graded: Report | None
    marking: Marking
    end: Conclusion
    behind: bool  # the gradebook does not have its marks yet

    @property
    def case(self) -> Case:
        return self.cases[0]

    @property
    def title(self) -> str:
        return " + ".join(case.title for case in self.cases)

    @property
    def state(self) -> str:
        if self.marking.conflicts:
            return "conflict"
        if self.marking.outdated(self.case.work):
            return "resubmitted"
        if self.marking.finished(self.case.work) or self.end.outcome.marks.score is not None:
            return "marked"
        return "unmarked" if self.graded else "nothing to mark"

    @property
    def waiting(self) -> bool:
        return self.state in ("conflict", "resubmitted", "unmarked")


@dataclass(frozen=True)
class Pile:
    scheme: Scheme  # with the YAML's points
    papers: list[Paper]  # of this marker's share
    markings: Mapping[str, Marking]  # of the whole class

    @property
    def rubric(self) -> Rubric:
        return self.scheme.repriced(self.markings[CLASS]).rubric

    def following(self, paper: Paper | None) -> Paper | None:
        """The next that waits for a marker, going round."""
        at = self.papers.index(paper) + 1 if paper else 0
        others = (each for each in (*self.papers[at:], *self.papers[:at]) if each is not paper)
        return next((each for each in others if each.waiting), None)


class Folder:
    def __init__(self, root: Path, share: Share = lambda _: True) -> None:
        self.store, self._share = Store(root), share
        last, scheme = self.last_run()
        self._marks = MarkFiles(root, scheme.name, (case.work_key for case in last.cases))
        self._folders = _assignment_folders(root, scheme.name)

    @property
    def marks(self) -> MarkFiles:
        self._marks.keys = {case.work_key for case in self.last_run()[0].cases}
        return self._marks

    @property
    def can_update(self) -> bool:
        return (self.store.root / FILE).is_file()

    def last_run(self) -> tuple[LastRun, Scheme]:
        root = self.store.root
        if (last := self._load(self.store.last_run, LastRun)) is None:
            raise UsageError(f"{root} holds no results; `grader batch CLASS --out DIR` makes them")
        if last.scheme is None:
            raise UsageError(
                f"{root} was written before there was marking, and keeps no source. "
                "Run your `grader batch` command once more; nothing in it will be lost."
            )
        return last, last.scheme

    def pile(self) -> Pile:
        last, scheme = self.last_run()
        if self._folders:  # an edit of the rubric shows at once
            times = tuple(_version(folder / "assignment.yaml") for folder in self._folders)
            scheme = replace(scheme, rubric=_rubric(self._folders[0], times))
        markings, written = self.marks.markings(), {each.key: each for each in last.outcomes}
        teams = defaultdict(list)
        for case in last.cases:
            teams[case.work_key].append(case)
        papers = []
        for key, cases in teams.items():
            if self._share(cases[0]):
                grade = None if cases[0].ungraded else self._load(self.store.grade(key), Grade)
                graded, marking = grade.report if grade else None, markings[key]
                sources = self.store.texts(key) if marking.marks(Comment) else {}
                end = conclude(cases[0], graded, marking, markings[CLASS], scheme, sources)
                behind = end.outcome != replace(written[cases[0].key], basis={}, fresh=False)
                papers.append(Paper(cases, graded, marking, end, behind))
        return Pile(scheme, papers, markings)

    def _load(self, path: Path, kind: type[S]) -> S | None:
        loaded = _loaded(self.store, path, kind, _version(path))
        return loaded if isinstance(loaded, kind) else None


@lru_cache(maxsize=2000)
def _loaded(store: Store, path: Path, kind: type[Stored], version: object) -> Stored | None:
    return store.load(path, kind)


@lru_cache(maxsize=1)
def _rubric(folder: Path, version: object) -> Rubric:
    return load_assignment(folder).spec.rubric


def _version(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


def _assignment_folders(root: Path, name: str) -> Sequence[Path]:
    """None on an assistant's machine, where the rubric is the one that the folder keeps."""
    if (root / FILE).is_file():
        with suppress(UsageError):
            choices, _ = recall(root, {}, set(Choices.__struct_fields__) - {"assignment"})
            if (assignment := find_assignment(choices.assignment)).name == name:
                return assignment.folders
    return ()
