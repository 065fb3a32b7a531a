"""`extends`: an assignment.yaml that holds only what differs from another assignment's.

The files are merged as YAML, before they are checked, so that a complaint about the result still
points at the file and line where the mistake stands.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from yaml import MappingNode, Node, SequenceNode

from grader.errors import UsageError
from grader.spec.document import Document
from grader.spec.folders import SPEC_FILE, assignment_folder

_Pairs = list[tuple[Node, Node]]

_NOT_INHERITED = ("name", "default", "fixtures", "extends")  # fixtures suit one handout only
_REPLACED_WHOLE = ("late",)  # a new policy is not added to the old one


def read_extended(folder: Path, after: Sequence[Path] = ()) -> tuple[Document, tuple[Path, ...]]:
    """The whole spec, and the folders that it comes from, the nearest first."""
    document = Document.read(folder / SPEC_FILE)
    name = _value(document.root, "extends")
    if name is None:
        return document, (folder,)
    if not isinstance(name.value, str) or not name.value:
        raise document.error(["extends"], "`extends` takes one assignment's name or folder")
    try:
        base_folder = assignment_folder(name.value, beside=folder)
    except UsageError as error:
        raise document.error(["extends"], str(error)) from error
    if any(base_folder.samefile(each) for each in (*after, folder)):
        raise document.error(["extends"], f"`{name.value}` leads back to this assignment")
    base, folders = read_extended(base_folder, (*after, folder))
    if not isinstance(base.root, MappingNode):
        raise base.error([], "expected keys with values")
    given = {key.value for key, _ in document.root.value}
    dropped = (*_NOT_INHERITED, *given.intersection(_REPLACED_WHOLE))
    inherited = [pair for pair in base.root.value if pair[0].value not in dropped]
    root = _merged(MappingNode(base.root.tag, inherited), document.root)
    return Document(document.name, root), (folder, *folders)


def locate(folders: Sequence[Path], name: str) -> Path:
    """A file that a spec names: in the nearest folder that has it, or where it is missing."""
    paths = [folder / name for folder in folders]
    return next(filter(os.path.exists, paths), paths[0])


def _merged(old: Node | None, new: Node) -> Node:
    """Keys are merged one by one, and parts by their ids. Anything else is replaced."""
    if isinstance(old, MappingNode) and new.value == "":  # a block with every line commented out
        return old
    if isinstance(old, MappingNode) and isinstance(new, MappingNode):
        pairs = [(key, _merged(_value(old, key.value), value)) for key, value in new.value]
        return MappingNode(new.tag, _in_order(old.value, pairs), new.start_mark, new.end_mark)
    if (olds := _by_id(old)) and (news := _by_id(new)):
        earlier = {name.value: item for name, item in olds}
        pairs = [(name, _merged(earlier.get(name.value), item)) for name, item in news]
        items = [item for _, item in _in_order(olds, pairs)]
        return SequenceNode(new.tag, items, new.start_mark, new.end_mark)
    return new


def _in_order(old: _Pairs, new: _Pairs) -> _Pairs:
    """A changed entry keeps its place. One given twice stays so, for the check to refuse."""
    places = [key.value for key, _ in (*old, *new)]
    kept = [pair for pair in old if all(pair[0].value != key.value for key, _ in new)]
    return sorted([*kept, *new], key=lambda pair: places.index(pair[0].value))


def _by_id(node: Node | None) -> _Pairs:
    items = node.value if isinstance(node, SequenceNode) else []
    named = [(name, item) for item in items if (name := _value(item, "id"))]
    return named if len(named) == len(items) else []


def _value(node: Node, key: object) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else []
    return next((value for name, value in pairs if name.value == key), None)
