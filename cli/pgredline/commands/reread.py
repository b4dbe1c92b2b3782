"""`pgredline reread`."""

from collections.abc import Sequence
from hashlib import file_digest
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import psycopg
import typer
from psycopg.rows import DictRow

from pgredline.commands.shared.listing import one_line
from pgredline.commands.shared.lookup import name_of, versions_of
from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.commands.shared.outcome import outcome
from pgredline.commands.shared.reading_options import Encoding
from pgredline.connection import connect
from pgredline.errors import UserError
from pgredline.ingest.storing import READ_OPTIONS, store_reading
from pgredline.readers import ReadOptions, read_bytes

_STANDING = """
SELECT * FROM redline.versions
WHERE tenant = %s AND document = %s AND position IS NOT NULL ORDER BY position
"""
_FILE = "SELECT redline.file(%s, %s) AS content"
_KEEP = "SELECT redline.keep_file(%s, %b, %s)"
_IS_DONE = """
SELECT FROM redline.pairs
WHERE before_version = %s AND after_version = %s AND tenant = %s AND status = 'done'
"""
_REVIEWED = """
SELECT count(*) FROM redline.changes WHERE tenant = %s AND document = %s AND is_current
    AND reviewed_at IS NOT NULL
"""


def reread(
    document: Annotated[str, typer.Argument(help="As `log` lists it.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="FILE", exists=True, dir_okay=False, help="Originals that were not kept."
        ),
    ] = None,
    encoding: Encoding = None,
    keep_file: Annotated[bool, typer.Option(help="Keep the given files in the database.")] = True,
    queue: Annotated[bool, typer.Option("--queue", help="Leave comparing to a worker.")] = False,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Read a document's original files with today's readers, and compare them again.

    Each new reading takes the label, date and place of the old one, which is withdrawn with its
    changes and reviews. Nothing is deleted. A given file is matched to its version by content.

    \b
    Examples:
      pgredline reread tariff
      pgredline reread tariff filings/*.pdf
    """
    with connect(dsn) as connection:
        key = versions_of(connection, document, tenant)[0]["tenant"], document
        versions = connection.execute(_STANDING, key).fetchall()
        given = _by_content(files or (), versions)
        reviewed = connection.execute(_REVIEWED, key).fetchall()[0]["count"]
        is_whole = True
        for version in versions:
            try:
                result = _read_again(connection, version, given, encoding, keep_file)
            except UserError as error:
                result, is_whole = f"NOT READ ({error.message})", False
            print(one_line(f"Version {name_of(version)}: {result}"))
        is_whole &= _compare(connection, connection.execute(_STANDING, key).fetchall(), queue)
        if left := reviewed - connection.execute(_REVIEWED, key).fetchall()[0]["count"]:
            print(f"Reviews that stay with the withdrawn readings' changes: {left:,}.")
    raise typer.Exit(0 if is_whole else 2)


def _by_content(files: Sequence[Path], versions: list[DictRow]) -> dict[str, Path]:
    given = {}
    for path in files:
        with path.open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
        if not any(version["file_sha256"] == digest for version in versions):
            raise UserError(
                f"No version in this document's history was read from {path}.",
                "Give the very file that was ingested. `pgredline ingest` adds a new one.",
            )
        given[digest] = path
    return given


def _read_again(
    connection: psycopg.Connection[DictRow],
    version: DictRow,
    given: dict[str, Path],
    encoding: str | None,
    keep_file: bool,
) -> str:
    """Says what became of the version."""
    version_id, tenant = version["version_id"], version["tenant"]
    if version["file_sha256"] is None:
        return "stored as text, with no file to read"
    if path := given.get(version["file_sha256"]):
        content = path.read_bytes()
    elif version["file_kept"]:
        kept = connection.execute(_FILE, (version_id, tenant), binary=True)
        content = kept.fetchall()[0]["content"]
    else:
        return f"left as it is, because {version['file_name']} was neither kept nor given"
    stored = {"encoding": encoding, **(version["read_options"] or {})}
    options = ReadOptions(allow_empty=True, **{n: stored[n] for n in READ_OPTIONS if n in stored})
    reading = read_bytes(content, version["file_name"] or "", options)
    keep_file |= version["file_kept"]
    if reading.reader == version["reader"] and reading.edition <= version["reader_edition"]:
        if keep_file and not version["file_kept"]:
            connection.execute(_KEEP, (version_id, content, tenant))
        return "its reading is up to date"
    new = store_reading(
        connection,
        version["document"],
        reading,
        tenant=tenant,
        keep_file=keep_file,
        replaces=version_id,
    )
    return f"read again as version {new}"


def _compare(connection: psycopg.Connection[DictRow], versions: list[DictRow], queue: bool) -> bool:
    """The pairs of every new reading, so that a run that was interrupted can be repeated."""
    query = f"SELECT * FROM redline.{'enqueue' if queue else 'diff'}(%s, %s, tenant => %s)"
    is_whole = True
    for before, after in pairwise(versions):
        key = before["version_id"], after["version_id"], after["tenant"]
        is_new = before["replaces"] or after["replaces"]
        if is_new and not connection.execute(_IS_DONE, key).rowcount:
            pair = connection.execute(query, key).fetchall()[0]
            print(one_line(f"{name_of(before)} to {name_of(after)}: {outcome(pair)}"))
            is_whole &= pair["status"] in ("done", "queued", "running")
    return is_whole
