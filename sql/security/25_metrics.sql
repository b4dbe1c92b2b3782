-- Each branch counts one table, and the sums put a tenant's counts on one row.

CREATE OR REPLACE VIEW redline.metrics AS
WITH counts AS (
    SELECT tenant, status AS name, count(*) AS value, min(coalesce(updated_at, created_at)) AS since
    FROM redline_private.pairs WHERE status IN ('queued', 'running') GROUP BY tenant, status
    UNION ALL
    SELECT tenant, 'files', count(*), min(submitted_at)
    FROM redline_private.submissions WHERE status = 'queued' GROUP BY tenant
    UNION ALL
    SELECT tenant, CASE kind WHEN 'pair' THEN 'failed' ELSE 'problems' END, count(*), NULL
    FROM redline_private.open_items GROUP BY 1, 2
    UNION ALL SELECT tenant, 'unindexed', count(*), NULL FROM redline_private.pairs_to_search GROUP BY tenant
    UNION ALL SELECT tenant, 'documents', count(*), NULL FROM redline_private.documents GROUP BY tenant
    UNION ALL SELECT tenant, 'versions', count(*), NULL FROM redline_private.versions GROUP BY tenant
    UNION ALL SELECT tenant, 'bytes', sum(bytes), NULL FROM redline_private.versions GROUP BY tenant
    UNION ALL SELECT tenant, 'changes', sum(change_count), NULL FROM redline_private.pairs GROUP BY tenant
    UNION ALL SELECT tenant, 'kept', sum(length(content)), NULL FROM redline_private.files GROUP BY tenant
)
SELECT tenant,
       coalesce(sum(value) FILTER (WHERE name = 'queued'), 0)::bigint AS queued_pairs,
       coalesce(sum(value) FILTER (WHERE name = 'files'), 0)::bigint AS queued_files,
       greatest(extract(epoch FROM statement_timestamp() - min(since) FILTER (WHERE name <> 'running')), 0)::float8
           AS oldest_wait_seconds,
       coalesce(sum(value) FILTER (WHERE name = 'running'), 0)::bigint AS running_pairs,
       coalesce(sum(value) FILTER (WHERE name = 'failed'), 0)::bigint AS failed_pairs,
       coalesce(sum(value) FILTER (WHERE name IN ('failed', 'problems')), 0)::bigint AS attention_count,
       coalesce(sum(value) FILTER (WHERE name = 'unindexed'), 0)::bigint AS unindexed_pairs,
       coalesce(sum(value) FILTER (WHERE name = 'documents'), 0)::bigint AS document_count,
       coalesce(sum(value) FILTER (WHERE name = 'versions'), 0)::bigint AS version_count,
       coalesce(sum(value) FILTER (WHERE name = 'changes'), 0)::bigint AS change_count,
       coalesce(sum(value) FILTER (WHERE name = 'bytes'), 0)::bigint AS text_bytes,
       coalesce(sum(value) FILTER (WHERE name = 'kept'), 0)::bigint AS file_bytes
FROM counts GROUP BY tenant;
COMMENT ON VIEW redline.metrics IS 'One row per tenant, with figures for monitoring.';
COMMENT ON COLUMN redline.metrics.tenant IS 'The tenant.';
COMMENT ON COLUMN redline.metrics.queued_pairs IS 'Pairs that wait for a worker.';
COMMENT ON COLUMN redline.metrics.queued_files IS 'Submitted files that are not stored or refused yet.';
COMMENT ON COLUMN redline.metrics.oldest_wait_seconds IS
    'How long the oldest of those pairs and files has waited; 0 if there is none.';
COMMENT ON COLUMN redline.metrics.running_pairs IS 'Pairs that workers have claimed.';
COMMENT ON COLUMN redline.metrics.failed_pairs IS 'Current pairs that were refused, failed or cancelled.';
COMMENT ON COLUMN redline.metrics.attention_count IS 'Rows in redline.attention, those pairs included.';
COMMENT ON COLUMN redline.metrics.unindexed_pairs IS 'Pairs that a search has to read without the index.';
COMMENT ON COLUMN redline.metrics.document_count IS 'Documents, purged ones included.';
COMMENT ON COLUMN redline.metrics.version_count IS 'Versions, withdrawn ones included.';
COMMENT ON COLUMN redline.metrics.change_count IS 'Stored changes, of every revision.';
COMMENT ON COLUMN redline.metrics.text_bytes IS 'The size of all versions'' text, before repeats are shared.';
COMMENT ON COLUMN redline.metrics.file_bytes IS 'The size of the kept original files.';
