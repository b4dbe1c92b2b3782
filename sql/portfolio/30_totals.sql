-- The portfolio's stored counts, and the batches that are owed to them. Every edit has a total.
-- A clause gets one only when it has many records; for the others, readers count in the log.

CREATE OR REPLACE FUNCTION redline_private.owe_totals(
    tenant text, is_edit boolean, gained bigint[], lost bigint[]
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF cardinality(gained) + cardinality(lost) > 0 THEN
        INSERT INTO redline_private.batches (tenant, is_edit, size, gained, lost)
        VALUES (tenant, is_edit, cardinality(gained) + cardinality(lost), gained, lost);
    END IF;
END $$;

-- One writer of a tenant at a time alters its totals. Any other leaves its batch for the next, so
-- none waits and none can deadlock. Under an older snapshot, a total that has since moved would
-- fail the caller's transaction.
CREATE OR REPLACE FUNCTION redline_private.take_totals(tenant text) RETURNS boolean
LANGUAGE sql AS $$
    SELECT current_setting('transaction_isolation') = 'read committed'
        AND pg_try_advisory_xact_lock(hashtextextended('redline totals ' || tenant, 0))
$$;

-- The keys come from the batches and never from the log, in which compaction may since have
-- cancelled the very records that a total has yet to hear of.
CREATE OR REPLACE FUNCTION redline_private.fold_batches(tenant text, is_edit boolean) RETURNS void
LANGUAGE plpgsql SET enable_bitmapscan = off AS $$
#variable_conflict use_column
DECLARE
    owed record;
    parted record;
    emptied bigint[];
BEGIN
    IF NOT redline_private.take_totals(tenant) THEN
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
    SELECT fold_batches.tenant, fold_batches.is_edit, unnest(parted.new_keys), unnest(parted.new_diffs)
    WHERE fold_batches.is_edit;
    WITH folded AS (
        INSERT INTO redline_private.totals AS t (tenant, is_edit, key_hash, total)
        SELECT fold_batches.tenant, fold_batches.is_edit,
               unnest(parted.known_keys), unnest(parted.known_diffs)
        ON CONFLICT (tenant, is_edit, key_hash) DO UPDATE SET total = t.total + excluded.total
        RETURNING t.key_hash, t.total
    )
    SELECT array_agg(key_hash) INTO emptied FROM folded WHERE total = 0;
    IF emptied IS NOT NULL AND fold_batches.is_edit THEN  -- A clause that nobody carries keeps its records.
        DELETE FROM redline_private.totals AS t
        WHERE t.tenant = fold_batches.tenant AND t.is_edit = fold_batches.is_edit
            AND t.key_hash = ANY (emptied);
    END IF;
END $$;

-- Each version looks at another eighth of its new clauses, so a busy clause soon has a total. One
-- statement sees the log and the batches at one moment, and so starts the total at the right value.
CREATE OR REPLACE FUNCTION redline_private.start_totals(
    tenant text, version_id bigint, keys bigint[], many_records integer DEFAULT 32
) RETURNS void LANGUAGE plpgsql SET enable_bitmapscan = off AS $$
DECLARE
    busy bigint[];
BEGIN
    SELECT array_agg(key) INTO busy FROM unnest(keys) AS key
    WHERE CASE
        WHEN hashint8(key # version_id) & 7 <> 0 THEN false
        WHEN (SELECT true FROM redline_private.totals AS t
              WHERE t.tenant = start_totals.tenant AND NOT t.is_edit AND t.key_hash = key) THEN false
        ELSE (SELECT true FROM redline_private.records AS r
              WHERE r.tenant = start_totals.tenant AND r.key_hash = key OFFSET many_records - 1 LIMIT 1)
    END;
    IF busy IS NOT NULL AND redline_private.take_totals(tenant) THEN
        INSERT INTO redline_private.totals (tenant, is_edit, key_hash, total)
        SELECT tenant, false, key, (
            SELECT count(*) FROM (
                SELECT FROM redline_private.records AS r
                WHERE r.tenant = start_totals.tenant AND r.key_hash = key
                GROUP BY r.document_id HAVING sum(r.diff) > 0) AS carriers
        ) - (
            SELECT count(*) FILTER (WHERE key = ANY (b.gained)) - count(*) FILTER (WHERE key = ANY (b.lost))
            FROM redline_private.batches AS b WHERE b.tenant = start_totals.tenant AND NOT b.is_edit)
        FROM unnest(busy) AS key ON CONFLICT DO NOTHING;
    END IF;
END $$;
