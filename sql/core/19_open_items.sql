-- What redline.attention lists. It comes before the public views so that they can count it.

CREATE OR REPLACE VIEW redline_private.open_items AS
SELECT p.tenant, p.document_id, 'pair' AS kind, p.status,
       'version ' || p.before_version || ' to ' || p.after_version AS subject, p.reason,
       p.pair_id, p.before_version, p.after_version, 1 AS occurrences, p.finished_at AS at
FROM redline_private.pairs AS p
JOIN redline_private.placements AS b ON b.tenant = p.tenant AND b.version_id = p.before_version
JOIN redline_private.placements AS a ON a.tenant = p.tenant AND a.version_id = p.after_version
WHERE p.status IN ('refused', 'failed', 'cancelled')
    AND NOT p.superseded AND b.withdrawn_at IS NULL AND a.withdrawn_at IS NULL
UNION ALL
SELECT tenant, document_id, kind,
       CASE WHEN is_held THEN 'held' WHEN kind = 'ingest' THEN 'refused' ELSE 'failed' END,
       subject, reason, NULL, NULL, NULL, occurrences, at
FROM redline_private.problems;
