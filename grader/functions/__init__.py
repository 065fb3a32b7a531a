"""Drivers that call a Python submission's functions. They run contained, and import no grader."""

from pathlib import Path

RESULTS = ".results"  # the file in which they report, one JSON object a line


def driver_source(name: str, *arguments: object) -> bytes:
    """A driver's source, ending in a call of its `main`, so that the arguments are in no file."""
    source = Path(__file__).with_name(f"{name}.py").read_text("utf-8")
    return f"{source}\nmain(*{(RESULTS, *arguments)!a})\n".encode()
