"""What the shapes of all spec files are made of. The JSON Schemas are made from those shapes."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

FORMAT = 2  # the newest; a file that names none is format 1
MOST_POINTS = 1_000_000

Name = Annotated[str, Meta(min_length=1)]
Price = Annotated[float, Meta(ge=0, le=MOST_POINTS)]
Hint = Annotated[str, Meta(description="Advice for a student who fails it.")]
Hidden = Annotated[bool, Meta(description="Left out of what students see.")]
Whitespace = Literal["exact", "loose"]
Case = Literal["exact", "ignore"]


class Section(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A mapping in a spec."""
