"""A pair's rows beside its changes: its markup and table changes, and its summary."""

from __future__ import annotations

import json
from collections.abc import Sequence

from ...model.comparison import Comparison
from ...model.events import MarkupChange, TableChange
from ...model.summary import DefinitionChange, KeyChange, ProvisionChange
from ..database import Database
from . import PairKey

_BATCH_ROWS = 2_000

# A table's columns are its tuple's fields.
_FIELDS = {
    "markup_changes": MarkupChange._fields,
    "table_changes": TableChange._fields,
    "key_changes": KeyChange._fields,
    "provision_changes": ProvisionChange._fields,
    "definition_changes": DefinitionChange._fields,
}
_INSERT = """
INSERT INTO redline_private.{table} (tenant, pair_id, ordinal, {columns})
SELECT $1::text, $2::bigint, $3::int4 + ordinality, {columns}
FROM json_populate_recordset(NULL::redline_private.{table}, $4::json) WITH ORDINALITY
"""
_SELECT = """
SELECT ordinal, {columns} FROM redline_private.{table}
WHERE tenant = $1::text AND pair_id = $2::bigint ORDER BY ordinal
"""

Findings = list[Sequence[Sequence[object]]]  # the rows of each table


def findings_of(comparison: Comparison) -> Findings:
    summary = comparison.summary
    return [
        *(comparison.markup_changes or (), comparison.table_changes, summary.key_changes),
        *(summary.provision_changes, summary.definition_changes),
    ]


def write_findings(db: Database, pair: PairKey, findings: Findings) -> None:
    for (table, fields), rows in zip(_FIELDS.items(), findings, strict=True):
        query = _INSERT.format(table=table, columns=", ".join(fields))
        for first in range(0, len(rows), _BATCH_ROWS):
            batch = [dict(zip(fields, r, strict=True)) for r in rows[first : first + _BATCH_ROWS]]
            db.rows(query, pair.tenant, pair.pair_id, first, json.dumps(batch))


def read_findings(db: Database, tenant: str, pair_id: int) -> Findings:
    """A row that is out of its turn comes back empty, so that no hash can match."""
    findings: Findings = []
    for table, fields in _FIELDS.items():
        rows = db.rows(_SELECT.format(table=table, columns=", ".join(fields)), tenant, pair_id)
        findings.append(
            [
                [row[field] for field in fields] if row["ordinal"] == turn else []
                for turn, row in enumerate(rows, 1)
            ]
        )
    return findings
