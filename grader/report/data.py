"""The JSON report."""

from __future__ import annotations

import msgspec

from grader.result import Report


def to_json(report: Report) -> bytes:
    return msgspec.json.format(msgspec.json.encode(report), indent=1) + b"\n"
