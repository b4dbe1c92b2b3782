"""Stores today's cut of versions that have only an older one, and corrects the portfolio by it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..model.versions import CUT_RULES
from .audit import Chain, Event
from .database import Database
from .gc_pause import gc_paused
from .portfolio import record_recut
from .versions import load_stored
from .versions.cuts import insert_cut
from .versions.hashes import cut_hash
from .versions.passages import PassageStore
from .versions.recutting import cut_again
from .versions.storing import store_passages

_RULES = """
SELECT max(rules) AS rules FROM redline_private.cuts
WHERE tenant = $1::text AND version_id = $2::bigint
"""
_IN_HISTORY = """
SELECT version_id FROM redline_private.placements
WHERE tenant = $1::text AND document_id = $2::bigint AND withdrawn_at IS NULL ORDER BY position
"""


@gc_paused()
def recut_document(plpy: Any, tenant: str, actor: str, document_id: int) -> None:
    db = Database(plpy)
    chain = Chain(db, tenant, document_id, actor)
    versions = [row["version_id"] for row in db.rows(_IN_HISTORY, tenant, document_id)]
    recut_outdated(db, chain, tenant, document_id, versions)


def recut_outdated(
    db: Database, chain: Chain, tenant: str, document_id: int, versions: Iterable[int | None]
) -> None:
    """The versions must be in the document's history."""
    for version_id in filter(None, versions):
        if db.rows(_RULES, tenant, version_id)[0]["rules"] < CUT_RULES:
            work, old = db.work(), load_stored(db, tenant, version_id)
            cutting = cut_again(db, tenant, version_id, old.body(), work)
            row = store_passages(PassageStore(db, tenant, document_id), cutting, work)
            insert_cut(db, tenant, version_id, row)
            record_recut(db, tenant, document_id, version_id, old.cut.value_ids)
            event = Event("recut", {"rules": CUT_RULES}, version_id)
            chain.append(event, content_hashes=[cut_hash(row)])
