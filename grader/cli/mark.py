"""`grader mark`"""

from __future__ import annotations

import getpass
import shlex
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.errors import UsageError

if TYPE_CHECKING:
    from grader.marking.folder import Folder


@click.command("mark")
@click.argument("results", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--as", "marker", metavar="NAME", help="Who is marking.  [default: your login]")
@click.option("--section", metavar="NAME", multiple=True, help="Only this section of the roster.")
@click.option("--share", metavar="K/N", help="Only the Kth of N equal shares, as in 2/3.")
@click.option(
    "--copy",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Write the share as a results folder for an assistant, and stop.",
)
@click.option(
    "--merge",
    metavar="COPY",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="Take in the marks from an assistant's folder or zip, and stop.",
)
@click.option("--status", is_flag=True, help="Say who is still unmarked, and stop.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="[default: any free one]")
def command(
    results: Path,
    marker: str | None,
    section: tuple[str, ...],
    share: str | None,
    copy: Path | None,
    merge: tuple[Path, ...],
    status: bool,
    port: int,
) -> None:
    """Mark style and design against the rubric, on a page in your browser.

    RESULTS is the folder that `grader batch` wrote. Each change is saved at once, in its marks/.
    """
    from grader.marking.folder import Folder
    from grader.marking.shares import copy_share, merge_copy, read_share
    from grader.text import count, inert

    folder = Folder(results, read_share(share, section, Folder(results).last_run()[0].cases))
    for source in merge:
        click.echo(f"{inert(str(source))}: {count(merge_copy(folder, source), 'new change')}.")
    if copy:
        click.echo(f"Wrote {copy}, with {count(copy_share(folder, copy), 'student')}.")
        click.echo(f"Your assistant runs:  grader mark {shlex.quote(copy.name)} --as THEIR-NAME")
        return
    if not merge and not status:
        _serve(folder, (marker or "").strip() or _login(), port)
    _print_status(folder)


def _serve(folder: Folder, marker: str, port: int) -> None:
    from grader.marking.server import listen
    from grader.text import inert

    pile = folder.pile()
    server, address = listen(folder, marker, port)
    click.echo(f"Marking {inert(pile.scheme.title)} as {inert(marker)}. Open this address:")
    click.echo(f"\n  {address}\n\nEach change is saved at once. Ctrl-C stops the page.")
    with suppress(KeyboardInterrupt):
        server.serve_forever()


def _print_status(folder: Folder) -> None:
    from grader.text import count, inert

    pile = folder.pile()
    states = [paper.state for paper in pile.papers if paper.state != "nothing to mark"]
    click.echo(f"{states.count('marked')} of {count(len(states), 'submission')} marked.")
    labels = {"conflict": "Markers disagree", "resubmitted": "Resubmitted", "unmarked": "Unmarked"}
    for state, label in labels.items():
        if names := [inert(paper.title) for paper in pile.papers if paper.state == state]:
            click.echo(f"{label}: {'; '.join(names)}")
    root = shlex.quote(str(folder.store.root))
    if "conflict" in states:
        click.echo(f"Choose between the markers with:  grader mark {root}")
    if not folder.can_update:
        click.echo(f"When you are done, send {root} or its marks folder to the instructor.")
    elif any(paper.behind for paper in pile.papers):
        click.echo(f"The gradebook is behind the marks. Update it with:  grader batch --out {root}")


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError) as error:
        raise UsageError("say who is marking, with --as NAME") from error
