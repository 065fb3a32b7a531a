"""What the caller chooses about one grading."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Options:
    part: str | None = None
    days_late: int = 0
    seed: int = 0
    hints: Mapping[str, str] = field(default_factory=dict)  # the instructor's, which win
    allow_uncontained: bool = False
    guarded: tuple[Path, ...] = ()  # see `require_closed_off`
