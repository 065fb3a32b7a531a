"""What a course may change in its `settings` block."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, structs

from grader.api import Assignment, Section, SpecError

from .model import COMBINATIONS

Bonus = Annotated[int, Meta(gt=0, le=99_999)] | None


class CourseBonuses(Section, frozen=True, kw_only=True):
    """The bonuses that a program must pay. One that is not given is the student's to choose."""

    pair: Bonus = None
    triple: Bonus = None
    straight: Bonus = None


class Settings(Section, frozen=True, kw_only=True):
    """Lock N Roll"""

    file_name: Annotated[
        str, Meta(description="The main class's file. `{name}` stands for the student's name.")
    ] = "{name}_Project1.java"
    bonuses: CourseBonuses = CourseBonuses()

    def __post_init__(self) -> None:
        if not self.file_name.removesuffix(".java").replace("{name}", "Name").isidentifier():
            raise ValueError(
                f"`file_name` must be a class's name such as `{{name}}_Project1.java`, not "
                f"`{self.file_name}`"
            )


def required_bonuses(assignment: Assignment) -> dict[str, int]:
    """From the spec alone, never a submission's hints. Older specs give them as its `hints`."""
    required = {}
    for kind in COMBINATIONS:
        hint = assignment.spec.hints.get(f"{kind}-bonus")
        if hint is not None and not (hint.isdecimal() and int(hint)):
            raise SpecError(f"the hint `{kind}-bonus` must be a whole number above 0, not `{hint}`")
        if bonus := getattr(assignment.settings.bonuses, kind) or int(hint or 0):
            required[kind] = bonus
    return required


def adapt(assignment: Assignment) -> Assignment:
    """The titles and hints follow the settings."""
    name = assignment.settings.file_name.removesuffix(".java").replace("{name}", "YourName")
    changes = {"class-name": ("YourName_Project1", name)}
    for kind, bonus in required_bonuses(assignment).items():
        changes[kind] = ("earns its bonus", f"earns a bonus of {bonus}")
    rules = {part: dict(own) for part, own in assignment.rules.items()}
    for own in rules.values():
        for rule, (old, new) in changes.items():
            if was := own.get(rule):
                title, hint = was.title.replace(old, new), was.hint.replace(old, new)
                own[rule] = structs.replace(was, title=title, hint=hint)
    return replace(assignment, rules=rules)
