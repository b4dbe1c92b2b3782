"""Stores the files of one command as a document of their own, named after them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from hashlib import sha256

import psycopg
from psycopg.rows import DictRow

from pgredline.ingest.storing import READ_OPTIONS, store_reading
from pgredline.readers import Reading
from pgredline.reports.file_pairs import DIGEST_LENGTH

_LONGEST_NAMES = 400


def store_files(
    connection: psycopg.Connection[DictRow],
    readings: Mapping[str, Reading],
    *,
    tenant: str | None,
    keep_file: bool,
) -> list[int]:
    """`readings` are keyed by their roles. The same files give the same versions, and no others."""
    digest = sha256()
    for reading in readings.values():
        # The text too, since another release or Tesseract can read the same bytes differently.
        options = [getattr(reading.options, name) for name in READ_OPTIONS]
        facts = reading.file_name, reading.sha256, reading.edition, options, reading.warnings
        digest.update(json.dumps(facts).encode() + sha256(reading.text.encode()).digest())
    labels = [
        reading.file_name[-_LONGEST_NAMES // len(readings) :] for reading in readings.values()
    ]
    document = f"{'..'.join(labels)}@{digest.hexdigest()[:DIGEST_LENGTH]}"
    if len(set(labels)) < len(labels):
        labels = [f"{label} ({role})" for label, role in zip(labels, readings, strict=True)]
    with connection.transaction():
        return [
            store_reading(
                connection, document, reading, label=label, tenant=tenant, keep_file=keep_file
            )
            for reading, label in zip(readings.values(), labels, strict=True)
        ]
