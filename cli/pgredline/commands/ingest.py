"""`pgredline ingest`."""

import os
import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from pgredline.commands.shared.listing import one_line
from pgredline.commands.shared.lookup import current_tenant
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
from pgredline.failures import describe
from pgredline.ingest.filings import STDIN, Filing
from pgredline.ingest.folders import Tree, find_documents
from pgredline.ingest.storing import storable
from pgredline.readers import ReadOptions

Labels = Annotated[
    list[str] | None,
    typer.Option("--label", metavar="TEXT", help="The version's label. Give one for each file."),
]
Dates = Annotated[
    list[datetime] | None,
    typer.Option(
        "--filed-on",
        formats=["%Y-%m-%d"],
        metavar="YYYY-MM-DD",
        help="The filing date, which orders the versions. Give one, or one for each file.",
    ),
]
Proceeding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The docket that the documents belong to.")
]


def ingest(
    document: Annotated[str, typer.Argument(help="The document's name, or a folder alone.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE", help="Its versions, oldest first, or one folder. - is stdin."
        ),
    ] = None,
    labels: Labels = None,
    dates: Dates = None,
    proceeding: Proceeding = None,
    queue: Annotated[bool, typer.Option("--queue", help="Leave comparing to a worker.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the documents and files, and store nothing.")
    ] = False,
    keep_file: KeepFile = True,
    encoding: Encoding = None,
    allow_empty: AllowEmpty = False,
    markup: Markup = "accept",
    ocr: Ocr = "auto",
    pages: Pages = None,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Store files as a document's next versions, and compare each with the one before.

    In a folder tree, each folder is a document and its files, in order of name, are the
    versions. A bad file does not stop the rest, and repeating the command adds nothing.

    \b
    Examples:
      pgredline ingest tariff tariff-2030.md tariff-2031.md
      pgredline ingest tariff errata.pdf --label errata --filed-on 2031-03-02
      pgredline ingest filings/ --proceeding ER31-100 --queue
    """
    tree = _folder_tree(document, files or [])
    if tree and (labels or dates):
        raise UserError("--label and --filed-on do not apply to a folder.", "Name the files.")
    if tree:
        plan = {name: list(map(Filing, paths)) for name, paths in tree.documents.items()}
    else:
        _require_a_name(document, files or [])
        plan = {storable(document): _filings(files or [], labels or [], dates or [])}
    if dry_run:
        for name, filings in plan.items():
            print(one_line(f"{name}: {', '.join(filing.name for filing in filings)}"))
        return

    # Imported here because rich would slow every other command.
    from pgredline.ingest.ingester import Ingester
    from pgredline.ingest.progress import IngestProgress

    options = ReadOptions(
        encoding=encoding, allow_empty=allow_empty, markup=markup, ocr=ocr, pages=pages
    )
    with connect(dsn) as connection, IngestProgress(sum(map(len, plan.values()))) as progress:
        tenant = current_tenant(connection, tenant)
        ingester = Ingester(connection, tenant, proceeding, queue, keep_file, options, progress)
        for name, filings in plan.items():
            ingester.ingest(name, filings, is_folder=tree is not None)
    if not progress.is_complete or (tree and tree.unreadable):
        raise typer.Exit(2)


def _folder_tree(document: str, files: list[Path]) -> Tree | None:
    root = files[0] if files else Path(document)
    if not files and not (document and root.is_dir()):
        raise UserError(
            f"No files were given, and {document} is not a folder.",
            "Use `pgredline ingest DOCUMENT FILE...` or `pgredline ingest FOLDER`.",
        )
    if len(files) > 1 or not root.is_dir():
        return None
    tree = find_documents(root, document if files else None)
    for path in tree.ignored:
        print(one_line(f"ignored: {path} is not a document"), file=sys.stderr)
    for error in tree.unreadable:
        print(describe(error), file=sys.stderr)
    if not tree.documents:
        raise UserError(f"{root} holds no documents.", "docs/formats.md lists the file types.")
    return tree


def _require_a_name(document: str, files: list[Path]) -> None:
    """A document may be named after one of its files, but another file there is a slip."""
    is_file = os.path.isfile(document)  # noqa: PTH113  Path.is_file raises on a long name.
    if is_file and not any(document in (str(path), path.name) for path in files):
        raise UserError(
            f"{document} is a file, but the document's name must come first.",
            "Use `pgredline ingest DOCUMENT FILE...`. To keep that name, work in another folder.",
        )


def _filings(files: list[Path], labels: list[str], dates: list[datetime]) -> list[Filing]:
    """A slip in the command stops it before it can leave a gap in the history."""
    if files.count(STDIN) > 1:
        raise UserError("Standard input can be read only once.", "Give - for one file only.")
    for path in files:
        if path != STDIN and not path.exists():
            raise UserError(f"{path} does not exist.", "Check the path.")
        if path.is_dir():
            raise UserError(f"{path} is a folder.", "Give either files or one folder.")
    if len(dates) == 1:
        dates = dates * len(files)
    for option, values in (("--label", labels), ("--filed-on", dates)):
        if len(values) not in (0, len(files)):
            raise UserError(
                f"The number of {option} options ({len(values)}) is not the number of files"
                f" ({len(files)}).",
                f"Repeat {option} once for each file, in the same order.",
            )
    if not all(label.strip() for label in labels):
        raise UserError("A label is blank.", "Give it some text, or leave --label out.")
    return [
        Filing(path, labels[index] if labels else None, dates[index].date() if dates else None)
        for index, path in enumerate(files)
    ]
