"""JSON Schemas for editors, made from the same model that checks a spec."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import msgspec

from grader.errors import UsageError
from grader.spec.model import AssignmentFile
from grader.spec.transcript_model import TranscriptFile

FOLDER = ".schema"

_MODELS = {"assignment": AssignmentFile, "transcripts": TranscriptFile}


def schema_text(kind: str) -> str:
    schema = _lenient(msgspec.json.schema(_MODELS[kind]))
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=2, ensure_ascii=False) + "\n"


def write_schemas(assignment: Path) -> Path:
    folder = assignment / FOLDER
    try:
        folder.mkdir(exist_ok=True)
        for kind in _MODELS:
            (folder / f"{kind}.json").write_text(schema_text(kind), "utf-8")
    except OSError as error:
        raise UsageError(f"cannot write {error.filename}: {error.strerror}") from error
    return folder


def _lenient(node: Any) -> Any:
    """An editor reads the 3 in `args: [3]` as a number, but to the grader it is text."""
    if isinstance(node, list):
        return [_lenient(item) for item in node]
    if not isinstance(node, dict):
        return node
    wider = {"type": ["string", "number", "boolean"]} if node.get("type") == "string" else {}
    return {key: _lenient(value) for key, value in node.items()} | wider
