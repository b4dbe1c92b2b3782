"""Reads a pair's stored changes back as the engine made them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from ...model.changes import Change, Edit, FigureChange
from ..database import Database, Row

# As JSON, dates do not follow the session's DateStyle.
_CHANGES = f"""
SELECT ordinal, change_id, fingerprint, {", ".join(Change._fields[:14])}, pages, note_label, fold,
       before_words, after_words, to_json(edits) AS edits, to_json(figures) AS figures
FROM redline_private.changes
WHERE tenant = $1::text AND pair_id = $2::bigint AND ordinal > $3::bigint
ORDER BY ordinal LIMIT 2000
"""


def stored_changes(db: Database, tenant: str, pair_id: int) -> Iterator[tuple[Row, Change]]:
    """Each with its row, whose edits and figures are lists of rows."""
    last = -(2**63)
    while rows := db.rows(_CHANGES, tenant, pair_id, last):
        last = rows[-1]["ordinal"]
        for row in rows:
            row["edits"] = [edit or {} for edit in json.loads(row["edits"] or "[]")]
            figures = json.loads(row["figures"] or "[]", parse_float=Decimal)
            row["figures"] = [figure or {} for figure in figures]
            change = Change._make(map(row.get, Change._fields))._replace(
                edits=[Edit._make(map(edit.get, Edit._fields)) for edit in row["edits"]],
                figures=list(map(_figure, row["figures"])),
            )
            yield row, change


def _figure(row: Row) -> FigureChange:
    fields = {name: row.get(name) for name in FigureChange._fields}
    if (edit_ordinal := row.get("edit_ordinal")) is not None:
        fields["edit"] = edit_ordinal - 1
    for name in ("old_value", "new_value", "difference"):
        fields[name] = None if row.get(name) is None else Decimal(row[name])
    for name in ("old_date", "new_date"):
        fields[name] = row.get(name) and _date(row[name])
    return FigureChange._make(fields.values())


def _date(text: str) -> date:
    """The engine stores no date that Python lacks, so any other stands for damage."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        return date.min
