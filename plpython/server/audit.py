"""Appends to a document's audit chain. The hashed forms are stored, so they never change."""

from __future__ import annotations

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from .database import Database

CHAIN_FORMAT = 1
TIME_FORMAT = """'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'"""
_LOCK = f"""
SELECT audit_count, chain_head, to_char(clock_timestamp() AT TIME ZONE 'UTC', {TIME_FORMAT}) AS at
FROM redline_private.documents WHERE tenant = $1::text AND document_id = $2::bigint
FOR NO KEY UPDATE
"""
_INSERT = """
INSERT INTO redline_private.audit (
    tenant, document_id, sequence, at, actor, event, detail, version_id, pair_id, chain_format,
    change_id, content_hash, chain_hash,
    earlier_change_ids, earlier_content_hashes, earlier_chain_hashes)
VALUES ($1::text, $2::bigint, $3::bigint, $4::timestamptz, $5::text, $6::text, $7::jsonb,
        $8::bigint, $9::bigint, $10::int2, $11::text, $12::bytea, $13::bytea,
        $14::text[], $15::bytea[], $16::bytea[])
"""
_ADVANCE = """
UPDATE redline_private.documents SET audit_count = $3::bigint, chain_head = $4::bytea
WHERE tenant = $1::text AND document_id = $2::bigint
"""


class Event(NamedTuple):
    name: str
    detail: dict[str, Any] | None = None
    version_id: int | None = None
    pair_id: int | None = None


class Chain:
    """A document's audit chain, locked from here to the end of the transaction.

    Holding it is also what serializes writers of the document's versions and pairs.
    """

    def __init__(self, db: Database, tenant: str, document_id: int, actor: str) -> None:
        self._db, self._key, self._actor = db, (tenant, document_id), actor
        db.rows(_LOCK, *self._key)

    def append(
        self,
        event: Event,
        change_ids: Sequence[str | None] = (None,),
        content_hashes: Sequence[bytes | None] = (None,),
    ) -> None:
        """One entry per change id, alike in everything else."""
        state = self._db.rows(_LOCK, *self._key)[0]
        count, head, at = state["audit_count"], state["chain_head"], state["at"]
        shared = event_bytes(*self._key, at, self._actor, event)
        links = []
        for sequence, entry in enumerate(zip(change_ids, content_hashes, strict=True), count + 1):
            head = link(head, shared, sequence, *entry)
            links.append(head)
        detail = None if event.detail is None else json.dumps(event.detail)
        entries = change_ids, content_hashes, links
        self._db.rows(
            _INSERT,
            *(*self._key, count + len(links), at, self._actor, event.name, detail),
            *(event.version_id, event.pair_id, CHAIN_FORMAT),
            *(column[-1] for column in entries),
            *(column[:-1] or None for column in entries),
        )
        self._db.rows(_ADVANCE, *self._key, count + len(links), head)


def event_bytes(tenant: str, document_id: int, at: str, actor: str, event: Event) -> bytes:
    return json.dumps([tenant, document_id, at, actor, *event], sort_keys=True).encode()


def link(
    previous: bytes, event: bytes, sequence: int, change_id: str | None, content_hash: bytes | None
) -> bytes:
    entry = f"{sequence} {change_id or ''} ".encode()
    return sha256(b"".join((previous, event, entry, content_hash or b""))).digest()


def record_event(
    plpy: Any,
    tenant: str,
    document_id: int,
    actor: str,
    name: str,
    detail: str | None,
    version_id: int | None,
    pair_id: int | None,
    change_id: str | None,
) -> None:
    event = Event(name, json.loads(detail or "null"), version_id, pair_id)
    Chain(Database(plpy), tenant, document_id, actor).append(event, [change_id])
