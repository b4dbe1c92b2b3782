"""Tells the portfolio's log what a version or a pair changed, in the same transaction."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.changes import Change
from ..portfolio.keys import digest
from .database import Database
from .packing import unpack
from .results import PairKey

_CHUNK = 100_000

_VALUES = """
SELECT value_ids FROM redline_private.versions WHERE tenant = $1::text AND version_id = $2::bigint
"""
_CLAUSES = _VALUES.replace("value_ids", "document_id, starts, value_ids")
_RECORD_CLAUSES = """
SELECT redline_private.record_clauses(
    $1::text, $2::bigint, $3::bigint, $4::bigint, $5::int4[], $6::int4[])
"""
_DIGEST = """
INSERT INTO redline_private.digests (
    tenant, pair_id, before_version, after_version, revision, document_id, edit_keys, edit_values,
    touched_values, touched_ordinals, section_keys, section_ordinals, section_counts)
VALUES ($1::text, $2::bigint, $3::bigint, $4::bigint, $5::int4, $6::bigint, $7::int8[], $8::int8[],
        $9::int4[], $10::int4[], $11::int8[], $12::int4[], $13::int4[])
"""
_RECOUNT = "SELECT redline_private.recount_pairs($1::text, $2::bigint, $3::bigint)"


def record_version(
    db: Database,
    tenant: str,
    document_id: int,
    neighbours: tuple[int | None, int, int | None],
    *,
    is_withdrawn: bool,
) -> None:
    """For the middle one of three versions, once it has taken or left its place."""
    previous, version_id, following = neighbours
    old, new = _values(db, tenant, previous), _values(db, tenant, version_id)
    if is_withdrawn:
        old, new = new, old
        db.rows(_RECOUNT, tenant, document_id, version_id)
    gained, lost = sorted(new - old), sorted(old - new)
    db.rows(_RECORD_CLAUSES, tenant, document_id, version_id, following, gained, lost)
    if following:
        db.rows(_RECOUNT, tenant, document_id, following)


def record_pair(db: Database, pair: PairKey, changes: Sequence[Change]) -> None:
    ids = pair.before_version, pair.after_version
    before, after = (db.rows(_CLAUSES, pair.tenant, version_id)[0] for version_id in ids)
    # Any two versions of one document may come to be neighbours.
    if (document_id := after["document_id"]) == before["document_id"]:
        old, new = ((unpack(v.pop("starts")), unpack(v.pop("value_ids"))) for v in (before, after))
        db.rows(_DIGEST, *pair, document_id, *digest(changes, old, new, db.work()))
        db.rows(_RECOUNT, pair.tenant, document_id, pair.after_version)


def _values(db: Database, tenant: str, version_id: int | None) -> set[int]:
    values: set[int] = set()
    if version_id:
        packed = unpack(db.rows(_VALUES, tenant, version_id)[0]["value_ids"])
        for first in range(0, len(packed), _CHUNK):
            values.update(packed[first : first + _CHUNK])
            db.tick()
    return values
