"""Compares two stored versions and commits the result."""

from __future__ import annotations

from typing import Any

from ..compare.pipeline import compare
from ..model.comparison import ENGINE_VERSION, Comparison
from ..work import Work
from .audit import Chain, Event
from .database import Database
from .gc_pause import gc_paused
from .portfolio import record_pair
from .results import PairKey, write_changes
from .versions import comparable, load

_LATEST = """
SELECT pair_id, status, revision FROM redline_private.pairs
WHERE tenant = $1::text AND before_version = $2::bigint AND after_version = $3::bigint
ORDER BY revision DESC LIMIT 1
"""
_FINISH = """
INSERT INTO redline_private.pairs (
    tenant, before_version, after_version, revision, document_id,
    status, change_count, degraded, reason, engine_version, finished_at)
VALUES ($1::text, $2::bigint, $3::bigint, $4::int4, $5::bigint,
        'done', $6::int4, $7::bool, $8::text, $9::int4, clock_timestamp())
ON CONFLICT (tenant, before_version, after_version, revision) DO UPDATE
SET status = 'done', change_count = excluded.change_count, degraded = excluded.degraded,
    reason = excluded.reason, engine_version = excluded.engine_version,
    finished_at = excluded.finished_at
RETURNING pair_id
"""
_DEGRADED = "the work budget ran out, so some changes are marked more coarsely than usual"


@gc_paused()
def diff(plpy: Any, tenant: str, actor: str, before_version: int, after_version: int) -> int:
    """The id of the done pair."""
    db = Database(plpy)
    versions = tenant, before_version, after_version
    pair = db.row(_LATEST, *versions)
    if not pair or pair["status"] != "done":
        document_id, comparison = compute(db, *versions, db.work())
        chain = Chain(db, tenant, document_id, actor)
        pair = db.row(_LATEST, *versions)  # Another connection may have finished first.
        if not pair or pair["status"] != "done":
            revision = pair["revision"] if pair else 1
            return store(db, chain, *versions, revision, document_id, comparison)
    return int(pair["pair_id"])


@gc_paused()
def compute(
    db: Database, tenant: str, before_version: int, after_version: int, work: Work
) -> tuple[int, Comparison]:
    """The pair's document and its changes. Takes no lock."""
    before, after = load(db, tenant, before_version), load(db, tenant, after_version)
    return after.document_id, compare(*comparable(before, after), work)


@gc_paused()
def store(
    db: Database,
    chain: Chain,
    tenant: str,
    before_version: int,
    after_version: int,
    revision: int,
    document_id: int,
    comparison: Comparison,
) -> int:
    changes, degraded = comparison.changes, comparison.degraded
    pair_id: int = db.rows(
        _FINISH,
        *(tenant, before_version, after_version, revision, document_id),
        *(len(changes), degraded, _DEGRADED if degraded else None, ENGINE_VERSION),
    )[0]["pair_id"]
    pair = PairKey(tenant, pair_id, before_version, after_version, revision)
    write_changes(db, chain, pair, changes)
    record_pair(db, pair, changes)
    detail = {
        **{"before_version": before_version, "after_version": after_version, "revision": revision},
        **{"change_count": len(changes), "degraded": degraded, "engine_version": ENGINE_VERSION},
    }
    chain.append(Event("done", detail, pair_id=pair_id))
    return pair_id
