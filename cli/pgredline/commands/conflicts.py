"""`pgredline conflicts`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from pgredline.commands.shared.file_sets import store_files
from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.commands.shared.reading_options import (
    AllowEmpty,
    Encoding,
    KeepFile,
    Markup,
    Ocr,
    Pages,
)
from pgredline.connection import connect
from pgredline.errors import UserError
from pgredline.readers import ReadOptions
from pgredline.readers.parallel import read_files
from pgredline.reports.request import Format, Request

_DIFF = "SELECT tenant, pair_id FROM redline.diff(%s, %s, tenant => %s)"


def conflicts(
    base: Annotated[Path, typer.Argument(help="The file that both sides started from.")],
    ours: Annotated[Path, typer.Argument(help="Our amended file.")],
    theirs: Annotated[Path, typer.Argument(help="Their amended file.")],
    *,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the report here.")
    ] = None,
    format_name: Annotated[
        Literal["text", "html", "json"] | None,
        typer.Option(
            "--format", "-f", help="By default, what the suffix of --output says, or text."
        ),
    ] = None,
    unfold: Annotated[bool, typer.Option("--all", help="List the minor places too.")] = False,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit with 1 if there is a conflict.")
    ] = False,
    encoding: Encoding = None,
    allow_empty: AllowEmpty = False,
    markup: Markup = "accept",
    ocr: Ocr = "auto",
    pages: Pages = None,
    keep_file: KeepFile = True,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """List what two sides changed in one base file, and where they collide.

    \b
    Examples:
      pgredline conflicts draft.docx ours.docx theirs.docx
      pgredline conflicts draft.docx ours.docx theirs.docx --output conflicts.html
    """
    from pgredline.reports.conflicts import load_three_ways
    from pgredline.reports.conflicts.delivery import deliver

    paths = base, ours, theirs
    request = Request(format=format_name and Format(format_name), output=output).checked(paths)
    if request.format not in (Format.TEXT, Format.HTML, Format.JSON):
        raise UserError(f"Conflicts have no {request.format} format.", "Use text, html or json.")
    options = ReadOptions(
        encoding=encoding, allow_empty=allow_empty, markup=markup, ocr=ocr, pages=pages
    )
    readings = read_files(paths, options)
    with connect(dsn) as connection:
        roles = dict(zip(("base", "ours", "theirs"), readings, strict=True))
        first, *others = store_files(connection, roles, tenant=tenant, keep_file=keep_file)
        a, b = (connection.execute(_DIFF, (first, other, tenant)).fetchall()[0] for other in others)
        report = load_three_ways(connection, a["tenant"], a["pair_id"], b["pair_id"])
    deliver(report, request._replace(unfold=unfold))
    raise typer.Exit(exit_code and any(place.verdict == "conflict" for place in report.places))
