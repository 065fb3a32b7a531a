"""The shape of a file of transcripts, and the keys of assignment.yaml that bear on them."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from grader.spec.section import FORMAT, Case, Hidden, Hint, Name, Price, Section, Whitespace

MOST_CHOSEN = 10_000  # draws in one transcript

Status = Annotated[int, Meta(ge=0, le=255)]
Markers = Literal["guillemets", "braces"]


class Strictness(Section, frozen=True, kw_only=True):
    """The keys of assignment.yaml that say how closely output is compared."""

    whitespace: Annotated[
        Whitespace, Meta(description="`loose` overlooks blank lines and the width of gaps.")
    ] = "exact"
    case: Annotated[Case, Meta(description="`ignore` takes capitals for small letters.")] = "exact"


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
