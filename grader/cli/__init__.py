"""The `grader` command. Each subcommand is a module that imports the engine only when it runs."""

from __future__ import annotations

import importlib
import signal
import sys

import click

from grader import __version__
from grader.errors import ExitCode, GraderError

_COMMANDS = (
    "grade",
    "check",
    "batch",
    "replay",
    "play",
    "verify",
    "new",
    "record",
    "schema",
    "kit",
    "export",
    "doctor",
)
_EXAMPLES = """\b
Examples:
  grader grade alice/                    score one submission
  grader check proj2.cpp --part part5    the first thing to fix
  grader batch class.zip --out results   gradebook and feedback for a class
  grader COMMAND --help                  each command's options
"""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"grader.cli.{cmd_name}").command
        return command


@click.group(
    cls=_Commands, epilog=_EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="grader")
def grader() -> None:
    """Grade interactive console programs by playing them in a terminal."""


def main() -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):  # unwind as for Ctrl-C, so nothing is left
        signal.signal(number, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.exit(_run())


def _run() -> int:
    try:
        return int(grader(prog_name="grader", standalone_mode=False) or ExitCode.DONE)
    except click.ClickException as error:
        error.show()
        return ExitCode.WRONG_CALL
    except (click.Abort, KeyboardInterrupt):
        return 128 + signal.SIGINT
    except GraderError as error:
        from grader.text import inert

        for line in f"grader: {error}".split("\n"):
            click.echo(inert(line, 2000), err=True)
        return error.exit_code
    except Exception:
        import traceback

        traceback.print_exc()
        click.echo("grader: the grader itself failed, so there is no grade.", err=True)
        return ExitCode.GRADER_FAILED
