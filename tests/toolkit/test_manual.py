"""The manual of the toolkit names all of it, and its examples hold."""

import importlib
import pkgutil
import re
from pathlib import Path

import grader.api
import grader.toolkit

MANUAL = (Path(__file__).parents[2] / "docs" / "toolkit.md").read_text(encoding="utf-8")


def test_every_public_name_is_in_the_api_and_in_the_manual():
    modules = pkgutil.iter_modules(grader.toolkit.__path__, "grader.toolkit.")
    names = {
        n for each in modules for n in getattr(importlib.import_module(each.name), "__all__", ())
    }
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL))))
    assert "cards_in" in names
    assert not {name for name in names if not hasattr(grader.api, name)}
    assert not names - documented


def test_the_examples_hold():
    examples = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {n: getattr(grader.api, n) for n in dir(grader.api)})
