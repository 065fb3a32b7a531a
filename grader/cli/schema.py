"""`grader schema`"""

from __future__ import annotations

from pathlib import Path

import click


@click.command("schema")
@click.argument("kind", type=click.Choice(["assignment", "transcripts"]), default="assignment")
@click.option(
    "--into",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write both schemas into an assignment's .schema folder instead.",
)
def command(kind: str, into: Path | None) -> None:
    """Print the JSON Schema that gives editors completion in a spec."""
    from grader.authoring.schema import schema_text, write_schemas

    if into:
        click.echo(f"Wrote {write_schemas(into)}")
    else:
        click.echo(schema_text(kind), nl=False)
