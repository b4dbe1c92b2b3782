-- The portfolio's stored counts, and the batches that are owed to them.
-- Plans are cached while these tables may still be empty, so scans are ruled out by hand.

CREATE OR REPLACE FUNCTION redline_private.owe_totals(
    tenant text, is_edit boolean, gained bigint[], lost bigint[]
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF cardinality(gained) + cardinality(lost) > 0 THEN
        INSERT INTO redline_private.batches (tenant, is_edit, size, gained, lost)
        VALUES (tenant, is_edit, cardinality(gained) + cardinality(lost), gained, lost);
    END IF;
END $$;

-- One writer of a tenant at a time does this. Any other leaves its batch for the next, so none
-- waits and none can deadlock. The keys come from the batches and never from the log, in which
-- compaction may since have cancelled the very records that a total has yet to hear of.
CREATE OR REPLACE FUNCTION redline_private.fold_batches(tenant text, is_edit boolean) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS $$
#variable_conflict use_column
DECLARE
    owed record;
    emptied bigint[];
BEGIN
    -- Under an older snapshot, a total that has since moved would fail the caller's transaction.
    IF current_setting('transaction_isolation') <> 'read committed'
        OR NOT pg_try_advisory_xact_lock(hashtextextended('redline totals ' || tenant, 0))
    THEN
        RETURN;
    END IF;
    WITH taken AS (
        DELETE FROM redline_private.batches AS b
        WHERE b.tenant = fold_batches.tenant AND b.is_edit = fold_batches.is_edit
        RETURNING b.gained, b.lost
    )
    SELECT array_agg(key_hash) AS keys, array_agg(diff) AS diffs INTO owed FROM (
        SELECT key_hash, sum(diff) AS diff FROM taken,
        LATERAL (SELECT unnest(gained), 1 UNION ALL SELECT unnest(lost), -1) AS parts (key_hash, diff)
        GROUP BY key_hash HAVING sum(diff) <> 0 ORDER BY key_hash
    ) AS net;
    -- A statement of its own: Citus would send what one CTE hands another to every node.
    WITH folded AS (
        INSERT INTO redline_private.totals AS t (tenant, is_edit, key_hash, total)
        SELECT fold_batches.tenant, fold_batches.is_edit, unnest(owed.keys), unnest(owed.diffs)
        ON CONFLICT (tenant, is_edit, key_hash) DO UPDATE SET total = t.total + excluded.total
        RETURNING t.key_hash, t.total
    )
    SELECT array_agg(key_hash) INTO emptied FROM folded WHERE total = 0;
    IF emptied IS NOT NULL THEN
        DELETE FROM redline_private.totals AS t
        WHERE t.tenant = fold_batches.tenant AND t.is_edit = fold_batches.is_edit
            AND t.key_hash = ANY (emptied);
    END IF;
END $$;

-- A document counts once for a clause, however many labels it has it under. The records that are
-- passed are in the log already.
CREATE OR REPLACE FUNCTION redline_private.count_carrier(
    tenant text, document_id bigint, keys bigint[], diffs integer[]
) RETURNS void LANGUAGE plpgsql SET enable_seqscan = off SET enable_sort = off SET jit = off AS $$
DECLARE
    gained bigint[];
    lost bigint[];
BEGIN
    SELECT coalesce(array_agg(key_hash) FILTER (WHERE held = diff), '{}'),
           coalesce(array_agg(key_hash) FILTER (WHERE held = 0), '{}')
    INTO gained, lost
    FROM (
        SELECT key_hash, sum(diff) AS diff
        FROM unnest(keys, diffs) AS written (key_hash, diff)
        GROUP BY key_hash HAVING sum(diff) <> 0
    ) AS delta,
    LATERAL (
        WITH history AS NOT MATERIALIZED (
            SELECT r.value_id, r.diff FROM redline_private.records AS r
            WHERE r.tenant = count_carrier.tenant AND r.document_id = count_carrier.document_id
                AND r.key_hash = delta.key_hash AND NOT r.is_edit
        )
        -- Only a key that has had several values needs its whole history summed.
        SELECT CASE WHEN (SELECT value_id FROM history ORDER BY value_id LIMIT 1)
                       = (SELECT value_id FROM history ORDER BY value_id DESC LIMIT 1)
            THEN greatest(delta.diff, 0) ELSE (SELECT sum(history.diff) FROM history) END
        OFFSET 0
    ) AS now (held);
    PERFORM redline_private.owe_totals(tenant, false, gained, lost);
END $$;
