"""Reads a stored version as the engine wants it."""

from __future__ import annotations

from array import array
from typing import NamedTuple

from ..model.outline import Outline
from ..model.structure import Blocks
from ..model.versions import Cut, Version
from .database import Database
from .packing import unpack
from .passages import PassageStore

_LOAD = """
SELECT document_id, passage_ids, value_ids, starts, page_starts, outline, running_lines
FROM redline_private.versions WHERE tenant = $1::text AND version_id = $2::bigint
"""


class StoredVersion(NamedTuple):
    document_id: int
    cut: Cut
    store: PassageStore


def load(db: Database, tenant: str, version_id: int) -> StoredVersion:
    row = db.rows(_LOAD, tenant, version_id)[0]
    layout = Cut(
        unpack(row.pop("passage_ids")),
        unpack(row.pop("value_ids")),
        unpack(row.pop("starts")),
        unpack(row["page_starts"]),
        Outline.from_json(row["outline"]),
        Blocks.from_json(row["running_lines"]),
    )
    return StoredVersion(row["document_id"], layout, PassageStore(db, tenant, row["document_id"]))


def comparable(before: StoredVersion, after: StoredVersion) -> tuple[Version, Version]:
    """The two versions with value ids that mean the same on both sides."""
    layouts = [before.cut, after.cut]
    if before.document_id != after.document_id:
        shared: dict[bytes, int] = {}
        for side, (_, layout, store) in enumerate((before, after)):
            hashes = store.norm_hashes(set(layout.value_ids))
            renamed = {old: shared.setdefault(key, len(shared)) for old, key in hashes.items()}
            values = array("i", map(renamed.__getitem__, layout.value_ids))
            layouts[side] = layout._replace(value_ids=values)
    return Version(layouts[0], before.store.fetch), Version(layouts[1], after.store.fetch)
