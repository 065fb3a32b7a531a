"""The shape of assignment.yaml and of transcript files. The JSON Schema is made from these."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.limits import Limits

FORMAT = 1
MOST_POINTS = 1_000_000
MOST_CHOSEN = 10_000  # draws in one transcript
OUTPUT = "output"  # the topic of checks that name none

Name = Annotated[str, Meta(min_length=1)]
Price = Annotated[float, Meta(ge=0, le=MOST_POINTS)]
Status = Annotated[int, Meta(ge=0, le=255)]
Hint = Annotated[str, Meta(description="Advice for a student who fails it.")]
Hidden = Annotated[bool, Meta(description="Left out of what students see.")]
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


class AssignmentFile(Section, frozen=True, kw_only=True):
    """assignment.yaml"""

    format: int = FORMAT
    name: Name
    title: str = ""
    default: Annotated[bool, Meta(description="Graded when no assignment is named.")] = False
    languages: Annotated[tuple[Language, ...], Meta(min_length=1)] = ("c", "c++", "java", "python")
    parts: Annotated[tuple[Part, ...], Meta(min_length=1)]
    scoring: Literal["deductions", "all-or-nothing"] = "deductions"
    late: Late = Late()
    topics: dict[str, Topic] = {}
    rules: dict[str, Rule] = {}
    whitespace: Annotated[
        Whitespace, Meta(description="`loose` overlooks blank lines and the width of gaps.")
    ] = "exact"
    case: Annotated[Case, Meta(description="`ignore` takes capitals for small letters.")] = "exact"
    limits: Limits = Limits()
    hints: Annotated[
        dict[str, str], Meta(description="Told to the referee for every submission.")
    ] = {}
    fixtures: Annotated[str, Meta(description="The folder of sample submissions.")] = "fixtures"


class TranscriptEntry(Section, frozen=True, kw_only=True):
    """One run of the program, as it should look."""

    name: Annotated[Name, Meta(description="What it shows. Students see this as its title.")]
    transcript: Annotated[str, Meta(description="The screen, after `|`, with input as «this».")]
    rule: Annotated[
        str | None, Meta(description="The rule that it tests; otherwise it is a rule itself.")
    ] = None
    topic: str | None = None
    points: Annotated[
        Price | None, Meta(description="What failing it costs; by default, a share of the cap.")
    ] = None
    hint: Hint = ""
    hidden: Hidden = False
    args: Annotated[tuple[str, ...], Meta(description="The program's arguments.")] = ()
    files: Annotated[dict[str, str], Meta(description="Input files: name and text.")] = {}
    exit: Annotated[Status | None, Meta(description="The exit status, if it matters.")] = None
    draws: Annotated[
        tuple[str, ...],
        Meta(max_length=MOST_CHOSEN, description="The first random numbers, like `41 of 100`."),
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
