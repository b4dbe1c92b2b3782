-- Runs before each revision, so that it may reshape and backfill any table. The files of sql/
-- put the views back, and finish.sql the triggers, in the same transaction.

DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        -- A hollow view depends on no table, and users' views on it stay valid.
        SELECT format('CREATE OR REPLACE VIEW %s AS SELECT %s WHERE false', c.oid::regclass, string_agg(
            format('NULL::%s%s AS %I', format_type(a.atttypid, a.atttypmod),
                   ' COLLATE ' || nullif(a.attcollation, 0)::regcollation, a.attname),
            ', ' ORDER BY a.attnum))
        FROM pg_class AS c JOIN pg_attribute AS a ON a.attrelid = c.oid
        WHERE c.relnamespace IN ('redline'::regnamespace, 'redline_private'::regnamespace)
            AND c.relkind = 'v'
        GROUP BY c.oid
        UNION ALL
        SELECT format('DROP TRIGGER %I ON %s', tgname, tgrelid::regclass) FROM pg_trigger
        WHERE tgfoid = to_regproc('redline_private.refuse_rewrite')
            AND tgrelid::regclass::text !~ '_\d+$'  -- a Citus shard
    LOOP
        EXECUTE statement;
    END LOOP;
END
$$;
