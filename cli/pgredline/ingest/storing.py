"""Hands what a reader found to the database."""

from __future__ import annotations

from datetime import date

import psycopg
from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from pgredline.readers import Reading, ReadOptions

_INGEST = """
SELECT redline.ingest(
    document => %s, body => %b, label => %s, proceeding => %s, filed_on => %s, tenant => %s,
    metadata => %s::jsonb, options => %s) AS version_id
"""
_KEEP_FILE = "SELECT redline.keep_file(%s, %b, tenant => %s)"
_OTHER_FILE = "RL001"  # The call repeated a version with the same text, from another file.
# The options that decide which text a file gives.
READ_OPTIONS = ("encoding", "markup", "ocr", "pages")


def storable(name: str) -> str:
    """A file name that is not UTF-8 reaches Python with surrogates, which PostgreSQL refuses."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def store_reading(
    connection: psycopg.Connection[DictRow],
    document: str,
    reading: Reading,
    *,
    label: str | None = None,
    proceeding: str | None = None,
    filed_on: date | None = None,
    tenant: str | None = None,
    metadata: str | None = None,
    keep_file: bool = True,
    replaces: int | None = None,
) -> int:
    chosen = {name: getattr(reading.options, name) for name in READ_OPTIONS}
    options = {
        "allow_empty": True,  # The reader has refused a blank file unless the user allowed it.
        "file_name": storable(reading.file_name),
        "file_sha256": reading.sha256,
        "structure": reading.structure.as_option(),
        "reader": reading.reader,
        "reader_edition": reading.edition,
        "read_options": {k: v for k, v in chosen.items() if v != getattr(ReadOptions(), k)},
        "replaces": replaces,
        "warnings": reading.warnings,
    }
    particulars = label, proceeding, filed_on, tenant, metadata
    arguments = document, reading.text, *particulars, Jsonb(options)
    with connection.transaction():
        version = int(connection.execute(_INGEST, arguments).fetchall()[0]["version_id"])
        if keep_file and reading.content:
            _keep(connection, version, reading.content, tenant)
    return version


def _keep(
    connection: psycopg.Connection[DictRow], version: int, content: bytes, tenant: str | None
) -> None:
    try:
        with connection.transaction():
            connection.execute(_KEEP_FILE, (version, content, tenant))
    except psycopg.Error as error:
        if error.sqlstate != _OTHER_FILE:
            raise
