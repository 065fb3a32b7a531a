"""What markers decide, as a history of changes that any two copies can pool.

Each change names the changes on the same subject that its marker saw and replaced. So a change
that nobody replaced stands, and two that stand and differ are a conflict. No clock is trusted.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from grader.spec.section import MOST_POINTS

Amount = Annotated[float, Meta(ge=0, le=MOST_POINTS)]
Signed = Annotated[float, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
Text = Annotated[str, Meta(max_length=10_000)]


class _Mark(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    @property
    def subject(self) -> str:
        """What it is about. A later mark on the same subject takes its place."""
        return type(self).__name__


class Items(_Mark, frozen=True, tag="items"):
    """One mark for all of the rubric, so that two markers' deductions never add up unnoticed."""

    items: tuple[str, ...]


class Comment(_Mark, frozen=True, tag="comment"):
    id: str
    text: Text  # empty once it is removed
    file: str = ""  # empty for a comment on the whole
    line: int = 0
    quote: str = ""  # the line, to find it again in a resubmission

    @property
    def subject(self) -> str:
        return f"Comment {self.id}"


class Price(_Mark, frozen=True, tag="price"):
    part: str
    check: str
    lost: Amount | None  # None: as the grader has it
    reason: Text = ""

    @property
    def subject(self) -> str:
        return f"Price {self.part} {self.check}"


class Score(_Mark, frozen=True, tag="score"):
    score: Amount | None
    reason: Text = ""


class Accepted(_Mark, frozen=True, tag="accepted"):
    """The score may stand in spite of this question."""

    question: str
    accepted: bool = True

    @property
    def subject(self) -> str:
        return f"Accepted {self.question}"


class Done(_Mark, frozen=True, tag="done"):
    done: bool = True


class ItemPoints(_Mark, frozen=True, tag="item-points"):
    """For the whole class. It lapses if the YAML's points are no longer `was`."""

    item: str
    points: Signed
    was: Signed

    @property
    def subject(self) -> str:
        return f"ItemPoints {self.item} {self.was:g}"


Mark = Items | Comment | Price | Score | Accepted | Done | ItemPoints
M = TypeVar("M", bound=_Mark)


class Change(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    by: str
    at: str
    work: str = ""  # the digest of the files that the marker saw
    mark: Mark
    replaces: tuple[str, ...] = ()


@dataclass(frozen=True)
class Marking:
    """The changes that stand for one submission, by subject, oldest first."""

    standing: Mapping[str, list[Change]] = field(default_factory=dict)

    @classmethod
    def of(cls, changes: Iterable[Change]) -> Marking:
        known = {change.id: change for change in changes}
        replaced = {other for change in known.values() for other in change.replaces}
        standing = defaultdict(list)
        for change in sorted(known.values(), key=lambda change: (change.at, change.id)):
            if change.id not in replaced:
                standing[change.mark.subject].append(change)
        return cls(dict(standing))

    @property
    def conflicts(self) -> list[list[Change]]:
        return [changes for changes in self.standing.values() if _differ(changes)]

    def agreed(self, kind: type[M]) -> list[tuple[M, Change]]:
        """No side of a conflict counts until it is settled."""
        last = (changes[-1] for changes in self.standing.values() if not _differ(changes))
        return [(change.mark, change) for change in last if isinstance(change.mark, kind)]

    def marks(self, kind: type[M]) -> list[M]:
        return [mark for mark, _ in self.agreed(kind)]

    @property
    def items(self) -> tuple[str, ...]:
        return tuple(item for mark in self.marks(Items) for item in mark.items)

    def finished(self, work: str) -> Change | None:
        """Who finished marking these very files."""
        changes = self.standing.get(Done().subject, ())
        return next((c for c in changes if c.mark == Done() and c.work == work), None)

    def outdated(self, work: str) -> bool:
        """Whether a mark was made on other files than these, and nobody has finished them since."""
        changes = (change for changes in self.standing.values() for change in changes)
        earlier = any(change.work != work and not _is_undone(change.mark) for change in changes)
        return bool(work) and earlier and not self.finished(work)


def _differ(changes: list[Change]) -> bool:
    marks = {change.mark for change in changes}
    return len(marks) > 1 and not isinstance(changes[0].mark, Done)


def _is_undone(mark: Mark) -> bool:
    match mark:
        case Items(()) | Comment(text="") | Price(lost=None) | Score(None) | Done(False):
            return True
    return isinstance(mark, Accepted) and not mark.accepted
