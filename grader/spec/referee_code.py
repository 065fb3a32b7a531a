"""Finding and importing an assignment's own Python: `referee.py`, or a `referee/` package."""

from __future__ import annotations

import hashlib
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from grader.errors import SpecError


def referee_file(folders: Sequence[Path]) -> Path | None:
    """That of the nearest folder which has one."""
    files = (f.resolve() / name for f in folders for name in ("referee/__init__.py", "referee.py"))
    return next((file for file in files if file.is_file()), None)


def import_referee(folders: Sequence[Path]) -> ModuleType | None:
    file = referee_file(folders)
    if file is None:
        return None
    name = f"referee_{hashlib.sha256(bytes(file)).hexdigest()[:8]}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, file)
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except Exception as error:
            del sys.modules[name]
            line = f":{error.lineno}" if isinstance(error, SyntaxError) else ""
            raise SpecError(f"{file}{line}: the referee cannot be loaded: {error!r}") from error
    return sys.modules[name]
