"""A YAML file that remembers its line numbers, so that every complaint can point at one.

Every scalar is read as text and converted only where the model asks for a number or a truth
value. Left to itself, YAML would turn `no`, `010` and `1:30` into something else.
"""

from __future__ import annotations

import io
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec
import yaml

from grader.errors import SpecError
from grader.spec.complaints import explain_syntax, explain_value
from grader.spec.complaints import suggest as suggest
from grader.spec.section import FORMAT
from grader.text import decode

T = TypeVar("T")
Keys = Sequence[str | int]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MOST_NODES = 200_000  # aliases can make a small file expand without end
_TRUTH = {"yes": "true", "on": "true", "no": "false", "off": "false"}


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
        text = decode(data)
        stream = io.StringIO(text)
        stream.name = name  # each node remembers it, also once it is merged into another file
        try:
            root = yaml.compose(stream, Loader=_LOADER)
        except yaml.YAMLError as error:
            line, cause = explain_syntax(error, text)
            raise SpecError(f"{name}:{line}: {cause}") from error
        if root is None:
            raise SpecError(f"{name}:1: the file is empty")
        return Document(name, root)

    def entry(self, keys: Keys) -> tuple[yaml.Node, yaml.Node]:
        """The key and the value at `keys`, or those of the nearest entry above it that exists."""
        node = place = self.root
        for key in keys:
            if isinstance(node, yaml.SequenceNode) and isinstance(key, int):
                node = place = node.value[key]
            elif isinstance(node, yaml.MappingNode):
                place, node = next((p for p in node.value if p[0].value == key), (place, node))
        return place, node

    def line(self, keys: Keys) -> int:
        return int(self.entry(keys)[0].start_mark.line) + 1

    def place(self, keys: Keys) -> str:
        return _place(self.entry(keys)[0])

    def error(self, keys: Keys, cause: str) -> SpecError:
        return SpecError(f"{self.place(keys)}: {cause}")

    def require(self, keys: Keys, name: str | None, known: Collection[str], what: str) -> None:
        """Refuse a name that is given, but not among the known ones."""
        if name is not None and name not in known:
            raise self.error(keys, f"unknown {what} `{name}`; {suggest(name, known)}")

    def convert(self, model: type[T]) -> T:
        data = self._plain(self.root, [_MOST_NODES])
        known = [str(number) for number in range(1, FORMAT + 1)]
        if isinstance(data, dict) and data.get("format", "1") not in known:
            cause = f"this grader reads format {' or '.join(known)}, not `{data['format']}`"
            raise self.error(["format"], f"{cause}; is it out of date?")
        try:
            return msgspec.convert(data, model, strict=False)
        except msgspec.ValidationError:
            return msgspec.convert(self._checked(data, model, []), model, strict=False)

    def convert_entry(self, key: str, data: Any, model: type[T]) -> T:
        """The data of one top-level key, whose shape was not known when the file was read."""
        return msgspec.convert(self._checked(data, model, [key]), model, strict=False)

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
            where = _place(key)
            if not isinstance(key.value, str):
                raise SpecError(f"{where}: a key must be plain text")
            if key.value in mapping:
                raise SpecError(f"{where}: the key `{key.value}` is given twice")
            mapping[key.value] = self._plain(value, budget, depth + 1)
        return mapping

    def _checked(self, data: Any, kind: Any, keys: list[str | int]) -> Any:
        """Validate from the leaves up, because msgspec's paths leave out dictionary keys."""
        bare = _bare(kind)
        if isinstance(data, dict) and (hasattr(bare, "__struct_fields__") or is_dataclass(bare)):
            fields = get_type_hints(bare, include_extras=True)
            for key in data:
                self.require([*keys, key], key, fields, "key")
            data = {k: self._checked(v, fields[k], [*keys, k]) for k, v in data.items()}
        elif isinstance(data, dict) and get_origin(bare) is dict:
            data = {k: self._checked(v, get_args(bare)[1], [*keys, k]) for k, v in data.items()}
        elif isinstance(data, list) and get_origin(bare) is tuple:
            data = [self._checked(v, get_args(bare)[0], [*keys, i]) for i, v in enumerate(data)]
        elif isinstance(data, str) and bare is bool:
            data = _TRUTH.get(data.lower(), data)
        elif isinstance(data, str) and bare is float:
            with suppress(ValueError):
                data = float(data)  # msgspec takes only JSON's spellings, so not .5 or 05
        elif data == "" and get_origin(bare) in (dict, tuple, list):
            data = get_origin(bare)()
        try:
            msgspec.convert(data, kind, strict=False)
        except msgspec.ValidationError as error:
            key = next((f"`{key}`: " for key in reversed(keys) if isinstance(key, str)), "")
            raise self.error(keys, key + explain_value(str(error), data, bare)) from error
        return data


def _place(node: yaml.Node) -> str:
    return f"{node.start_mark.name}:{node.start_mark.line + 1}"


def _bare(kind: Any) -> Any:
    """A type without its annotations, and without `| None`."""
    if hasattr(kind, "__metadata__") or type(None) in get_args(kind):
        return _bare(get_args(kind)[0])
    return kind
