"""JSON Schemas for editors, made from the same model that checks a spec."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from grader.errors import UsageError
from grader.spec.extending import read_extended
from grader.spec.folders import SPEC_FILE, bundled
from grader.spec.model import AssignmentFile
from grader.spec.referee_code import import_referee
from grader.spec.transcript_model import TranscriptFile

FOLDER = ".schema"

_MODELS = {"assignment": AssignmentFile, "transcripts": TranscriptFile}


def schema_text(kind: str, folder: Path | None = None) -> str:
    """With the `folder` of an assignment, its referee's settings are completed too."""
    schema = _of_assignment(folder) if kind == "assignment" else msgspec.json.schema(_MODELS[kind])
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | _lenient(schema), indent=2, ensure_ascii=False) + "\n"


def write_schemas(assignment: Path) -> Path:
    folder = assignment / FOLDER
    try:
        folder.mkdir(exist_ok=True)
        for kind in _MODELS:
            (folder / f"{kind}.json").write_text(schema_text(kind, assignment), "utf-8")
    except OSError as error:
        raise UsageError(f"cannot write {error.filename}: {error.strerror}") from error
    return folder


def _of_assignment(folder: Path | None) -> dict[str, Any]:
    """The settings are those of the folder's referee, or of the bundled one that is extended."""
    schema = msgspec.json.schema(AssignmentFile)
    shapes = schema["$defs"]
    top = shapes["AssignmentFile"]
    # What an extension leaves out, it inherits.
    whole = {"required": top["required"], "properties": {}}
    whole["properties"]["parts"] = {"items": {"required": shapes["Part"].pop("required")}}
    whole["properties"]["rules"] = {
        "additionalProperties": {"required": shapes["Rule"].pop("required")}
    }
    top["required"], shapes["Part"]["required"] = ["name"], ["id"]
    top["allOf"] = [{"if": {"required": ["extends"]}, "else": whole}]
    top["properties"]["extends"]["examples"] = list(bundled())
    folders = read_extended(folder)[1] if folder and (folder / SPEC_FILE).is_file() else ()
    if settings := _of_settings(folders, "own", shapes):
        top["properties"]["settings"] |= settings
        return schema
    for name, base in bundled().items():
        if settings := _of_settings([base], name, shapes):
            extends_it = {"required": ["extends"], "properties": {"extends": {"const": name}}}
            top["allOf"].append({"if": extends_it, "then": {"properties": {"settings": settings}}})
    return schema


def _of_settings(folders: Sequence[Path], name: str, shapes: dict[str, Any]) -> dict[str, Any]:
    """Adds the shapes that it needs, under names of their own."""
    shape = getattr(import_referee(folders), "Settings", None)
    if shape is None:
        return {}
    (schema,), own = msgspec.json.schema_components(
        [shape], ref_template=f"#/$defs/{name}.{{name}}"
    )
    shapes |= {f"{name}.{key}": {**value, "required": []} for key, value in own.items()}
    return schema


def _lenient(node: Any) -> Any:
    """An editor reads the 3 in `args: [3]` as a number, but to the grader it is text."""
    if isinstance(node, list):
        return [_lenient(item) for item in node]
    if not isinstance(node, dict):
        return node
    wider = {"type": ["string", "number", "boolean"]} if node.get("type") == "string" else {}
    return {key: _lenient(value) for key, value in node.items()} | wider
