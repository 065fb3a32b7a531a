"""The shape of a file of transcripts, and the keys of assignment.yaml that bear on them."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from grader.spec.section import Case, Hidden, Hint, Name, Price, Section, Whitespace

MOST_CHOSEN = 10_000  # draws in one transcript

Status = Annotated[int, Meta(ge=0, le=255)]
Markers = Literal["guillemets", "braces"]
Prompts = Literal["exact", "any"]
ExtraLines = Literal["fail", "allow"]


class Strictness(Section, frozen=True, kw_only=True):
    """The keys of assignment.yaml that say how closely output is compared."""

    whitespace: Annotated[
        Whitespace, Meta(description="`loose` overlooks blank lines and the width of gaps.")
    ] = "exact"
    case: Annotated[Case, Meta(description="`ignore` takes capitals for small letters.")] = "exact"
    prompts: Annotated[
        Prompts, Meta(description="With `any`, a prompt's wording is the student's.")
    ] = "exact"
    extra_lines: Annotated[
        ExtraLines, Meta(description="`allow` overlooks lines that the transcript does not have.")
    ] = "fail"


class Kept(Section, frozen=True, kw_only=True):
    """What is kept in a file of its own. It holds no markers."""

    file: Annotated[Name, Meta(description="Its path, from the assignment's folder.")]
    binary: Annotated[
        bool, Meta(description="Take it byte for byte, even if it looks like text.")
    ] = False


class TranscriptEntry(Section, frozen=True, kw_only=True):
    """One run of the program, as it should look; or calls, or tests, of its functions."""

    name: Annotated[Name, Meta(description="What it shows. Students see this as its title.")]
    transcript: Annotated[
        str | Kept | None, Meta(description="The screen, after `|`, with input as «this».")
    ] = None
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
    files: Annotated[
        dict[str, str | Kept] | tuple[Name, ...],
        Meta(description="Input files: a list of paths, or each name with its text."),
    ] = {}
    stdin: Annotated[str | Kept | None, Meta(description="Piped input.")] = None
    stderr: Annotated[str | Kept | None, Meta(description="What standard error holds.")] = None
    writes: Annotated[
        dict[str, str | Kept], Meta(description="Files that the run must leave: name and text.")
    ] = {}
    exit: Annotated[
        Status | Literal["nonzero"] | None, Meta(description="The exit status, if it matters.")
    ] = None
    raises: Annotated[Name | None, Meta(description="The exception that must end the run.")] = None
    driver: Annotated[
        Name | None, Meta(description="Your `main`, built with the student's code.")
    ] = None
    memory: Annotated[
        Literal["checked"] | None, Meta(description="No leak and no invalid access in this run.")
    ] = None
    draws: Annotated[
        tuple[str, ...],
        Meta(max_length=MOST_CHOSEN, description="The first random numbers, like `41 of 100`."),
    ] = ()
    given: Annotated[dict[str, str], Meta(description="Anything that the referee needs.")] = {}
    table: Annotated[
        tuple[dict[str, str], ...],
        Meta(description="A check for each row, with its values in place of each {column}."),
    ] = ()
    calls: Annotated[
        str | None, Meta(description="Python calls, after `|`, one a line: `add(1, 2) -> 3`.")
    ] = None
    pytest: Annotated[
        Name | None, Meta(description="Your pytest file. Each test becomes a check.")
    ] = None
    whitespace: Whitespace | None = None
    case: Case | None = None
    prompts: Prompts | None = None
    extra_lines: ExtraLines | None = None


class TranscriptFile(Section, frozen=True, kw_only=True):
    """A file of transcripts."""

    format: Annotated[int, Meta(description="2 has «eof», «waiting» and colours.")] = 1
    markers: Annotated[
        Markers, Meta(description="What marks input and the like: «this» or {{this}}.")
    ] = "guillemets"
    transcripts: tuple[TranscriptEntry, ...]
