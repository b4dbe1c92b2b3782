"""Compares each stored result with its audit rows, and each citation with the text it cites."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...identify import change_id
from ...model.changes import Change, Edit, FigureChange
from ..audit import change_hash
from ..database import Row
from .chain import Record
from .findings import Findings
from .versions import Bodies

_RECORDED_FIELDS = (
    *("before_version", "after_version", "revision"),
    *("change_count", "degraded", "engine_version"),
)
_PAIRS = f"""
SELECT pair_id, status, superseded, {", ".join(_RECORDED_FIELDS)},
       revision < max(revision) OVER (PARTITION BY before_version, after_version) AS has_successor
FROM redline_private.pairs WHERE tenant = $1::text AND document_id = $2::bigint
ORDER BY after_version, before_version, revision
"""
_AUDITED = """
SELECT change_id, content_hash FROM redline_private.audit
WHERE tenant = $1::text AND pair_id = $2::bigint AND event = 'change'
"""
_CHANGES = """
SELECT * FROM redline_private.changes
WHERE tenant = $1::text AND pair_id = $2::bigint AND ordinal > $3::bigint
ORDER BY ordinal LIMIT 2000
"""
_PARTS = """
SELECT *{} FROM redline_private.{} WHERE tenant = $1::text AND pair_id = $2::bigint
    AND change_ordinal BETWEEN $3::int4 AND $4::int4
ORDER BY change_ordinal, ordinal
"""
_EDITS = _PARTS.format("", "edits")
# A later column replaces an earlier one of its name. Dates would otherwise follow DateStyle.
_FIGURES = _PARTS.format(
    ", edit_ordinal::bigint - 1 AS edit, to_json(old_date) #>> '{}' AS old_date,"
    " to_json(new_date) #>> '{}' AS new_date",
    "figures",
)


def check_pairs(findings: Findings, record: Record, bodies: Bodies) -> None:
    unseen = dict(record.done_pairs)
    for pair in findings.rows(_PAIRS, findings.document_id):
        pair_id = pair["pair_id"]
        if not _is_as_recorded(pair, unseen.pop(pair_id, None)):
            message = f"pair {pair_id} is not as the audit log records it"
            findings.report("pair_altered", message, pair_id=pair_id)
        for problem, name, fault in _change_faults(findings, pair, bodies):
            findings.report(problem, f"{name} {fault}", pair_id=pair_id, change_id=name)
    for pair_id in unseen:
        findings.report("pair_missing", f"pair {pair_id} is missing", pair_id=pair_id)


def _is_as_recorded(pair: Row, recorded: Row | None) -> bool:
    if pair["superseded"] != pair["has_successor"]:
        return False
    if recorded is None:
        return bool(pair["status"] != "done")
    return all(pair[field] == recorded.get(field) for field in _RECORDED_FIELDS)


def _change_faults(findings: Findings, pair: Row, bodies: Bodies) -> Iterator[tuple[str, str, str]]:
    audited = {r["change_id"]: r["content_hash"] for r in findings.rows(_AUDITED, pair["pair_id"])}
    versions = pair["before_version"], pair["after_version"]
    for row, change in _stored_changes(findings, pair["pair_id"]):
        name = change_id(*versions, row["ordinal"], pair["revision"])
        recorded = audited.pop(name, None)
        if recorded is None:
            yield "change_altered", name, "has no audit row"
        elif (row["change_id"], change_hash(row["fingerprint"], change)) != (name, recorded):
            yield "change_altered", name, "or one of its edits or figures is not as recorded"
        # The hash leaves out the two texts: the offsets and the versions' hashes fix them.
        if not _cites_truly(change, *map(bodies.sound, versions)):
            yield "citation_wrong", name, "quotes text that is not at its offsets"
    for name in audited:
        yield "change_missing", name, "is missing"


def _cites_truly(change: Change, before: str | None, after: str | None) -> bool:
    citations = [
        (before, change.before_start, change.before_end, change.before_text),
        (after, change.after_start, change.after_end, change.after_text),
        *((before, edit.before_start, edit.before_end, edit.removed) for edit in change.edits),
        *((after, edit.after_start, edit.after_end, edit.inserted) for edit in change.edits),
    ]
    return all(
        text is None if start is None else body is None or body[start:end] == text
        for body, start, end, text in citations
    )


def _stored_changes(findings: Findings, pair_id: int) -> Iterator[tuple[Row, Change]]:
    last = -(2**63)
    while rows := findings.rows(_CHANGES, pair_id, last):
        first, last = rows[0]["ordinal"], rows[-1]["ordinal"]
        edits = _by_change(findings.rows(_EDITS, pair_id, first, last), Edit)
        figures = _by_change(findings.rows(_FIGURES, pair_id, first, last), FigureChange)
        for row in rows:
            row.update(edits=edits[row["ordinal"]], figures=figures[row["ordinal"]])
            yield row, Change(*(row[field] for field in Change._fields[:16]))


def _by_change(
    rows: Sequence[Row], kind: type[Edit] | type[FigureChange]
) -> defaultdict[int, list[object]]:
    """A row that is out of its turn is entered twice, so that the change's hash cannot match."""
    parts: defaultdict[int, list[object]] = defaultdict(list)
    for row in rows:
        siblings = parts[row["change_ordinal"]]
        copies = 1 if row["ordinal"] == len(siblings) + 1 else 2
        siblings += [kind._make(row.get(field) for field in kind._fields)] * copies
    return parts
