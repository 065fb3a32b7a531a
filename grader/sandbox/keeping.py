"""Keeping a sandbox for the next submission, since making one costs more than a small grade.

It is handed on only when every process in it has ended, and its scratch folder is empty again.
"""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from grader.sandbox.layers import Layers
from grader.sandbox.scratch import Scratch

_MOST_KEPT = 3  # one for each language, as each reads other folders

_kept: dict[int, dict[Hashable, tuple[Scratch, Layers]]] = {}  # by process: a fork has none


@contextmanager
def sandboxes_kept() -> Iterator[None]:
    """For a process that grades many submissions in turn."""
    if wanted():
        yield
        return
    kept = _kept[os.getpid()] = {}
    try:
        yield
    finally:
        del _kept[os.getpid()]
        for each in kept.values():
            _close(*each)


def wanted() -> bool:
    return os.getpid() in _kept


def take(kind: Hashable) -> tuple[Scratch, Layers] | None:
    found = _kept.get(os.getpid(), {}).pop(kind, None)
    if found and not (found[1].all_idle and found[0].path.is_dir()):
        _close(*found)
        return None
    return found


def put(kind: Hashable, scratch: Scratch, layers: Layers) -> None:
    kept = _kept[os.getpid()]
    if kind in kept or len(kept) == _MOST_KEPT:
        _close(*kept.pop(kind if kind in kept else next(iter(kept))))
    kept[kind] = scratch, layers


def _close(scratch: Scratch, layers: Layers) -> None:
    layers.close()
    scratch.remove()
