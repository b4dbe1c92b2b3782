"""Stored versions: their text, their cuts and their files. Here they are read for the engine."""

from __future__ import annotations

import json
from array import array
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from ...model.structure import Markup
from ...model.versions import CUT_RULES, Cut, Version
from ...text.normalize import norm_hash
from ..database import Database
from .cuts import COLUMNS, Fetch, cut_of, joined_text
from .passages import PassageStore

_LOAD = f"""
SELECT v.document_id, v.reader, v.markup, {", ".join(COLUMNS)}
FROM redline_private.versions AS v JOIN redline_private.cuts USING (tenant, version_id)
WHERE tenant = $1::text AND version_id = $2::bigint AND rules <= $3::int4
ORDER BY rules DESC LIMIT 1
"""


class StoredVersion(NamedTuple):
    document_id: int
    rules: int
    cut: Cut
    fetch: Fetch
    markup: list[Markup] | None
    reader: str | None
    norm_hashes: Callable[[], Mapping[int, bytes]]  # by value id
    has_own_values: bool = False  # They mean nothing in the document's other versions.

    def body(self) -> str:
        return joined_text(self.cut.passage_ids, self.fetch)


def load(db: Database, tenant: str, version_id: int) -> StoredVersion:
    """Cut by today's rules, in memory if need be: this writes nothing and takes no lock."""
    stored = load_stored(db, tenant, version_id)
    if stored.rules == CUT_RULES:
        return stored
    from .recutting import cut_again  # A diff of current cuts need not compile the cutting.

    work = db.work()
    cutting = cut_again(db, tenant, version_id, stored.body(), work)
    indexes = range(len(cutting.raw_hashes))
    hashes = {index: norm_hash(*cutting.passage(index)) for index in work.each(indexes, 8)}
    values = {digest: index for index, digest in hashes.items()}
    value_ids = cutting.in_order([values[hashes[index]] for index in indexes], work)
    return stored._replace(
        rules=CUT_RULES,
        cut=cutting.as_cut(cutting.order, value_ids),
        fetch=lambda ids: {index: cutting.passage(index) for index in work.each(ids)},
        norm_hashes=lambda: hashes,
        has_own_values=True,
    )


def load_stored(
    db: Database, tenant: str, version_id: int, rules: int = CUT_RULES
) -> StoredVersion:
    """With its last stored cut up to those rules."""
    row = db.rows(_LOAD, tenant, version_id, rules)[0]
    store = PassageStore(db, tenant, row["document_id"])
    cut, fetch = cut_of(row, store)
    markup = None if row["markup"] is None else list(map(Markup._make, json.loads(row["markup"])))
    hashes = partial(store.norm_hashes, cut.value_ids)
    return StoredVersion(
        row["document_id"], row["rules"], cut, fetch, markup, row["reader"], hashes
    )


def comparable(before: StoredVersion, after: StoredVersion) -> tuple[Version, Version]:
    """The two versions with value ids that mean the same on both sides."""
    assert before.rules == after.rules, "no comparison mixes cuts"
    sides = [before, after]
    if before.document_id != after.document_id or before.has_own_values or after.has_own_values:
        shared: dict[bytes, int] = {}
        for at, side in enumerate(sides):
            hashes = side.norm_hashes()
            renamed = {old: shared.setdefault(key, len(shared)) for old, key in hashes.items()}
            values = array("i", map(renamed.__getitem__, side.cut.value_ids))
            sides[at] = side._replace(cut=side.cut._replace(value_ids=values))
    old, new = (Version(side.cut, side.fetch, side.markup, side.reader) for side in sides)
    return old, new
