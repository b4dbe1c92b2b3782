-- Writes clauses to the portfolio's log. Callers hold the document's row.

-- A version V between P and N changes what the document carries by V - P from V's date, and N's
-- own step from N - P to N - V, which is the opposite. A withdrawal has the opposite diffs.
-- The last two arguments are the keys that the document has for the first time, or no longer.
CREATE OR REPLACE FUNCTION redline_private.record_clauses(
    tenant text, document_id bigint, version_id bigint, next_version bigint,
    keys bigint[], value_ids integer[], diffs integer[], gained_keys bigint[], lost_keys bigint[]
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    moment timestamptz := clock_timestamp();  -- now() could precede an earlier holder of the lock
    step record;
BEGIN
    FOR step IN
        SELECT p.version_id, p.sort_date, 1 AS sign FROM redline_private.placements AS p
        WHERE p.tenant = record_clauses.tenant AND p.version_id = record_clauses.version_id
        UNION ALL
        SELECT p.version_id, p.sort_date, -1 FROM redline_private.placements AS p
        WHERE p.tenant = record_clauses.tenant AND p.version_id = next_version
    LOOP
        INSERT INTO redline_private.records (
            tenant, key_hash, document_id, version_id, value_id, recorded_at, filed_on, diff)
        SELECT tenant, unnest(keys), document_id, step.version_id, unnest(value_ids),
               moment, step.sort_date, unnest(diffs) * step.sign;
    END LOOP;
    IF next_version IS NULL THEN  -- Otherwise the latest version is the same as before.
        PERFORM redline_private.move_totals(tenant, gained_keys, lost_keys);
        PERFORM redline_private.start_totals(tenant, version_id, gained_keys);
    END IF;
END $$;

-- No index of the log starts with the tenant, so its records are found through these.
CREATE OR REPLACE FUNCTION redline_private.document_ids(tenant text) RETURNS bigint[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT array_agg(d.document_id) FROM redline_private.documents AS d
            WHERE d.tenant = document_ids.tenant);
END $$;

-- For a purge, in which the document's rows are deleted anyway.
CREATE OR REPLACE FUNCTION redline_private.forget_records(tenant text, document_id bigint)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('redline compaction ' || tenant, 0));
    PERFORM redline_private.move_totals(tenant, '{}', ARRAY(
        SELECT r.key_hash FROM redline_private.records AS r
        WHERE r.tenant = forget_records.tenant AND r.document_id = forget_records.document_id
        GROUP BY r.key_hash HAVING sum(r.diff) > 0));
    IF redline_private.take_totals(tenant) THEN  -- A key would show that its clause was once here.
        DELETE FROM redline_private.totals AS t
        WHERE t.tenant = forget_records.tenant AND t.total = 0;
    END IF;
    DELETE FROM redline_private.records AS r
    WHERE r.tenant = forget_records.tenant AND r.document_id = forget_records.document_id;
    DELETE FROM redline_private.digests AS d
    WHERE d.tenant = forget_records.tenant AND d.document_id = forget_records.document_id;
END $$;
