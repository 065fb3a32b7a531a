"""Self-contained HTML pages from the templates beside this file. Everything is escaped."""

from __future__ import annotations

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.report.plain import given
from grader.report.stepper import compare
from grader.text import count, inert

TEMPLATES = Path(__file__).with_name("templates")

_SHARED = {"report": ("game", "source"), "similar": ("source",)}  # styles and scripts, by page


def render(page: str, **values: object) -> bytes:
    """`page`.html, with its styles and scripts inside it."""
    style, script, digest = _assets(page)
    template = environment().get_template(f"{page}.html")
    text = template.render(values, style=style, script=script, script_digest=digest)
    return text.encode(errors="replace")


@cache
def environment(*more: Path) -> Environment:
    """`more` are further folders of templates."""
    made = Environment(
        loader=FileSystemLoader([*more, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters.update(counted=count, inert=inert, signed=_signed, prose=_prose)
    made.filters["position"] = lambda items, item: 1 + [each is item for each in items].index(True)
    made.globals.update(compare=compare, given=given)
    return made


@cache
def _assets(page: str) -> tuple[Markup, Markup, str]:
    def joined(suffix: str) -> Markup:
        files = (TEMPLATES / f"{name}.{suffix}" for name in ("page", *_SHARED.get(page, ()), page))
        return Markup("".join(file.read_text("utf-8") for file in files if file.exists()))

    script = joined("js")
    return (
        joined("css"),
        script,
        base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _prose(text: str) -> Markup:
    """Messages quote `like this`, which a page can show as code."""
    pieces = enumerate(re.split(r"`([^`\n]+)`", text))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in pieces)


def _signed(number: float) -> str:
    return f"−{-number:.10g}" if number < 0 else f"+{number:.10g}" if number else "0"
