"""Compares two stored versions and commits the result."""

from __future__ import annotations

from time import time
from typing import Any

from ..compare.pipeline import compare
from ..model.comparison import ENGINE_VERSION, Comparison
from ..work import Work
from .audit import Chain, Event
from .database import Database
from .gc_pause import gc_paused
from .portfolio import record_pair
from .results import PairKey
from .results.hashes import FINISHED_AT, HASH_FORMAT
from .results.writing import write_comparison
from .versions import comparable, load

_LATEST = """
SELECT pair_id, status, revision FROM redline_private.pairs
WHERE tenant = $1::text AND before_version = $2::bigint AND after_version = $3::bigint
ORDER BY revision DESC LIMIT 1
"""
_FINISH = f"""
INSERT INTO redline_private.pairs (
    tenant, before_version, after_version, revision, document_id, change_count, degraded,
    engine_version, markup_change_count, hash_format, reason, status, is_summarized, finished_at,
    started_at)
VALUES ($1::text, $2::bigint, $3::bigint, $4::int4, $5::bigint, $6::int4, $7::bool,
        $8::int4, $9::int4, $10::int2, $11::text, 'done', true, clock_timestamp(),
        to_timestamp($12::float8))
ON CONFLICT (tenant, before_version, after_version, revision) DO UPDATE
SET status = 'done', change_count = excluded.change_count, degraded = excluded.degraded,
    reason = excluded.reason, engine_version = excluded.engine_version,
    markup_change_count = excluded.markup_change_count, hash_format = excluded.hash_format,
    is_summarized = true, finished_at = excluded.finished_at,
    started_at = coalesce(excluded.started_at, pairs.started_at)
RETURNING pair_id, {FINISHED_AT}
"""
_DEGRADED = "the work budget ran out, so some changes are marked more coarsely than usual"


@gc_paused()
def diff(plpy: Any, tenant: str, actor: str, before_version: int, after_version: int) -> int:
    """The id of the done pair."""
    db = Database(plpy)
    versions = tenant, before_version, after_version
    pair = db.row(_LATEST, *versions)
    if not pair or pair["status"] != "done":
        started = time()
        document_id, comparison = compute(db, *versions, db.work())
        chain = Chain(db, tenant, document_id, actor)
        pair = db.row(_LATEST, *versions)  # Another connection may have finished first.
        if not pair or pair["status"] != "done":
            revision = pair["revision"] if pair else 1
            return store(db, chain, *versions, revision, document_id, comparison, started)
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
    started: float | None = None,
) -> int:
    """A claimed pair has its start already."""
    changes, degraded, markup_changes = comparison[:3]
    facts = {
        "change_count": len(changes),
        "degraded": degraded,
        "engine_version": ENGINE_VERSION,
        "markup_change_count": None if markup_changes is None else len(markup_changes),
        "hash_format": HASH_FORMAT,
    }
    finished = db.rows(
        _FINISH,
        *(tenant, before_version, after_version, revision, document_id),
        *(*facts.values(), _DEGRADED if degraded else None, started),
    )[0]
    pair = PairKey(tenant, finished["pair_id"], before_version, after_version, revision)
    summary_hash = write_comparison(db, chain, pair, comparison)
    record_pair(db, pair, changes)
    detail = {
        **{"before_version": before_version, "after_version": after_version, "revision": revision},
        **{"finished_at": finished["finished_at"], **facts},
    }
    chain.append(Event("done", detail, pair_id=pair.pair_id), content_hashes=[summary_hash])
    return pair.pair_id
