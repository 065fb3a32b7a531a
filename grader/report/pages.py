"""Self-contained HTML pages from the templates beside this file. Everything is escaped."""

from __future__ import annotations

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from grader.text import count, inert

_TEMPLATES = Path(__file__).with_name("templates")


def render(page: str, **values: object) -> bytes:
    """`page`.html, with page.css, `page`.css and `page`.js inside it."""
    script = _asset(f"{page}.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = _environment().get_template(f"{page}.html")
    style = _asset("page.css") + _asset(f"{page}.css")
    text = template.render(values, style=style, script=script, script_digest=digest)
    return text.encode(errors="replace")


@cache
def _asset(name: str) -> Markup:
    return Markup((_TEMPLATES / name).read_text("utf-8"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(counted=count, inert=inert, signed=_signed, prose=_prose)
    return environment


def _prose(text: str) -> Markup:
    """Messages quote `like this`, which a page can show as code."""
    pieces = enumerate(re.split(r"`([^`\n]+)`", text))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in pieces)


def _signed(number: float) -> str:
    return f"−{-number:g}" if number < 0 else f"+{number:g}"
