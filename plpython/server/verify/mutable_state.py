"""Checks what may change, a version's place and a change's review, against what cannot."""

from __future__ import annotations

from .chain import Record
from .findings import Findings

_PLACES = """
SELECT v.version_id, p.position, p.previous_version, p.withdrawn_reason,
       p.withdrawn_at IS NOT NULL AS is_withdrawn, p.sort_date = due.sort_date AS is_dated
FROM redline_private.versions AS v
CROSS JOIN LATERAL (
    SELECT coalesce(v.filed_on, (v.ingested_at AT TIME ZONE 'UTC')::date) AS sort_date) AS due
LEFT JOIN redline_private.placements AS p ON p.tenant = v.tenant AND p.version_id = v.version_id
WHERE v.tenant = $1::text AND v.document_id = $2::bigint ORDER BY due.sort_date, v.arrival
"""
_REVIEW_KEY = "before_version, after_version, fingerprint, before_start, after_start"
_REVIEWS = f"""
SELECT concat_ws(' ', {_REVIEW_KEY}) AS key, status, note, reviewed_by
FROM redline_private.reviews WHERE tenant = $1::text AND document_id = $2::bigint
"""
_AUDITED_REVIEWS = """
SELECT concat_ws(' ', p.before_version, p.after_version, c.fingerprint,
                 coalesce(c.before_start, -1), coalesce(c.after_start, -1)) AS key,
       a.detail ->> 'status' AS status, a.detail ->> 'note' AS note, a.actor AS reviewed_by
FROM redline_private.audit AS a
JOIN redline_private.pairs AS p ON p.tenant = a.tenant AND p.pair_id = a.pair_id
JOIN redline_private.changes AS c
    ON c.tenant = a.tenant AND c.pair_id = a.pair_id AND c.change_id = a.change_id
WHERE a.tenant = $1::text AND a.document_id = $2::bigint AND a.event = 'review' ORDER BY a.sequence
"""


def check_places(findings: Findings, record: Record) -> None:
    position, previous = 0, None
    for row in findings.rows(_PLACES, findings.document_id):
        version_id = row.pop("version_id")
        due: tuple[object, ...]
        if version_id in record.withdrawals:
            due = (None, None, record.withdrawals[version_id], True, True)
        else:
            due = (position + 1, previous, None, False, True)
            position, previous = position + 1, version_id
        if tuple(row.values()) != due:
            message = f"version {version_id} does not have its recorded place in the history"
            findings.report("version_altered", message, version_id=version_id)


def check_reviews(findings: Findings) -> None:
    stored, audited = (
        {row["key"]: row for row in findings.rows(query, findings.document_id)}
        for query in (_REVIEWS, _AUDITED_REVIEWS)
    )
    for key in sorted(stored.keys() | audited.keys()):
        if stored.get(key) != audited.get(key):
            before, after, fingerprint, *_ = key.split(" ")
            findings.report(
                "review_altered",
                f"the review of change {fingerprint}, version {before} to {after},"
                " is not the last one in the audit log",
            )
