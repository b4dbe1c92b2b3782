"""`pgredline diff`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from pgredline.commands.shared.file_sets import store_files
from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.commands.shared.page_progress import page_progress
from pgredline.commands.shared.reading_options import (
    AllowEmpty,
    Encoding,
    KeepFile,
    Markup,
    Ocr,
    Pages,
)
from pgredline.commands.shared.report_options import with_report_options
from pgredline.connection import connect
from pgredline.errors import UserError
from pgredline.readers import ReadOptions
from pgredline.readers.parallel import read_files
from pgredline.reports.request import Request


@with_report_options
def diff(
    before: Annotated[Path, typer.Argument(help="The earlier file, or - for standard input.")],
    after: Annotated[Path, typer.Argument(help="The later file.")],
    *,
    request: Request,
    encoding: Encoding = None,
    allow_empty: AllowEmpty = False,
    markup: Markup = "accept",
    ocr: Ocr = "auto",
    pages: Pages = None,
    keep_file: KeepFile = True,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Store two files, compare them and print the redline.

    \b
    Examples:
      pgredline diff tariff-2030.md tariff-2031.md
      pgredline diff original.pdf corrected.pdf --output redline.html
      pgredline diff old.docx new.docx --category figure --format csv
    """
    request = request.checked(inputs=(before, after))
    if before == after == Path("-"):
        raise UserError("Only one file can be standard input.", "Name the other file.")
    options = ReadOptions(
        encoding=encoding, allow_empty=allow_empty, markup=markup, ocr=ocr, pages=pages
    )
    with page_progress() as progress:
        readings = read_files((before, after), replace(options, progress=progress))
    with connect(dsn) as connection:
        by_role = dict(zip(("before", "after"), readings, strict=True))
        versions = store_files(connection, by_role, tenant=tenant, keep_file=keep_file)
        query = "SELECT tenant, pair_id FROM redline.diff(%s, %s, tenant => %s)"
        with connection.pipeline():  # The reports are imported while the server compares.
            compared = connection.execute(query, (*versions, tenant))
            from pgredline.reports.delivery import deliver
        (pair,) = compared.fetchall()
        status = deliver(connection, pair["tenant"], pair["pair_id"], request)
    raise typer.Exit(status)
