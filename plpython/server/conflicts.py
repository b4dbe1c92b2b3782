"""The rows of redline.conflicts, from the stored changes of two pairs."""

from __future__ import annotations

import json
from typing import Any

from ..compare.conflicts.amendments import amendments
from ..compare.conflicts.places import places
from ..compare.counterparts import Body
from .database import Database
from .gc_pause import gc_paused
from .results.reading import stored_changes
from .versions import comparable, load

_VERSIONS = """
SELECT before_version, after_version FROM redline_private.pairs
WHERE tenant = $1::text AND pair_id = $2::bigint
"""


@gc_paused()
def conflicts(plpy: Any, tenant: str, ours: int, theirs: int) -> str:
    """As a JSON array: Citus sends one value back from a worker."""
    db = Database(plpy)
    work = db.work()
    stored, made = [], []
    for pair_id in (ours, theirs):
        pair = db.rows(_VERSIONS, tenant, pair_id)[0]
        base, amended = comparable(*(load(db, tenant, version) for version in pair.values()))
        rows = list(stored_changes(db, tenant, pair_id))
        stored.append([(row["change_id"], row["fold"]) for row, _ in rows])
        made.append(list(amendments(base, amended, [change for _, change in rows], work)))
    found = []
    for ordinal, place in enumerate(places(Body(base), made[0], made[1], work), 1):
        our_rows = [stored[0][number - 1] for number in place.ours_ordinals]
        their_rows = [stored[1][number - 1] for number in place.theirs_ordinals]
        folds = [fold for _, fold in (*our_rows, *their_rows)]
        found.append(
            {
                **place._asdict(),
                "ordinal": ordinal,
                "ours_change_ids": [name for name, _ in our_rows],
                "theirs_change_ids": [name for name, _ in their_rows],
                "fold": folds[0] if all(folds) and place.verdict != "conflict" else None,
            }
        )
    return json.dumps(found)
