"""Tells the portfolio's log what a version or a pair changed, in the same transaction."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.changes import Change
from ..portfolio.clauses import key_of
from ..portfolio.keys import digest
from .database import Database
from .packing import integer_array, unpack
from .results import PairKey
from .versions.passages import PassageStore

_CHUNK = 100_000
_BLANK = key_of("")

_NEWEST_CUT = """
SELECT v.document_id, {}
FROM redline_private.versions AS v JOIN redline_private.cuts USING (tenant, version_id)
WHERE tenant = $1::text AND version_id = $2::bigint ORDER BY rules DESC LIMIT 1
"""
_VALUES, _CLAUSES = _NEWEST_CUT.format("value_ids"), _NEWEST_CUT.format("starts, value_ids")
_FOLLOWING = """
SELECT version_id FROM redline_private.placements
WHERE tenant = $1::text AND document_id = $2::bigint AND previous_version = $3::bigint
"""
_RECORD_CLAUSES = """
SELECT redline_private.record_clauses(
    $1::text, $2::bigint, $3::bigint, $4::bigint, $5::text::int8[], $6::text::int4[],
    $7::text::int4[], $8::text::int8[], $9::text::int8[])
"""
_DIGEST = """
INSERT INTO redline_private.digests (
    tenant, pair_id, before_version, after_version, revision, document_id, edit_keys, edit_values,
    touched_values, touched_ordinals, section_keys, section_ordinals, section_counts)
VALUES ($1::text, $2::bigint, $3::bigint, $4::bigint, $5::int4, $6::bigint, $7::text::int8[],
        $8::text::int8[], $9::text::int4[], $10::text::int4[], $11::text::int8[],
        $12::text::int4[], $13::text::int4[])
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
    _record_clauses(db, (tenant, document_id), (version_id, following), old, new)
    if following:
        db.rows(_RECOUNT, tenant, document_id, following)


def record_recut(
    db: Database, tenant: str, document_id: int, version_id: int, old_values: Sequence[int]
) -> None:
    """A version has the clauses of its newest cut, so a new cut corrects the log at its date."""
    following = db.row(_FOLLOWING, tenant, document_id, version_id)
    versions = version_id, following["version_id"] if following else None
    new = _values(db, tenant, version_id)
    _record_clauses(db, (tenant, document_id), versions, set(old_values), new)


def record_pair(db: Database, pair: PairKey, changes: Sequence[Change]) -> None:
    ids = pair.before_version, pair.after_version
    before, after = (db.rows(_CLAUSES, pair.tenant, version_id)[0] for version_id in ids)
    # Any two versions of one document may come to be neighbours.
    if (document_id := after["document_id"]) == before["document_id"]:
        old, new = ((unpack(v.pop("starts")), unpack(v.pop("value_ids"))) for v in (before, after))
        arrays = map(integer_array, digest(changes, old, new, db.work()))
        db.rows(_DIGEST, *pair, document_id, *arrays)
        db.rows(_RECOUNT, pair.tenant, document_id, pair.after_version)


def _record_clauses(
    db: Database,
    document: tuple[str, int],
    versions: tuple[int, int | None],
    old: set[int],
    new: set[int],
) -> None:
    if old == new:
        return
    key_of_value = PassageStore(db, *document).clause_keys(max(old | new), db.work()).__getitem__
    # In the order of the index, which makes them quicker to insert.
    values = [v for v in sorted(old ^ new, key=key_of_value) if key_of_value(v) != _BLANK]
    keys, diffs = list(map(key_of_value, values)), [1 if v in new else -1 for v in values]
    # A document counts once for a clause, however many labels it has it under.
    had, has = (set(keys).intersection(map(key_of_value, side)) for side in (old, new))
    arrays = map(integer_array, (keys, values, diffs, has - had, had - has))
    db.rows(_RECORD_CLAUSES, *document, *versions, *arrays)


def _values(db: Database, tenant: str, version_id: int | None) -> set[int]:
    values: set[int] = set()
    if version_id:
        packed = unpack(db.rows(_VALUES, tenant, version_id)[0]["value_ids"])
        for first in range(0, len(packed), _CHUNK):
            values.update(packed[first : first + _CHUNK])
            db.tick()
    return values
