"""The shape of assignment.yaml."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from msgspec import Meta

from grader.limits import Limits
from grader.spec.course import Course
from grader.spec.explore import Explore
from grader.spec.rubric import Rubric
from grader.spec.section import MOST_POINTS, Hidden, Hint, Name, Price, Section

OUTPUT = "output"  # the topic of checks that name none


class Topic(Section, frozen=True, kw_only=True):
    """A kind of mistake, charged once however many rules or games show it."""

    price: Price = 0
    unseen: Annotated[
        Price, Meta(description="Not earned when other faults block all of the topic's rules.")
    ] = 0
    explains: Annotated[
        tuple[str, ...],
        Meta(description="Topics that are not charged if they fail only where this one does."),
    ] = ()


class Rule(Section, frozen=True, kw_only=True):
    """One thing that a correct program does. It becomes a check in the report."""

    topic: Annotated[str, Meta(description="Needed where the assignment has `topics`.")] = OUTPUT
    title: Name
    hint: Hint = ""
    parts: Annotated[
        str, Meta(description="Where it applies: `part4`, `part4..part6` or `part4..`.")
    ] = ".."
    points: Annotated[Price | None, Meta(description="Its own price, instead of its topic's.")] = (
        None
    )
    hidden: Hidden = False


class Part(Section, frozen=True, kw_only=True):
    """A stage of the assignment, and the most that a program at that stage earns."""

    id: Name
    cap: Annotated[float, Meta(gt=0, le=MOST_POINTS, description="The full score at this stage.")]
    title: str = ""
    transcripts: Annotated[tuple[str, ...], Meta(description="Transcript files.")] = ()
    reference: Annotated[
        str | None, Meta(description="The instructor's solution: a file or a folder.")
    ] = None
    shown_by: Annotated[
        str | None, Meta(description="While this rule is blocked, this step earns nothing.")
    ] = None
    requires: Annotated[
        str | None, Meta(description="Makes this extra credit beside a flawless such part.")
    ] = None


class Late(Section, frozen=True, kw_only=True):
    """N days late cost `base` to the power N, plus N times `per_day`. On time costs nothing."""

    base: Price = 0
    per_day: Price = 0


class AssignmentFile(Course, frozen=True, kw_only=True):
    """assignment.yaml"""

    format: int = 1
    name: Name
    extends: Annotated[
        str | None, Meta(description="A bundled assignment or a folder, to give only what differs.")
    ] = None
    settings: Annotated[
        dict[str, Any], Meta(description="What the referee lets a handout change.")
    ] = {}
    title: str = ""
    default: Annotated[bool, Meta(description="Graded when no assignment is named.")] = False
    parts: Annotated[tuple[Part, ...], Meta(min_length=1)]
    scoring: Literal["deductions", "all-or-nothing"] = "deductions"
    late: Late = Late()
    topics: dict[str, Topic] = {}
    rules: dict[str, Rule] = {}
    limits: Limits = Limits()
    hints: Annotated[
        dict[str, str], Meta(description="Told to the referee for every submission.")
    ] = {}
    explore: Explore | None = None
    rubric: Rubric = Rubric()
    fixtures: Annotated[str, Meta(description="The folder of sample submissions.")] = "fixtures"
