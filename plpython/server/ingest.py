"""Stores one version of a document."""

from __future__ import annotations

from hashlib import sha256
from typing import Any

from ..model.structure import HEADING, Block, Structure
from ..structure.cutting import cut
from ..work import Work
from .audit import Chain, Event, version_hash
from .checks import parse_options, require_name, require_words
from .database import Database, Row
from .gc_pause import gc_paused
from .packing import pack
from .passages import BATCH_CHARACTERS, PassageStore
from .placements import place

_LOCK_DOCUMENT = """
SELECT document_id, proceeding, passage_count FROM redline_private.documents
WHERE tenant = $1::text AND name = $2::text FOR NO KEY UPDATE
"""
_CREATE_DOCUMENT = """
INSERT INTO redline_private.documents (tenant, name) VALUES ($1::text, $2::text)
ON CONFLICT DO NOTHING
"""
_SET_PROCEEDING = """
UPDATE redline_private.documents SET proceeding = $3::text
WHERE tenant = $1::text AND document_id = $2::bigint
"""
_LABELLED = """
SELECT version_id, body_sha256 FROM redline_private.versions
WHERE tenant = $1::text AND document_id = $2::bigint AND label = $3::text
"""
# The version that a new one with this date would follow.
_PRECEDING = """
SELECT v.version_id, v.body_sha256 FROM redline_private.versions AS v
WHERE v.tenant = $1::text AND v.version_id = (
    SELECT version_id FROM redline_private.placements
    WHERE tenant = $1 AND document_id = $2::bigint AND withdrawn_at IS NULL
        AND sort_date <= coalesce($3::date, (now() AT TIME ZONE 'UTC')::date)
    ORDER BY sort_date DESC, arrival DESC LIMIT 1)
"""
_LATEST = _PRECEDING.replace("coalesce($3::date, (now() AT TIME ZONE 'UTC')::date)", "'infinity'")
_PARTICULARS = """
SELECT coalesce(max(arrival), 0) + 1 AS arrival, to_json($3::date) #>> '{}' AS filed_on,
       extract(epoch FROM now())::text AS ingested_at
FROM redline_private.versions WHERE tenant = $1::text AND document_id = $2::bigint
"""
_COLUMNS = {
    **{"tenant": "text", "document_id": "bigint", "arrival": "int4", "label": "text"},
    **{"filed_on": "date", "characters": "int4", "bytes": "bigint", "passage_count": "int4"},
    **{"page_count": "int4", "body_sha256": "bytea", "file_name": "text", "file_sha256": "text"},
    **{"reader": "text", "warnings": "text[]", "metadata": "jsonb", "passage_ids": "bytea"},
    **{"value_ids": "bytea", "starts": "bytea", "page_starts": "bytea", "outline": "text"},
    "running_lines": "text",
}
_INSERT = f"""
INSERT INTO redline_private.versions ({", ".join(_COLUMNS)})
VALUES ({", ".join(f"${n}::{name}" for n, name in enumerate(_COLUMNS.values(), 1))})
RETURNING version_id
"""


@gc_paused()
def ingest(
    plpy: Any,
    tenant: str,
    actor: str,
    name: str,
    body: str,
    label: str | None,
    proceeding: str | None,
    filed_on: str | None,
    metadata: str | None,
    options_json: str | None,
) -> int:
    db = Database(plpy)
    work = db.work()
    options = parse_options(db, options_json)
    for what, value in (("document name", name), ("label", label), ("proceeding", proceeding)):
        require_name(db, what, value)
    require_words(db, f'this version of "{name}"', body, options)
    digest, size = _digest(body, work)

    document = _lock_document(db, tenant, name)
    key = tenant, document["document_id"]
    chain = Chain(db, *key, actor)
    if proceeding not in (None, document["proceeding"]):
        db.rows(_SET_PROCEEDING, *key, proceeding)
        chain.append(Event("proceeding", {"from": document["proceeding"], "to": proceeding}))
    if existing := _existing(db, key, name, label, filed_on, digest):
        return existing

    version: Row = {
        **db.rows(_PARTICULARS, *key, filed_on)[0],
        **_store_text(PassageStore(db, *key), document, body, options, work),
        **{field: options.get(field) for field in ("file_name", "file_sha256", "reader")},
        **{"tenant": tenant, "document_id": key[1], "label": label, "metadata": metadata},
        **{"body_sha256": digest, "bytes": size, "warnings": options.get("warnings", [])},
    }
    version_id: int = db.rows(_INSERT, *map(version.get, _COLUMNS))[0]["version_id"]
    place(db, *key, version_id)
    detail = {"document": name, "label": label, "characters": len(body)}
    detail["body_sha256"] = digest.hex()
    chain.append(Event("ingest", detail, version_id), content_hashes=[version_hash(version)])
    return version_id


def _digest(body: str, work: Work) -> tuple[bytes, int]:
    digest, size = sha256(), 0
    for start in range(0, len(body), BATCH_CHARACTERS):
        encoded = body[start : start + BATCH_CHARACTERS].encode()
        digest.update(encoded)
        size += len(encoded)
        work.spend(len(encoded) // 500)
    return digest.digest(), size


def _lock_document(db: Database, tenant: str, name: str) -> Row:
    if document := db.row(_LOCK_DOCUMENT, tenant, name):
        return document
    db.rows(_CREATE_DOCUMENT, tenant, name)
    return db.rows(_LOCK_DOCUMENT, tenant, name)[0]


def _existing(
    db: Database,
    key: tuple[str, int],
    name: str,
    label: str | None,
    filed_on: str | None,
    digest: bytes,
) -> int | None:
    """The version that this call repeats."""
    if label is None:
        candidates = [*db.rows(_PRECEDING, *key, filed_on), *db.rows(_LATEST, *key)]
    else:
        candidates = list(db.rows(_LABELLED, *key, label))
        if candidates and candidates[0]["body_sha256"] != digest:
            db.fail(
                "RL005",
                f'"{name}" already has a version labelled "{label}", with other text',
                "Versions are immutable: give this one a new label.",
            )
    return next((row["version_id"] for row in candidates if row["body_sha256"] == digest), None)


def _store_text(
    store: PassageStore, document: Row, body: str, options: dict[str, Any], work: Work
) -> Row:
    blocks = [Block(at, at + 1, HEADING, {"level": n}) for at, n in options.get("headings", ())]
    blocks += Structure.from_option(options.get("structure", {})).blocks
    cutting = cut(body, blocks, work)
    passage_ids, value_ids = store.add(cutting, document["passage_count"], work)
    pages = cutting.page_starts
    return {
        "characters": len(body),
        "passage_count": len(cutting.order),
        "page_count": len(pages) + (not pages or bool(body[pages[-1] :].strip())),
        "passage_ids": pack(cutting.in_order(passage_ids, work)),
        "value_ids": pack(cutting.in_order(value_ids, work)),
        "raw_hashes": b"".join(cutting.raw_hashes),
        "starts": pack(cutting.starts),
        "page_starts": pack(pages),
        "outline": cutting.outline.to_json(),
        "running_lines": cutting.blocks.to_json(),
    }
