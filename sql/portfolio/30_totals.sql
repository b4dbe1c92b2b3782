-- How many documents carry a clause, and the batches that are owed to those totals. A clause gets
-- a total only when it has many records; for the others, readers count in the log.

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
CREATE OR REPLACE FUNCTION redline_private.move_totals(tenant text, gained bigint[], lost bigint[])
RETURNS void LANGUAGE plpgsql SET enable_bitmapscan = off AS $$
DECLARE
    owed record;
BEGIN
    IF NOT redline_private.take_totals(tenant) THEN
        INSERT INTO redline_private.batches (tenant, gained, lost)
        SELECT tenant, gained, lost WHERE cardinality(gained) + cardinality(lost) > 0;
        RETURN;
    END IF;
    FOR owed IN
        DELETE FROM redline_private.batches AS b WHERE b.tenant = move_totals.tenant
        RETURNING b.gained, b.lost
    LOOP
        PERFORM redline_private.add_to_totals(tenant, owed.gained, owed.lost);
    END LOOP;
    PERFORM redline_private.add_to_totals(tenant, gained, lost);
END $$;

-- A custom plan would weigh each key.
CREATE OR REPLACE FUNCTION redline_private.add_to_totals(tenant text, gained bigint[], lost bigint[])
RETURNS void LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    UPDATE redline_private.totals AS t SET total = t.total + 1
    WHERE t.tenant = add_to_totals.tenant AND t.key_hash = ANY (gained);
    UPDATE redline_private.totals AS t SET total = t.total - 1
    WHERE t.tenant = add_to_totals.tenant AND t.key_hash = ANY (lost);
END $$;

-- Each version looks at another eighth of its new clauses, so a busy clause soon has a total. One
-- statement sees the log and the batches at one moment, and so starts the total at the right value.
CREATE OR REPLACE FUNCTION redline_private.start_totals(
    tenant text, version_id bigint, keys bigint[], many_records integer DEFAULT 32
) RETURNS void LANGUAGE plpgsql SET enable_bitmapscan = off AS $$
DECLARE
    eighth integer := hashint8(version_id) & 7;
    busy bigint[];
BEGIN
    SELECT array_agg(key) INTO busy FROM unnest(keys) AS key
    WHERE CASE
        WHEN key & 7 <> eighth THEN false
        WHEN (SELECT true FROM redline_private.totals AS t
              WHERE t.tenant = start_totals.tenant AND t.key_hash = key) THEN false
        ELSE (SELECT true FROM redline_private.records AS r
              WHERE r.tenant = start_totals.tenant AND r.key_hash = key OFFSET many_records - 1 LIMIT 1)
    END;
    IF busy IS NOT NULL AND redline_private.take_totals(tenant) THEN
        INSERT INTO redline_private.totals (tenant, key_hash, total)
        SELECT tenant, key, (
            SELECT count(*) FROM (
                SELECT FROM redline_private.records AS r
                WHERE r.tenant = start_totals.tenant AND r.key_hash = key
                GROUP BY r.document_id HAVING sum(r.diff) > 0) AS carriers
        ) - (
            SELECT count(*) FILTER (WHERE key = ANY (b.gained)) - count(*) FILTER (WHERE key = ANY (b.lost))
            FROM redline_private.batches AS b WHERE b.tenant = start_totals.tenant)
        FROM unnest(busy) AS key ON CONFLICT DO NOTHING;
    END IF;
END $$;
