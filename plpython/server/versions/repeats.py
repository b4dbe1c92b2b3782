"""Finds the stored version that a call of ingest only repeats."""

from __future__ import annotations

import json

from ..audit import Chain, Event
from ..database import Database, Row

_VERSIONS = """
SELECT version_id, body_sha256, markup, file_sha256, coalesce(reader_edition, 1) AS edition,
       coalesce(read_options, '{}')::text AS read_options
FROM redline_private.versions WHERE tenant = $1::text
"""
_LABELLED = f"{_VERSIONS} AND document_id = $2::bigint AND label = $3::text ORDER BY reading DESC"
_STANDING = """
SELECT version_id FROM redline_private.placements
WHERE tenant = $1::text AND document_id = $2::bigint AND withdrawn_at IS NULL
"""
# The sum keeps the planner off the index of all documents' dates.
_OF_DAY = f"{_STANDING} AND sort_date + 0 = $3::date ORDER BY arrival DESC"
_LAST_BY_DAY = f"""{_STANDING} AND sort_date <= coalesce($3::date, (now() AT TIME ZONE 'UTC')::date)
ORDER BY sort_date DESC, arrival DESC LIMIT 1
"""
_BY_ID = f"{_VERSIONS} AND version_id = $2::bigint"
_IS_NEW_METADATA = """
SELECT $4::jsonb IS DISTINCT FROM coalesce(
    (SELECT detail -> 'metadata' FROM redline_private.audit
     WHERE tenant = $1::text AND document_id = $2::bigint AND version_id = $3::bigint
         AND event = 'metadata' ORDER BY sequence DESC LIMIT 1), metadata) AS is_new
FROM redline_private.versions
WHERE tenant = $1 AND version_id = $3 AND $4 IS DISTINCT FROM metadata
"""


def repeated_version(db: Database, name: str, new: Row) -> int | None:
    """The one with its label. Without one: any of its filing date, or the latest unless the call is
    late. Without a date either: the latest, or the one that it would follow."""
    key, label, day = (new["tenant"], new["document_id"]), new["label"], new["filed_on"]
    if label is None:
        previous, latest = (list(db.rows(_LAST_BY_DAY, *key, by)) for by in (day, "infinity"))
        if day:
            places = [*db.rows(_OF_DAY, *key, day), *(latest if latest == previous else ())]
        else:
            places = previous + latest
        ids = dict.fromkeys(place["version_id"] for place in places)
        return next((id_ for id_ in ids if _is_alike(db.rows(_BY_ID, key[0], id_)[0], new)), None)
    readings = db.rows(_LABELLED, *key, label)
    if readings and not any(_is_alike(row, new) for row in readings):
        other = "markup" if readings[0]["body_sha256"] == new["body_sha256"] else "text"
        db.fail(
            "RL005",
            f'"{name}" already has a version labelled "{label}", with other {other}',
            "Versions are immutable: give this one a new label.",
        )
    return readings[0]["version_id"] if readings else None


def note_metadata(db: Database, chain: Chain, version_id: int, new: Row) -> None:
    """A version is immutable, but what a repeated call says about it must not be lost."""
    key, metadata = (new["tenant"], new["document_id"], version_id), new["metadata"]
    if metadata is not None and (differing := db.row(_IS_NEW_METADATA, *key, metadata)):
        if differing["is_new"]:
            chain.append(Event("metadata", {"metadata": json.loads(metadata)}, version_id))
        db.warn(
            f"version {version_id} has this text already, and keeps its own metadata",
            "The new metadata is in redline.audit_log.",
        )


def _is_alike(old: Row, new: Row) -> bool:
    is_read_again = (
        new["file_sha256"] is not None
        and (old["file_sha256"], old["read_options"])
        == (new["file_sha256"], new["read_options"] or "{}")
        and old["edition"] != (new["reader_edition"] or 1)
    )
    has_same_markup = None in (old["markup"], new["markup"]) or old["markup"] == new["markup"]
    return is_read_again or (old["body_sha256"] == new["body_sha256"] and has_same_markup)
