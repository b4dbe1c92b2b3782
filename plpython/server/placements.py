"""Keeps a document's versions in order: by filing date, else day of ingest, then arrival."""

from __future__ import annotations

from typing import Any

from .audit import Chain, Event
from .database import Database, Row
from .portfolio import record_version

_SORT_KEY = """
SELECT document_id, arrival,
       coalesce(placed_on, filed_on, (ingested_at AT TIME ZONE 'UTC')::date) AS sort_date
FROM redline_private.versions WHERE tenant = $1::text AND version_id = $2::bigint
"""
_PLACE = """
INSERT INTO redline_private.placements (
    tenant, document_id, sort_date, arrival, version_id, position, previous_version)
VALUES ($1::text, $2::bigint, $3::date, $4::int4, $5::bigint, $6::int4, $7::bigint)
"""
_OTHERS = """
tenant = $1::text AND document_id = $2::bigint AND withdrawn_at IS NULL
AND (sort_date, arrival) {} ($3::date, $4::int4)
"""
_NEIGHBOUR = f"""
SELECT version_id, position FROM redline_private.placements WHERE {_OTHERS}
ORDER BY sort_date {{order}}, arrival {{order}} LIMIT 1
"""
_PREVIOUS = _NEIGHBOUR.format("<", order="DESC")
_NEXT = _NEIGHBOUR.format(">", order="ASC")
_SHIFT = f"""
UPDATE redline_private.placements
SET position = position + $5::int4,
    previous_version = CASE WHEN version_id = $6::bigint THEN $7::bigint ELSE previous_version END
WHERE {_OTHERS.format(">")}
"""
_WITHDRAW = """
UPDATE redline_private.placements
SET position = NULL, previous_version = NULL, withdrawn_at = now(), withdrawn_reason = $3::text
WHERE tenant = $1::text AND version_id = $2::bigint AND withdrawn_at IS NULL
RETURNING redline_private.utc_text(withdrawn_at) AS withdrawn_at
"""


class _Place:
    """Where a version belongs among those that are not withdrawn. The document must be locked."""

    def __init__(self, db: Database, tenant: str, row: Row) -> None:
        self._db = db
        self.key = tenant, row["document_id"], row["sort_date"], row["arrival"]
        previous, following = db.row(_PREVIOUS, *self.key), db.row(_NEXT, *self.key)
        self.position: int = previous["position"] + 1 if previous else 1
        self.previous: int | None = previous["version_id"] if previous else None
        self.following: int | None = following["version_id"] if following else None

    def shift_later_versions(self, by: int, new_previous: int | None) -> None:
        if self.following:
            self._db.rows(_SHIFT, *self.key, by, self.following, new_previous)


def place(db: Database, tenant: str, document_id: int, version_id: int) -> list[int | None]:
    """Gives the versions on either side."""
    seat = _Place(db, tenant, db.rows(_SORT_KEY, tenant, version_id)[0])
    db.rows(_PLACE, *seat.key, version_id, seat.position, seat.previous)
    seat.shift_later_versions(1, version_id)
    neighbours = seat.previous, version_id, seat.following
    record_version(db, tenant, document_id, neighbours, is_withdrawn=False)
    return [seat.previous, seat.following]


def withdraw(plpy: Any, tenant: str, actor: str, version_id: int, reason: str) -> list[int | None]:
    db = Database(plpy)
    document_id = db.rows(_SORT_KEY, tenant, version_id)[0]["document_id"]
    return take_out(db, Chain(db, tenant, document_id, actor), tenant, version_id, reason)


def take_out(
    db: Database, chain: Chain, tenant: str, version_id: int, reason: str
) -> list[int | None]:
    """Gives the versions on either side of the gap. A second withdrawal changes nothing."""
    row = db.rows(_SORT_KEY, tenant, version_id)[0]
    seat = _Place(db, tenant, row)
    if withdrawn := db.row(_WITHDRAW, tenant, version_id, reason):
        seat.shift_later_versions(-1, seat.previous)
        neighbours = seat.previous, version_id, seat.following
        record_version(db, tenant, row["document_id"], neighbours, is_withdrawn=True)
        chain.append(Event("withdraw", {"reason": reason, **withdrawn}, version_id))
    return [seat.previous, seat.following]
