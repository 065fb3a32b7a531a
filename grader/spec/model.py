"""The shape of assignment.yaml and of transcript files. The JSON Schema is made from these."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.limits import Limits

FORMAT = 1

Price = Annotated[float, Meta(ge=0)]
Language = Literal["c", "c++", "java", "python"]
Whitespace = Literal["exact", "loose"]
Case = Literal["exact", "ignore"]
Markers = Literal["guillemets", "braces"]


class Section(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A mapping in a spec."""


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

    topic: str
    title: str
    hint: str = ""
    parts: Annotated[
        str, Meta(description="Where it applies: `part4`, `part4..part6` or `part4..`.")
    ] = ".."
    points: Annotated[Price | None, Meta(description="Its own price, instead of its topic's.")] = (
        None
    )
    hidden: Annotated[bool, Meta(description="Left out of what students see.")] = False


class Part(Section, frozen=True, kw_only=True):
    """A stage of the assignment, and the most that a program at that stage earns."""

    id: str
    cap: Annotated[float, Meta(gt=0)]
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


class AssignmentFile(Section, frozen=True, kw_only=True):
    """assignment.yaml"""

    format: int = FORMAT
    name: str
    title: str = ""
    default: Annotated[bool, Meta(description="Graded when no assignment is named.")] = False
    languages: tuple[Language, ...] = ("c", "c++", "java", "python")
    parts: Annotated[tuple[Part, ...], Meta(min_length=1)]
    scoring: Literal["deductions", "all-or-nothing"] = "deductions"
    late: Late = Late()
    topics: dict[str, Topic] = {}
    rules: dict[str, Rule] = {}
    whitespace: Whitespace = "exact"
    case: Case = "exact"
    limits: Limits = Limits()
    hints: Annotated[
        dict[str, str], Meta(description="Told to the referee for every submission.")
    ] = {}
    fixtures: Annotated[str, Meta(description="The folder of sample submissions.")] = "fixtures"


class TranscriptEntry(Section, frozen=True, kw_only=True):
    """One run of the program, as it should look."""

    name: str
    transcript: str
    rule: Annotated[
        str | None, Meta(description="The rule that it tests; otherwise it is a rule itself.")
    ] = None
    topic: str | None = None
    points: Price | None = None
    hint: str = ""
    hidden: bool = False
    args: tuple[str, ...] = ()
    files: Annotated[dict[str, str], Meta(description="Input files: name and text.")] = {}
    exit: Annotated[int | None, Meta(description="The exit status, if it matters.")] = None
    draws: Annotated[
        tuple[str, ...], Meta(description="The first random numbers, each like `41 of 100`.")
    ] = ()
    given: Annotated[dict[str, str], Meta(description="Anything that the referee needs.")] = {}
    whitespace: Whitespace | None = None
    case: Case | None = None


class TranscriptFile(Section, frozen=True, kw_only=True):
    """A file of transcripts."""

    format: int = FORMAT
    markers: Annotated[
        Markers, Meta(description="What marks input and the like: «this» or {{this}}.")
    ] = "guillemets"
    transcripts: tuple[TranscriptEntry, ...]
