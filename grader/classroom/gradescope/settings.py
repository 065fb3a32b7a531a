"""settings.json: what `grader export` tells the autograder."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

FILE = "settings.json"


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    seed: int = 0
    hints: dict[str, str] = {}
    zone: str | None = None
    allow_uncontained: bool = False
