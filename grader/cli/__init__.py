"""The `grader` command. Each subcommand is a module that imports the engine only when it runs."""

from __future__ import annotations

import gc
import importlib.util
import os
import shlex
import signal
import sys

import click

from grader import __version__
from grader.errors import ExitCode, GraderError

_COMMANDS = (
    "grade",
    "check",
    "batch",
    "mark",
    "replay",
    "play",
    "verify",
    "new",
    "record",
    "import",
    "schema",
    "kit",
    "export",
    "doctor",
)
_EXAMPLES = {
    "grade": ("alice/", "score one submission"),
    "check": ("proj2.cpp --part part5", "the first thing to fix"),
    "batch": ("class.zip --out results", "gradebook and feedback for a class"),
}


def own_command() -> list[str]:
    """How the user starts the grader. A student's kit and `make` name another way."""
    return shlex.split(os.environ.get("GRADER_COMMAND") or "grader")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """A student's kit holds only some of them."""
        return [name for name in _COMMANDS if importlib.util.find_spec(f"grader.cli.{name}")]

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        present = self.list_commands(ctx)
        rows = [(f"{name} {a}", b) for name, (a, b) in _EXAMPLES.items() if name in present]
        rows.append(("COMMAND --help", "each command's options"))
        with formatter.section("Examples"):
            formatter.write_dl([(f"{ctx.info_name} {call}", use) for call, use in rows], col_max=60)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS or not importlib.util.find_spec(f"grader.cli.{cmd_name}"):
            return None
        command: click.Command = importlib.import_module(f"grader.cli.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="grader")
def grader() -> None:
    """Grade interactive console programs by playing them in a terminal."""


def main() -> None:
    if platform := sys.platform.replace("linux", ""):
        advice = "on Windows use WSL 2, and on macOS a Linux virtual machine or container"
        click.echo(f"grader: this runs on Linux, not {platform}; {advice}", err=True)
        sys.exit(ExitCode.GRADER_FAILED)
    for number in (signal.SIGTERM, signal.SIGHUP):  # unwind as for Ctrl-C, so nothing is left
        signal.signal(number, signal.default_int_handler)
    _mend_streams()
    gc.set_threshold(300_000)  # most of what a short run makes, it keeps
    sys.setswitchinterval(0.0005)  # a thread that starts a compiler must not wait for imports
    status = _run()
    gc.freeze()  # spares the collection at exit
    sys.exit(status)


def _mend_streams() -> None:
    """A closed stream's descriptor would go to the next file opened; ASCII cannot show a card."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]


def _run() -> int:
    try:
        name = shlex.join(own_command())
        return int(grader(prog_name=name, standalone_mode=False) or ExitCode.DONE)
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
    except OSError as error:  # a full disk, say
        place = f": {error.filename}" if error.filename else ""
        click.echo(f"grader: {error.strerror or error}{place}, so the work is not done", err=True)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what could not be written is not tried again
        return ExitCode.GRADER_FAILED
    except Exception:
        import traceback

        traceback.print_exc()
        click.echo("grader: the grader itself failed, so there is no grade.", err=True)
        return ExitCode.GRADER_FAILED
