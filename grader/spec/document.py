"""A YAML file that remembers its line numbers, so that every complaint can point at one.

Every scalar is read as text and converted only where the model asks for a number or a truth
value. Left to itself, YAML would turn `no`, `010` and `1:30` into something else.
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec
import yaml

from grader.errors import SpecError
from grader.spec.model import FORMAT
from grader.text import decode

T = TypeVar("T")
Keys = Sequence[str | int]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MOST_NODES = 200_000  # aliases can make a small file expand without end
_TRUTH = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_PLAIN_WORDS = {
    "`str`": "text",
    "`str | null`": "text",
    "`int`": "a whole number",
    "`int | null`": "a whole number",
    "`float`": "a number",
    "`float | null`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "keys with values",
    "Object missing required field": "this entry lacks the key",
    "Invalid enum value": "this key does not take",
}


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a complaint about an unknown name."""
    choices = list(choices)
    if close := difflib.get_close_matches(word.lower(), choices, 1):
        return f"did you mean `{close[0]}`?"
    return f"use one of: {', '.join(choices)}" if choices else "none is defined"


@dataclass(frozen=True)
class Document:
    name: str
    root: yaml.Node

    @staticmethod
    def read(path: Path) -> Document:
        try:
            return Document.parse(str(path), path.read_bytes())
        except OSError as error:
            raise SpecError(f"{path}: {error.strerror}") from error

    @staticmethod
    def parse(name: str, data: bytes) -> Document:
        try:
            root = yaml.compose(decode(data), Loader=_LOADER)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise SpecError(
                f"{name}:{line}: not valid YAML: {error.problem} "
                "(indent with spaces, and put quotes round text that holds a colon)"
            ) from error
        except yaml.YAMLError as error:
            raise SpecError(f"{name}:1: not a text file: {str(error).splitlines()[0]}") from error
        if root is None:
            raise SpecError(f"{name}:1: the file is empty")
        return Document(name, root)

    def line(self, keys: Keys) -> int:
        """The line of the entry at `keys`, or of the nearest one above it that exists."""
        node = place = self.root
        for key in keys:
            if isinstance(node, yaml.SequenceNode) and isinstance(key, int):
                node = place = node.value[key]
            elif isinstance(node, yaml.MappingNode):
                place, node = next((p for p in node.value if p[0].value == key), (place, node))
        return int(place.start_mark.line) + 1

    def error(self, keys: Keys, cause: str, below: int = 0) -> SpecError:
        return SpecError(f"{self.name}:{self.line(keys) + below}: {cause}")

    def convert(self, model: type[T]) -> T:
        data = self._plain(self.root, [_MOST_NODES])
        if isinstance(data, dict) and str(data.get("format", FORMAT)) != str(FORMAT):
            cause = f"this grader reads format {FORMAT}, not {data['format']}; upgrade the grader"
            raise self.error(["format"], cause)
        try:
            return msgspec.convert(data, model, strict=False)
        except msgspec.ValidationError:
            return msgspec.convert(self._checked(data, model, []), model, strict=False)

    def _plain(self, node: yaml.Node, budget: list[int], depth: int = 0) -> Any:
        budget[0] -= 1
        if budget[0] < 0 or depth > 50:
            raise self.error([], "the file is too large or too deeply nested")
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, budget, depth + 1) for item in node.value]
        if not isinstance(node, yaml.MappingNode):
            return node.value
        mapping = {}
        for key, value in node.value:
            where = f"{self.name}:{key.start_mark.line + 1}"
            if not isinstance(key.value, str):
                raise SpecError(f"{where}: a key must be plain text")
            if key.value in mapping:
                raise SpecError(f"{where}: the key `{key.value}` is given twice")
            mapping[key.value] = self._plain(value, budget, depth + 1)
        return mapping

    def _checked(self, data: Any, kind: Any, keys: list[str | int]) -> Any:
        """Validate from the leaves up, because msgspec's paths leave out dictionary keys."""
        bare = get_args(kind)[0] if hasattr(kind, "__metadata__") else kind
        if isinstance(data, dict) and hasattr(bare, "__struct_fields__"):
            fields = get_type_hints(bare, include_extras=True)
            for key in data:
                if key not in fields:
                    raise self.error([*keys, key], f"unknown key `{key}`; {suggest(key, fields)}")
            data = {k: self._checked(v, fields[k], [*keys, k]) for k, v in data.items()}
        elif isinstance(data, dict) and get_origin(bare) is dict:
            data = {k: self._checked(v, get_args(bare)[1], [*keys, k]) for k, v in data.items()}
        elif isinstance(data, list) and get_origin(bare) is tuple:
            data = [self._checked(v, get_args(bare)[0], [*keys, i]) for i, v in enumerate(data)]
        elif isinstance(data, str) and bare is bool:
            data = _TRUTH.get(data.lower(), data)
        elif data == "" and get_origin(bare) in (dict, tuple):
            data = get_origin(bare)()
        try:
            msgspec.convert(data, kind, strict=False)
        except msgspec.ValidationError as error:
            raise self.error(keys, _cause(str(error), data, bare, keys)) from error
        return data


def _cause(message: str, data: Any, kind: Any, keys: Keys) -> str:
    if isinstance(data, str):
        message = message.replace("got `str`", f"got {data!r}")
        if choices := [choice for choice in get_args(kind) if isinstance(choice, str)]:
            message += f"; {suggest(data, choices)}"
    for jargon, words in _PLAIN_WORDS.items():
        message = message.replace(jargon, words)
    message = re.sub("^Expected", "expected", message)
    return f"`{keys[-1]}`: {message}" if keys and isinstance(keys[-1], str) else message
