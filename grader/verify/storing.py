"""Writing the YAML that `verify` keeps, in a form that reads well in a diff."""

from __future__ import annotations

from pathlib import Path

import msgspec
import yaml

from grader.errors import UsageError


class _Dumper(yaml.SafeDumper):
    """Writes output as it looks, and typing on one line."""

    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)

    def ignore_aliases(self, data: object) -> bool:
        return True


_Dumper.add_representer(str, _Dumper.represent_str)


def write_yaml(file: Path, heading: str, content: msgspec.Struct) -> None:
    text = yaml.dump(
        msgspec.to_builtins(content),
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
    )
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(heading + text, "utf-8")
    except OSError as error:
        raise UsageError(f"cannot write {file}: {error.strerror}") from error
