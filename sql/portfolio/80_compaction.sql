-- Forgets when things were learned, never when they were filed: if the first filing of a clause
-- is withdrawn, the second must still be there to take its place.

CREATE OR REPLACE FUNCTION redline.compact(horizon timestamptz, tenant text DEFAULT NULL)
RETURNS bigint LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_column
DECLARE
    owner text;
    documents bigint[];
    saved bigint;
BEGIN
    PERFORM redline_private.require_admin(), redline_private.require('horizon', horizon IS NOT NULL);
    owner := redline_private.tenant_for(tenant, 'writer');
    IF horizon > clock_timestamp() THEN
        RAISE EXCEPTION 'the horizon % is in the future', horizon
            USING ERRCODE = 'RL001', HINT = 'Pass now() or an earlier moment.';
    END IF;
    -- Keeps out a purge, and other compactions. Writers go on.
    PERFORM pg_advisory_xact_lock(hashtextextended('redline compaction ' || owner, 0));
    INSERT INTO redline_private.horizons AS h VALUES (owner, compact.horizon)
    ON CONFLICT (tenant) DO UPDATE SET horizon = greatest(h.horizon, excluded.horizon);

    documents := redline_private.document_ids(owner);
    -- A record with nothing to merge with stays as it is: every later question sees it anyway.
    WITH merged AS (
        SELECT key_hash, filed_on, version_id, value_id FROM redline_private.records
        WHERE tenant = owner AND document_id = ANY (documents) AND recorded_at <= compact.horizon
        GROUP BY key_hash, filed_on, version_id, value_id HAVING count(*) > 1
    ), taken AS (
        DELETE FROM redline_private.records AS r USING merged AS m
        WHERE r.tenant = owner AND r.recorded_at <= compact.horizon
            AND (r.key_hash, r.filed_on, r.version_id, r.value_id)
                = (m.key_hash, m.filed_on, m.version_id, m.value_id)
        RETURNING r.*
    ), kept AS (
        INSERT INTO redline_private.records (
            tenant, key_hash, document_id, version_id, value_id, filed_on, recorded_at, diff)
        SELECT tenant, key_hash, document_id, version_id, value_id, filed_on,
               compact.horizon, sum(diff)
        FROM taken GROUP BY 1, 2, 3, 4, 5, 6 HAVING sum(diff) <> 0
        RETURNING diff
    )
    SELECT (SELECT count(*) FROM taken) - (SELECT count(*) FROM kept) INTO saved;
    PERFORM redline_private.move_totals(owner, '{}', '{}');
    RETURN saved;
END $$;
COMMENT ON FUNCTION redline.compact IS
    'Merges the portfolio''s records up to a moment, before which as-of questions are then refused. Returns how many records that saved. For administrators.';
