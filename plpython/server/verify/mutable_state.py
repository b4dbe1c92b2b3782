"""Checks what may change, such as a version's place or a review, against the audit log."""

from __future__ import annotations

from .chain import Record
from .findings import Findings


def _is_audited(table: str, column: str, slack: str) -> str:
    """Whether audit row `a` has this moment. Release 0.1 kept none, but wrote `a` soon after."""
    return f"""coalesce(a.detail ->> '{column}' = redline_private.utc_text({table}.{column}),
    {table}.{column} BETWEEN a.at - interval '{slack}' AND a.at, false)"""


_PLACES = f"""
SELECT v.version_id, p.position, p.previous_version, p.withdrawn_reason,
       p.withdrawn_at IS NOT NULL AS is_withdrawn, p.sort_date = due.sort_date AS is_dated,
       p.withdrawn_at IS NULL OR EXISTS (
           SELECT FROM redline_private.audit AS a
           WHERE a.tenant = $1 AND a.document_id = $2 AND a.version_id = v.version_id
               AND a.event = 'withdraw' AND {_is_audited("p", "withdrawn_at", "1 day")}
       ) AS is_timely
FROM redline_private.versions AS v
CROSS JOIN LATERAL (
    SELECT coalesce(v.placed_on, v.filed_on, (v.ingested_at AT TIME ZONE 'UTC')::date)
) AS due (sort_date)
LEFT JOIN redline_private.placements AS p ON p.tenant = v.tenant AND p.version_id = v.version_id
WHERE v.tenant = $1::text AND v.document_id = $2::bigint ORDER BY due.sort_date, v.arrival
"""
_REVIEW_KEY = "before_version, after_version, fingerprint, before_start, after_start"
_ALTERED_REVIEWS = f"""
SELECT before_version, after_version, fingerprint
FROM (
    SELECT * FROM redline_private.reviews WHERE tenant = $1::text AND document_id = $2::bigint
) AS r
FULL JOIN (
    SELECT DISTINCT ON (1, 2, 3, 4, 5) p.before_version, p.after_version, c.fingerprint,
           coalesce(c.before_start, -1) AS before_start, coalesce(c.after_start, -1) AS after_start,
           a.detail, a.actor, a.at
    FROM redline_private.audit AS a
    JOIN redline_private.pairs AS p ON p.tenant = a.tenant AND p.pair_id = a.pair_id
    JOIN redline_private.changes AS c
        ON c.tenant = a.tenant AND c.pair_id = a.pair_id AND c.change_id = a.change_id
    WHERE a.tenant = $1 AND a.document_id = $2 AND a.event = 'review'
    ORDER BY 1, 2, 3, 4, 5, a.sequence DESC
) AS a USING ({_REVIEW_KEY})
WHERE (r.status, r.note, r.reviewed_by)
        IS DISTINCT FROM (a.detail ->> 'status', a.detail ->> 'note', a.actor)
    OR NOT {_is_audited("r", "reviewed_at", "1 minute")}
ORDER BY {_REVIEW_KEY}
"""
_ALTERED_ENDINGS = f"""
SELECT p.pair_id FROM redline_private.pairs AS p
JOIN (
    SELECT DISTINCT ON (pair_id) pair_id, event, detail, at FROM redline_private.audit
    WHERE tenant = $1::text AND document_id = $2::bigint
        AND event IN ('queued', 'running', 'done', 'refused', 'failed', 'cancelled')
    ORDER BY pair_id, sequence DESC
) AS a ON a.pair_id = p.pair_id
WHERE p.tenant = $1 AND p.document_id = $2
    AND NOT (a.event = 'done' AND a.detail ? 'finished_at')  -- checked with its changes
    AND (p.status <> a.event OR a.event NOT IN ('queued', 'running')
        AND NOT {_is_audited("p", "finished_at", "10 minutes")})
ORDER BY p.pair_id
"""


def check_places(findings: Findings, record: Record) -> None:
    position, previous = 0, None
    for row in findings.rows(_PLACES, findings.document_id):
        version_id = row.pop("version_id")
        due: tuple[object, ...]
        if version_id in record.withdrawals:
            due = (None, None, record.withdrawals[version_id], True, True, True)
        else:
            due = (position + 1, previous, None, False, True, True)
            position, previous = position + 1, version_id
        if tuple(row.values()) != due:
            message = f"version {version_id} does not have its recorded place in the history"
            findings.report("version_altered", message, version_id=version_id)


def check_reviews(findings: Findings) -> None:
    for row in findings.rows(_ALTERED_REVIEWS, findings.document_id):
        findings.report(
            "review_altered",
            f"the review of change {row['fingerprint']}, version {row['before_version']} to"
            f" {row['after_version']}, is not the last one in the audit log",
        )


def check_endings(findings: Findings) -> None:
    for row in findings.rows(_ALTERED_ENDINGS, findings.document_id):
        message = f"pair {row['pair_id']} did not end as and when the audit log says"
        findings.report("pair_altered", message, pair_id=row["pair_id"])
