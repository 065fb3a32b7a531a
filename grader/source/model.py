"""The outline of a program: the same few facts, whatever its language."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

LoopKind = Literal["for", "for-each", "while", "do-while"]


@dataclass(frozen=True)
class Place:
    file: str
    line: int


@dataclass(frozen=True)
class Definition(Place):
    """A class, a struct or an enumerated type. An anonymous one has an empty name."""

    name: str
    uses: frozenset[str]  # every name inside it


@dataclass(frozen=True)
class Function(Place):
    """A function, a method or a constructor."""

    name: str  # without its class
    length: int  # in lines of code: not blank, and not only a comment
    commented: bool  # above it, at the top of its body, or at its prototype


@dataclass(frozen=True)
class Loop(Place):
    kind: LoopKind


@dataclass(frozen=True)
class Container(Place):
    """An array, a collection, or a string that is used as one."""

    capacity: int | None  # None unless the source proves that it never holds more


@dataclass(frozen=True)
class Outline:
    readable: bool
    length: int  # in lines of code
    functions: tuple[Function, ...]
    classes: tuple[Definition, ...]
    enums: tuple[Definition, ...]
    loops: tuple[Loop, ...]
    containers: tuple[Container, ...]
    calls: frozenset[str]  # `Math.random()` gives `random` and `Math.random`; `new T()` gives `T`
    names: frozenset[str]  # of variables, types, functions and imports; not words in comments
    headers: Mapping[str, str]  # by file: the comments before its first definition, or ""
    comments: int
    ragged: tuple[Place, ...]  # statements that are out of line with their neighbours

    def could_store(self, count: int) -> bool:
        """False only if all the containers together certainly hold fewer than `count` things."""
        capacities = [container.capacity for container in self.containers]
        return not self.readable or None in capacities or sum(filter(None, capacities)) >= count
