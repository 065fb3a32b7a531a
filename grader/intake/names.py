"""File names: making them safe to write and to show, and telling which are no part of the work."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from pathlib import PurePosixPath

from grader.text import decode

UNOPENED = (".rar", ".7z", ".zipx", ".tar.zst")
ARCHIVES = (".zip", ".tar", ".tgz", ".txz", ".tbz2", ".tar.gz", ".tar.bz2", ".tar.xz", *UNOPENED)
C_SOURCES = (".cpp", ".cc", ".cxx", ".c++", ".cp", ".c")  # messages name the first
C_HEADERS = (".h", ".hpp", ".hh", ".hxx", ".h++", ".tpp", ".ipp", ".inl", ".inc")
SOURCES = (*C_SOURCES, *C_HEADERS, ".java", ".py")
LIBRARIES = (".a", ".o", ".so", ".jar", ".class")
MAKEFILES = ("GNUmakefile", "makefile", "Makefile", "MakeFile", "MAKEFILE")
DOCUMENTS = {
    **dict.fromkeys((".doc", ".docx"), "a Word document"),
    **dict.fromkeys((".odt", ".rtf", ".pages"), "a word processor's document"),
    ".pdf": "a PDF",
    ".ipynb": "a notebook",
}

# Hidden entries are .git, .venv, .idea, ._resource forks, swap files and the like.
_CLUTTER_FOLDER = re.compile(
    r"\..*|__MACOSX|__pycache__|venv|site-packages|node_modules|CMakeFiles|cmake-build-.*|.*\.dSYM"
)
_CLUTTER_FILE = re.compile(
    r"\..*|#.*#|.*~|~\$.*|thumbs\.db|desktop\.ini|.*\.(?:bak|orig|swp|tmp|save"
    r"|o|obj|a|so|dll|exe|gch|pch|ipch|pdb|ilk|idb|class|jar|pyc"
    r"|pdf|docx?|odt|rtf|pages|ipynb|pptx?|xlsx?|png|jpe?g|gif|heic|mov|mp[34]|mkv|webm|wav)",
    re.IGNORECASE,
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def tidy(name: str) -> str:
    """The name as valid text that steers no terminal, with its accents as an editor types them."""
    try:
        name.encode()
    except UnicodeEncodeError:  # the system gave bytes that are not UTF-8
        name = decode(name.encode(errors="surrogateescape"))
    return _CONTROL.sub("\ufffd", unicodedata.normalize("NFC", name))


def is_archive(name: str) -> bool:
    return name.lower().endswith(ARCHIVES)


def is_clutter_folder(name: str) -> bool:
    return bool(_CLUTTER_FOLDER.fullmatch(name))


def is_clutter(path: str) -> bool:
    """Whether a file is something that tools leave behind, or that no program is built from."""
    *folders, name = path.split("/")
    return bool(_CLUTTER_FILE.fullmatch(name)) or any(map(is_clutter_folder, folders))


def is_document(path: str) -> bool:
    """Such a file is never read, but its name is kept, for a note."""
    stem, suffix = posixpath.splitext(path)
    return suffix.lower() in DOCUMENTS and not is_clutter(f"{stem}.txt")


def named_for(file: str, part: str | None) -> bool:
    """Whether a name such as `Part_5.cpp` claims to be this part."""
    stem = re.sub(r"[\W_]", "", PurePosixPath(file).stem.lower())
    return part is not None and re.sub(r"[\W_]", "", part.lower()) in stem
