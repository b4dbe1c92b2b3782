"""Stores one version of a document."""

from __future__ import annotations

import json
from hashlib import sha256
from typing import Any

from ..model.structure import RECOGNIZED
from ..structure.cutting import cut
from ..work import Work
from .audit import Chain, Event
from .checks import parse_options, require_name, require_words, text_warnings
from .database import Database, Row
from .gc_pause import gc_paused
from .given_structure import given_structure
from .placements import place, take_out
from .recut import recut_outdated
from .versions.cuts import insert_cut
from .versions.hashes import HASH_FORMAT, version_hash
from .versions.passages import PassageStore
from .versions.repeats import note_metadata, repeated_version
from .versions.storing import store_passages

_CHUNK = 50_000

_LOCK_DOCUMENT = """
SELECT document_id, proceeding FROM redline_private.documents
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
# Each in the form that the version's hash takes.
_PARTICULARS = """
SELECT coalesce(max(arrival), 0) + 1 AS arrival, 1 AS reading,
       to_json($3::date) #>> '{}' AS filed_on, $4::jsonb::text AS read_options,
       extract(epoch FROM now())::text AS ingested_at
FROM redline_private.versions WHERE tenant = $1::text AND document_id = $2::bigint
"""
_INHERITED = """
SELECT v.version_id AS replaces, v.arrival, v.reading + 1 AS reading, v.label, v.metadata::text,
       to_json(v.filed_on) #>> '{}' AS filed_on, to_json(p.sort_date) #>> '{}' AS placed_on
FROM redline_private.versions AS v JOIN redline_private.placements AS p USING (tenant, version_id)
WHERE tenant = $1::text AND v.document_id = $2::bigint AND version_id = $3::bigint
    AND p.withdrawn_at IS NULL AND coalesce(v.file_sha256 = $4::text, v.file_sha256 IS NULL)
"""
_COLUMNS = {
    **{"tenant": "text", "document_id": "bigint", "arrival": "int4", "label": "text"},
    **{"filed_on": "date", "characters": "int4", "bytes": "bigint", "passage_count": "int4"},
    **{"page_count": "int4", "body_sha256": "bytea", "file_name": "text", "file_sha256": "text"},
    **{"reader": "text", "warnings": "text[]", "metadata": "jsonb", "hash_format": "int4"},
    **{"reader_edition": "int4", "read_options": "jsonb", "reader_blocks": "text"},
    **{"markup": "text", "recognized": "bool", "reading": "int4", "replaces": "bigint"},
    "placed_on": "date",
}
_FROM_OPTIONS = ("file_name", "file_sha256", "reader", "reader_edition")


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
    blocks, markup = given_structure(db, body, options, work)
    digest, size = _digest(body, work)

    document = _lock_document(db, tenant, name)
    key = tenant, document["document_id"]
    chain = Chain(db, *key, actor)
    if proceeding not in (None, document["proceeding"]):
        db.rows(_SET_PROCEEDING, *key, proceeding)
        chain.append(Event("proceeding", {"from": document["proceeding"], "to": proceeding}))
    version: Row = {
        **dict.fromkeys(_COLUMNS),
        **db.rows(_PARTICULARS, *key, filed_on, _json(options.get("read_options")))[0],
        **{field: options.get(field) for field in _FROM_OPTIONS},
        **{"tenant": tenant, "document_id": key[1], "label": label, "metadata": metadata},
        **{"body_sha256": digest, "bytes": size, "characters": len(body)},
        **{"reader_blocks": _json(blocks), "markup": _json(markup), "hash_format": HASH_FORMAT},
        "warnings": [*options.get("warnings", []), *text_warnings(db, body)],
        "recognized": any(block.kind == RECOGNIZED for block in blocks),
    }
    if "replaces" in options:
        version.update(_inherited(db, key, options["replaces"], version["file_sha256"]))
        take_out(db, chain, tenant, version["replaces"], "Its file was read again.")
    elif existing := repeated_version(db, name, version):
        note_metadata(db, chain, existing, version)
        return existing

    cutting = cut(body, blocks, work)
    pages = cutting.page_starts
    version["passage_count"] = len(cutting.order)
    version["page_count"] = len(pages) + (not pages or bool(body[pages[-1] :].strip()))
    first_cut = store_passages(PassageStore(db, *key), cutting, work)
    del cutting
    version_id: int = db.insert("versions", _COLUMNS, version, "version_id")[0]["version_id"]
    insert_cut(db, tenant, version_id, first_cut)
    neighbours = place(db, *key, version_id)
    detail = {"document": name, "label": version["label"], "characters": len(body)}
    detail["body_sha256"] = digest.hex()
    chain.append(
        Event("ingest", detail, version_id), content_hashes=[version_hash(version, first_cut)]
    )
    recut_outdated(db, chain, *key, neighbours)
    return version_id


def _json(value: object) -> str | None:
    return None if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _digest(body: str, work: Work) -> tuple[bytes, int]:
    digest, size = sha256(), 0
    for start in range(0, len(body), _CHUNK):
        encoded = body[start : start + _CHUNK].encode()
        digest.update(encoded)
        size += len(encoded)
        work.spend(len(encoded) // 500)
    return digest.digest(), size


def _lock_document(db: Database, tenant: str, name: str) -> Row:
    if document := db.row(_LOCK_DOCUMENT, tenant, name):
        return document
    db.rows(_CREATE_DOCUMENT, tenant, name)
    return db.rows(_LOCK_DOCUMENT, tenant, name)[0]


def _inherited(db: Database, key: tuple[str, int], replaced: int, file_sha256: str | None) -> Row:
    return db.row(_INHERITED, *key, replaced, file_sha256) or db.fail(
        "RL002",
        f"version {replaced} cannot be replaced",
        "It must be a version of this document that is not withdrawn, with the same file_sha256.",
    )
