"""Hands what a reader found to the database."""

from __future__ import annotations

from datetime import date

import psycopg
from psycopg.rows import DictRow
from psycopg.types.json import Jsonb

from pgredline.readers import Reading

_INGEST = """
SELECT redline.ingest(
    document => %s, body => %b, label => %s, proceeding => %s, filed_on => %s, tenant => %s,
    options => %s) AS version_id
"""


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
) -> int:
    options = {
        "allow_empty": True,  # The reader has refused a blank file unless the user allowed it.
        "file_name": storable(reading.file_name),
        "file_sha256": reading.sha256,
        "structure": reading.structure.as_option(),
        "reader": reading.reader,
        "warnings": reading.warnings,
    }
    arguments = document, reading.text, label, proceeding, filed_on, tenant, Jsonb(options)
    return int(connection.execute(_INGEST, arguments).fetchall()[0]["version_id"])
