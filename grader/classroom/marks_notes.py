"""What the instructor should hear of marks that count for nobody, or not as the YAML has them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from grader.classroom.mark_files import CLASS
from grader.classroom.marks import Marking
from grader.classroom.outcome import Case
from grader.classroom.scheme import Scheme


def notes_on_marks(
    markings: Mapping[str, Marking], cases: Sequence[Case], scheme: Scheme
) -> Iterator[str]:
    keys = {case.work_key for case in cases} | {CLASS}
    if strangers := sorted(
        key for key, own in markings.items() if own.standing and key not in keys
    ):
        yield f"marks/ keeps marks for {', '.join(strangers)}, whom this class lacks."
    items = scheme.rubric.items
    if unknown := sorted({item for own in markings.values() for item in own.items} - set(items)):
        yield f"Marks name `{'`, `'.join(unknown)}`, which the rubric lacks; that does not count."
    for name, item in scheme.repriced(markings.get(CLASS, Marking())).rubric.items.items():
        if item != items[name]:
            yield f"A marker set “{item.title}” to {item.points:g}, from {items[name].points:g}."
