"""Reads stored pairs back as lineages."""

from __future__ import annotations

from ..history.lineage import Lineage, Span, StoredChange
from ..history.texts import Texts
from ..model.versions import CUT_RULES
from .database import Database, Row
from .versions import StoredVersion, comparable, load, load_stored

_SPANS = "before_start, before_end, after_start, after_end"
_CHANGES = f"""
SELECT change_id, kind, category, {_SPANS} FROM redline_private.changes
WHERE tenant = $1::text AND pair_id = $2::bigint ORDER BY ordinal
"""
_EDITS = f"""
SELECT change_ordinal, category, {_SPANS} FROM redline_private.edits
WHERE tenant = $1::text AND pair_id = $2::bigint ORDER BY change_ordinal, ordinal
"""
_ENGINE = """
SELECT engine_version FROM redline_private.pairs WHERE tenant = $1::text AND pair_id = $2::bigint
"""


def lineage(db: Database, tenant: str, pair_id: int, before: int, after: int) -> Lineage:
    work = db.work()
    changes = []
    for row in work.each(db.rows(_CHANGES, tenant, pair_id), 3):
        old, new = (None if span[0] is None else span for span in _spans(row))
        changes.append(StoredChange(row["change_id"], row["kind"], row["category"], (old, new), []))
    for row in work.each(db.rows(_EDITS, tenant, pair_id), 3):
        changes[row["change_ordinal"] - 1].edits.append((row["category"], _spans(row)))
    old_version, new_version = comparable(*_as_compared(db, tenant, pair_id, (before, after)))
    return Lineage(Texts(old_version), Texts(new_version), changes, work)


def _as_compared(
    db: Database, tenant: str, pair_id: int, versions: tuple[int, int]
) -> list[StoredVersion]:
    """An earlier engine's changes are read with the cuts that it had, where those are stored."""
    engine = db.rows(_ENGINE, tenant, pair_id)[0]["engine_version"]
    if engine < CUT_RULES:
        old, new = (load_stored(db, tenant, version, engine) for version in versions)
        if old.rules == new.rules:
            return [old, new]
    return [load(db, tenant, version) for version in versions]


def _spans(row: Row) -> tuple[Span, Span]:
    return (row["before_start"], row["before_end"]), (row["after_start"], row["after_end"])
