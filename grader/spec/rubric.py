"""The `rubric` of assignment.yaml: what a person marks, after the games are graded."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from grader.spec.section import MOST_POINTS, Name, Price, Section


class Item(Section, frozen=True, kw_only=True):
    """One thing that a marker may say of a submission."""

    title: Name
    points: Annotated[
        float, Meta(ge=-MOST_POINTS, le=MOST_POINTS, description="Negative for a deduction.")
    ]
    group: Annotated[str, Meta(description="A heading on the marking page.")] = ""
    hint: Annotated[str, Meta(description="Advice for a student who gets it.")] = ""
    proposed_by: Annotated[
        tuple[str, ...],
        Meta(description="Kinds of remark, or rules, that draw the marker's eye to this item."),
    ] = ()


class Rubric(Section, frozen=True, kw_only=True):
    """Items that a marker applies in `grader mark`. None is ever applied by the grader."""

    items: dict[str, Item] = {}
    out_of: Annotated[
        Price, Meta(description="Added to the class's maximum, where items award points.")
    ] = 0
    most_lost: Annotated[
        Price | None, Meta(description="The most that the items together take away.")
    ] = None

    def total(self, amounts: Iterable[float]) -> float:
        """What items with these points come to."""
        total = sum(amounts)
        total = min(total, self.out_of) if self.out_of else total
        return total if self.most_lost is None else max(total, -self.most_lost)
