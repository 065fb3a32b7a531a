"""The JSON report."""

from __future__ import annotations

import msgspec

from grader.errors import UsageError
from grader.result import SCHEMA, Report


def to_json(report: Report) -> bytes:
    return msgspec.json.format(msgspec.json.encode(report), indent=1) + b"\n"


def from_json(data: bytes) -> Report:
    try:
        report = msgspec.json.decode(data, type=Report)
    except msgspec.DecodeError as error:
        raise UsageError(f"not a grader's report: {error}") from error
    if report.schema != SCHEMA:
        raise UsageError(f"this grader reads reports of schema {SCHEMA}, not {report.schema}")
    return report
