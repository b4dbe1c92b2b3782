"""Options that `diff` and `show` share."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from pgredline.reports.request import Format, Request, Table


class CategoryName(StrEnum):
    FIGURE = "figure"
    OBLIGATION = "obligation"
    WORDING = "wording"
    RENUMBERING = "renumbering"
    PUNCTUATION = "punctuation"
    SPACING = "spacing"
    CONTENTS = "contents"
    FURNITURE = "furniture"


def _request(
    format: Annotated[
        Format | None,
        typer.Option("--format", "-f", help="Default: by the suffix of --output, else text."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the report here.")
    ] = None,
    categories: Annotated[
        list[CategoryName] | None,
        typer.Option(
            "--category",
            metavar="NAME",
            help=f"Only this category; repeat for more. One of: {', '.join(CategoryName)}.",
        ),
    ] = None,
    section: Annotated[
        str | None,
        typer.Option("--section", metavar="TEXT", help="Only sections whose path contains this."),
    ] = None,
    stat: Annotated[
        bool, typer.Option("--stat", help="Only the summary and the counts by section.")
    ] = False,
    unfold: Annotated[
        bool,
        typer.Option("--all", help="Unfold repeated edits, renumbering, spacing and contents."),
    ] = False,
    context: Annotated[
        int | None,
        typer.Option(
            "--context", metavar="N", min=0, help="Characters around each edit. Default: 60."
        ),
    ] = None,
    table: Annotated[
        Table | None, typer.Option("--table", help="What the csv format lists. Default: changes.")
    ] = None,
    no_pager: Annotated[bool, typer.Option("--no-pager", help="Do not page long output.")] = False,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit with 1 if there are changes.")
    ] = False,
) -> Request:
    return Request(
        format, output, categories or (), section, stat, unfold, context, table, no_pager, exit_code
    )


def with_report_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer sees the options of `_request` in place of the command's parameter `request`."""
    shared = signature(_request).parameters

    @wraps(command)
    def run(**arguments: Any) -> None:
        request = _request(**{name: arguments.pop(name) for name in shared})
        command(request=request, **arguments)

    parameters = [
        parameter.replace(kind=Parameter.KEYWORD_ONLY)
        for own in signature(command).parameters.values()
        for parameter in (shared.values() if own.name == "request" else [own])
    ]
    run.__dict__["__signature__"] = Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
