"""Reading text as people save it, and showing strangers' text harmlessly."""

from __future__ import annotations

import codecs
import re

import webencodings

_ACTIVE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def _windows_text(error: UnicodeError) -> tuple[str, int]:
    """Libraries that guess an encoding misread short files, or take 100 ms to load."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start :].decode("cp1252", "replace"), len(error.object)


codecs.register_error("windows-text", _windows_text)


def is_utf16(data: bytes) -> bool:
    return data.startswith(_UTF16_MARKS)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows text, with any line ends, as a string with `\\n` line ends."""
    text, _ = webencodings.decode(data, "utf-8", errors="windows-text")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def inert(line: str, width: int = 400) -> str:
    """One line, cut to `width`, with whatever could steer a terminal replaced by a picture."""
    if len(line) > width:
        line = line[: width - 1] + "…"
    return _ACTIVE.sub(lambda m: chr(0x2400 + ord(m[0])) if m[0] < " " else "\ufffd", line)


def common_start(one: str, other: str) -> int:
    """The column at which two lines first differ."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((column for column, (a, b) in pairs if a != b), min(len(one), len(other)))


def round_difference(expected: str, actual: str, width: int) -> tuple[str, str]:
    """Two lines without as much of their common start as it takes to bring the rest into view."""
    same = common_start(expected, actual)
    if max(len(expected), len(actual)) <= width or same <= width * 2 // 3:
        return expected, actual
    start = same - width // 2
    return f"…{expected[start:]}", f"…{actual[start:]}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
