"""Options that `diff` and `show` share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from pgredline.reports.request import Category, Filter, Format, Kind, Request, Status, Table


def _request(
    format: Annotated[
        Format | None,
        typer.Option("--format", "-f", help="Default: by the suffix of --output, else text."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the report here.")
    ] = None,
    categories: Annotated[
        list[Category] | None,
        typer.Option(
            "--category",
            metavar="NAME",
            help=f"Only this category; repeat for more. One of: {', '.join(Category)}.",
        ),
    ] = None,
    kinds: Annotated[
        list[Kind] | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help=f"Only this kind; repeat for more. One of: {', '.join(Kind)}.",
        ),
    ] = None,
    statuses: Annotated[
        list[Status] | None,
        typer.Option(
            "--review",
            metavar="STATUS",
            help=f"Only this status; repeat for more. One of: {', '.join(Status)}.",
        ),
    ] = None,
    section: Annotated[
        str | None,
        typer.Option("--section", metavar="TEXT", help="Only sections whose path contains this."),
    ] = None,
    stat: Annotated[
        bool, typer.Option("--stat", help="Only the summary and the counts by section.")
    ] = False,
    brief: Annotated[
        bool, typer.Option("--brief", help="A memo: only the key changes, flags and notes.")
    ] = False,
    unfold: Annotated[
        bool, typer.Option("--all", "--unfold", help="Show the folded changes too.")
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
    author: Annotated[
        str | None,
        typer.Option("--author", metavar="NAME", help="The author of the marks in docx and pdf."),
    ] = None,
    for_sending: Annotated[
        bool,
        typer.Option("--for-sending", help="Leave ids, reviews and notes out of docx and pdf."),
    ] = False,
    page_images: Annotated[
        bool, typer.Option("--page-images", help="Put the changed pages of PDFs into the html.")
    ] = False,
    no_pager: Annotated[bool, typer.Option("--no-pager", help="Do not page long output.")] = False,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit with 1 if there are changes.")
    ] = False,
) -> Request:
    return Request(
        format=format,
        output=output,
        filter=Filter(categories or (), kinds or (), statuses or (), section),
        unfold=unfold,
        stat=stat,
        brief=brief,
        context=context,
        table=table,
        author=author,
        for_sending=for_sending,
        page_images=page_images,
        no_pager=no_pager,
        exit_code=exit_code,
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
