"""`pgredline diff`."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import typer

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
from pgredline.ingest.storing import READ_OPTIONS, store_reading
from pgredline.readers import Reading, ReadOptions
from pgredline.readers.parallel import read_files
from pgredline.reports.request import Request

_LONGEST_NAME = 200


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
    from pgredline.reports.delivery import deliver

    request = request.checked(inputs=(before, after))
    if before == after == Path("-"):
        raise UserError("Only one file can be standard input.", "Name the other file.")
    options = ReadOptions(
        encoding=encoding, allow_empty=allow_empty, markup=markup, ocr=ocr, pages=pages
    )
    with page_progress() as progress:
        readings = read_files((before, after), replace(options, progress=progress))
    document, labels = _names(*readings)
    with connect(dsn) as connection:
        with connection.transaction():
            versions = [
                store_reading(
                    connection, document, reading, label=label, tenant=tenant, keep_file=keep_file
                )
                for reading, label in zip(readings, labels, strict=True)
            ]
        query = "SELECT tenant, pair_id FROM redline.diff(%s, %s, tenant => %s)"
        (pair,) = connection.execute(query, (*versions, tenant)).fetchall()
        status = deliver(connection, pair["tenant"], pair["pair_id"], request)
    raise typer.Exit(status)


def _names(before: Reading, after: Reading) -> tuple[str, tuple[str, str]]:
    """A document and two labels: the same for the same two files, and for no others."""
    from pgredline.reports.model import DIGEST_LENGTH

    digest = sha256()
    for reading in (before, after):
        # The text too, since another release or Tesseract can read the same bytes differently.
        options = [getattr(reading.options, name) for name in READ_OPTIONS]
        facts = reading.file_name, reading.sha256, reading.edition, options, reading.warnings
        digest.update(json.dumps(facts).encode() + sha256(reading.text.encode()).digest())
    old, new = before.file_name[-_LONGEST_NAME:], after.file_name[-_LONGEST_NAME:]
    labels = (old, new) if old != new else (f"{old} (before)", f"{new} (after)")
    return f"{old}..{new}@{digest.hexdigest()[:DIGEST_LENGTH]}", labels
