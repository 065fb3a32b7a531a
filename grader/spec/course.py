"""The keys of assignment.yaml that say how the course builds a program."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from grader.spec.section import Name, Price, Section
from grader.spec.transcript_model import Strictness

NO_WARNINGS = "no-warnings"  # the rule that a price for `warnings` adds

Language = Literal["c", "c++", "java", "python"]


class CourseBuild(Section, frozen=True, kw_only=True):
    """How the course builds a program."""

    flags: Annotated[
        tuple[Name, ...], Meta(description="Compiler flags; each compiler gets those meant for it.")
    ] = ()
    required: Annotated[
        tuple[Name, ...], Meta(description="Names of files without which nothing is built.")
    ] = ()
    warnings: Annotated[
        Price | None, Meta(description="What having any costs. With 0 they are only shown.")
    ] = None
    make: Annotated[
        Name | None, Meta(description="Build with the Makefile: the program that it makes.")
    ] = None
    packages: Annotated[
        tuple[Name, ...], Meta(description="Python packages, as pip names them: `numpy==2.1`.")
    ] = ()


class Course(Strictness, frozen=True, kw_only=True):
    """It builds on `Strictness` only so that the keys of both stand side by side in the file."""

    languages: Annotated[tuple[Language, ...], Meta(min_length=1)] = ("c", "c++", "java", "python")
    provided: Annotated[
        tuple[Name, ...],
        Meta(description="Your files or folders. They replace a student's of the same name."),
    ] = ()
    build: CourseBuild = CourseBuild()
