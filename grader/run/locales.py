"""The named locales that a program asks for. Its author's machine had them; a server has few."""

from __future__ import annotations

import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from grader import cache

_NAME = re.compile(r"""["']([a-z]{2,3}_[A-Z]{2}(?:\.(?i:utf-?8))?)["']""")
_DEFINITIONS = Path("/usr/share/i18n/locales")
_INSTALLED = Path("/usr/lib/locale")
_MOST = 4


def named_in(sources: Iterable[str]) -> list[str]:
    texts = [text for text in sources if "locale" in text]
    return list(dict.fromkeys(name for text in texts for name in _NAME.findall(text)))[:_MOST]


def locale_files(names: Iterable[str]) -> tuple[dict[str, bytes], list[str]]:
    """The files of a folder for LOCPATH, and the names for which C.UTF-8 has to stand in there."""
    files: dict[str, bytes] = {}
    lacking = []
    for name in names:
        folder = _compiled(name.partition(".")[0])
        if folder is None:
            lacking.append(name)
            folder = next(_INSTALLED.glob("C.[uU][tT][fF]*8"), _INSTALLED / "C.utf8")
        for file in filter(Path.is_file, folder.rglob("*")):
            files[f"{name}/{file.relative_to(folder)}"] = file.read_bytes()
    return files, lacking


def _compiled(language: str) -> Path | None:
    tool, definition = shutil.which("localedef"), _DEFINITIONS / language
    if not (tool and definition.is_file()):
        return None

    def make(folder: Path) -> None:
        argv = [tool, "--no-archive", "-i", str(definition), "-f", "UTF-8", str(folder / "made")]
        subprocess.run(argv, capture_output=True, check=True)

    try:
        inputs = [cache.identity(tool), cache.identity(str(definition))]
        return cache.entry("locale", inputs, make) / "made"
    except subprocess.CalledProcessError:
        return None
