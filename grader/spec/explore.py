"""The `explore` block of assignment.yaml: judging by the reference alone."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta

from grader.spec.section import Hint, Name, Price, Section

CARDS = "cards"


class Edit(Section, frozen=True, kw_only=True):
    """Text that stands once in the reference, and what takes its place."""

    old: Name
    new: str = ""
    file: Annotated[str | None, Meta(description="Needed only if several files hold `old`.")] = None


class Mistake(Section, frozen=True, kw_only=True):
    """A common mistake. A program that plays as the edited reference does is told so."""

    name: Annotated[Name, Meta(description="What is wrong: `a flat triangle is accepted`.")]
    edits: Annotated[tuple[Edit, ...], Meta(min_length=1)]
    hint: Hint = ""
    price: Annotated[Price | None, Meta(description="By default, that of the topic `play`.")] = None


class Explore(Section, frozen=True, kw_only=True):
    """Games are found by exploring the reference, and are right if it could have played them."""

    luck: Annotated[
        int | str | None,
        Meta(description="The outcomes of each of the reference's random numbers, or `cards`."),
    ] = None
    answers: Annotated[
        dict[str, Annotated[tuple[str, ...], Meta(min_length=1)]],
        Meta(description="A piece of a prompt, and what may be typed there. Repeats are weights."),
    ] = {}
    piped: Annotated[
        str | None, Meta(description="Instead of answers: `FILE SEED` prints one whole input.")
    ] = None
    free: Annotated[
        tuple[Name, ...], Meta(description="Pieces of the lines whose wording is the student's.")
    ] = ()
    tolerance: Annotated[
        float, Meta(ge=0, description="How far off a number with decimals may be.")
    ] = 0
    mistakes: tuple[Mistake, ...] = ()
    points: Annotated[
        Price | None, Meta(description="What it is worth, where other checks stand beside it.")
    ] = None
    parts: Annotated[
        str, Meta(description="Where it applies: `part4`, `part4..part6` or `part4..`.")
    ] = ".."

    @property
    def outcomes(self) -> int:
        """0 where the spec gives no number."""
        return 0 if self.luck in (None, CARDS) else int(self.luck or 0)
