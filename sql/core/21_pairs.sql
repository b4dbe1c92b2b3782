CREATE OR REPLACE VIEW redline.pairs AS
SELECT p.tenant, d.name AS document, d.proceeding, p.pair_id, p.before_version, p.after_version,
       p.status, p.reason, p.change_count, p.degraded, p.engine_version, p.revision,
       NOT p.superseded AND b.withdrawn_at IS NULL AND a.withdrawn_at IS NULL AS is_current,
       coalesce(a.previous_version = p.before_version, false) AS consecutive,
       a.sort_date AS version_date, p.created_at, p.finished_at, p.started_at,
       -- The row also changes with its document's proceeding and with its versions' places.
       greatest(p.created_at, p.finished_at, p.updated_at, d.updated_at, a.updated_at,
                CASE WHEN b.withdrawn_at IS NOT NULL THEN b.updated_at END) AS updated_at,
       p.markup_change_count
FROM redline_private.pairs AS p
JOIN redline_private.documents AS d ON d.tenant = p.tenant AND d.document_id = p.document_id
JOIN redline_private.placements AS b ON b.tenant = p.tenant AND b.version_id = p.before_version
JOIN redline_private.placements AS a ON a.tenant = p.tenant AND a.version_id = p.after_version;
COMMENT ON VIEW redline.pairs IS
    'One row per comparison of two versions. Only a pair whose status is done was compared.';
COMMENT ON COLUMN redline.pairs.started_at IS
    'When its latest attempt began. NULL while it is queued, and if release 0.1 compared it.';
COMMENT ON COLUMN redline.pairs.updated_at IS
    'When anything in this row last changed. A cursor for incremental loads.';
COMMENT ON COLUMN redline.pairs.markup_change_count IS
    'How many rows it has in redline.markup_changes. NULL if the markup could not be compared.';
