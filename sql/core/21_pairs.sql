CREATE OR REPLACE VIEW redline.pairs AS
SELECT p.tenant, d.name AS document, d.proceeding, p.pair_id, p.before_version, p.after_version,
       p.status, p.reason, p.change_count, p.degraded, p.engine_version, p.revision,
       NOT p.superseded AND b.withdrawn_at IS NULL AND a.withdrawn_at IS NULL AS is_current,
       coalesce(a.previous_version = p.before_version, false) AS consecutive,
       a.sort_date AS version_date, p.created_at, p.finished_at
FROM redline_private.pairs AS p
JOIN redline_private.documents AS d ON d.tenant = p.tenant AND d.document_id = p.document_id
JOIN redline_private.placements AS b ON b.tenant = p.tenant AND b.version_id = p.before_version
JOIN redline_private.placements AS a ON a.tenant = p.tenant AND a.version_id = p.after_version;
COMMENT ON VIEW redline.pairs IS
    'One row per comparison of two versions. Only a pair whose status is done was compared.';
