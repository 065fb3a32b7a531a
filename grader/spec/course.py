"""The keys of assignment.yaml that say how the course builds a program."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from grader.spec.transcript_model import Strictness

Language = Literal["c", "c++", "java", "python"]


class Course(Strictness, frozen=True, kw_only=True):
    """It builds on `Strictness` only so that the keys of both stand side by side in the file."""

    languages: Annotated[tuple[Language, ...], Meta(min_length=1)] = ("c", "c++", "java", "python")
