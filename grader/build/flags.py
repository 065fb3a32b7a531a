"""A course gives one list of flags. Each compiler gets those that are meant for it."""

from __future__ import annotations

import re
from collections.abc import Iterable

_JAVA_WITH_VALUE = ("--release", "-source", "--source", "-target", "--target")
_JAVA_ONLY = re.compile(
    r"-X(?:lint|doclint).*|--(?:release|source|target)=.*|--enable-preview|-deprecation|-nowarn"
    r"|-parameters|-g:.*|-ea|-enableassertions"
)
_FOR_ALL = ("-Werror", "-g")
_FOR_LINKER = ("-l", "-L", "-Wl,", "-static", "-rdynamic")


def for_java(flags: Iterable[str]) -> list[str]:
    return [word for word, java in _words(flags) if java or word in _FOR_ALL]


def for_compiler(flags: Iterable[str], language: str) -> list[str]:
    """For C or C++. A `-std` for the one says nothing of the other."""
    return [
        word
        for word, java in _words(flags)
        if not java
        and not word.startswith(_FOR_LINKER)
        and (not word.startswith("-std=") or ("++" in word) == (language == "c++"))
    ]


def for_linker(flags: Iterable[str]) -> list[str]:
    """The stubs are a shared library, so nothing may be linked statically."""
    words = (word for word, _ in _words(flags))
    return [word for word in words if word.startswith(_FOR_LINKER) and word != "-static"]


def _words(flags: Iterable[str]) -> list[tuple[str, bool]]:
    """Each word, and whether it is Java's alone. One entry may hold several: `-Wall -Wextra`."""
    words = [word for flag in flags for word in flag.split()]
    return [
        (word, bool(_JAVA_ONLY.fullmatch(word)) or not {word, before}.isdisjoint(_JAVA_WITH_VALUE))
        for before, word in zip(["", *words], words, strict=False)
    ]
