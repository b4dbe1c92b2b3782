-- The portfolio's stored counts, and the batches that are owed to them.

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
LANGUAGE plpgsql SET enable_bitmapscan = off AS $$
#variable_conflict use_column
DECLARE
    owed record;
    parted record;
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
    -- Most keys are new, and a look and a plain insert cost far less than an upsert.
    -- Each is a statement of its own: Citus would send what one CTE hands another to every node.
    SELECT array_agg(key_hash) FILTER (WHERE is_known) AS known_keys,
           array_agg(diff) FILTER (WHERE is_known) AS known_diffs,
           array_agg(key_hash) FILTER (WHERE is_known IS NULL) AS new_keys,
           array_agg(diff) FILTER (WHERE is_known IS NULL) AS new_diffs
    INTO parted FROM unnest(owed.keys, owed.diffs) AS net (key_hash, diff)
    LEFT JOIN LATERAL (
        SELECT true AS is_known FROM redline_private.totals AS t
        WHERE t.tenant = fold_batches.tenant AND t.is_edit = fold_batches.is_edit
            AND t.key_hash = net.key_hash
        LIMIT 1
    ) AS stored ON true;
    INSERT INTO redline_private.totals (tenant, is_edit, key_hash, total)
    SELECT fold_batches.tenant, fold_batches.is_edit, unnest(parted.new_keys), unnest(parted.new_diffs);
    WITH folded AS (
        INSERT INTO redline_private.totals AS t (tenant, is_edit, key_hash, total)
        SELECT fold_batches.tenant, fold_batches.is_edit,
               unnest(parted.known_keys), unnest(parted.known_diffs)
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
