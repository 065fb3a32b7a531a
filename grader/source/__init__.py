"""What a referee can learn from a program's source, through a real parser.

Where `Outline.readable` is false, the parser could not follow part of the source, so the lack of
something proves nothing and must cost no point.
"""

from grader.source.model import Container, Definition, Function, Loop, Outline, Place
from grader.source.reading import outline
from grader.source.remarks import style_remarks

__all__ = [
    "Container",
    "Definition",
    "Function",
    "Loop",
    "Outline",
    "Place",
    "outline",
    "style_remarks",
]
