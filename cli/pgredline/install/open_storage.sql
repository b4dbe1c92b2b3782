-- Runs before each revision, so that it may reshape and backfill any table. The files of sql/
-- put the views back, and finish.sql the triggers, in the same transaction.

-- A hollow view depends on no table, and users' views on it stay valid.
DO $$
DECLARE
    on_workers oid[] := '{}';
    hollow record;
BEGIN
    IF to_regclass('pg_catalog.pg_dist_object') IS NOT NULL THEN
        on_workers := ARRAY(SELECT objid FROM pg_dist_object WHERE classid = 'pg_class'::regclass);
    END IF;
    FOR hollow IN
        SELECT c.oid::regclass AS view, string_agg(
            format('NULL::%s%s AS %I', format_type(a.atttypid, a.atttypmod),
                   ' COLLATE ' || nullif(a.attcollation, 0)::regcollation, a.attname),
            ', ' ORDER BY a.attnum) AS columns
        FROM pg_class AS c JOIN pg_attribute AS a ON a.attrelid = c.oid
        WHERE c.relnamespace IN ('redline'::regnamespace, 'redline_private'::regnamespace)
            AND c.relkind = 'v'
        GROUP BY c.oid
    LOOP
        -- Once Citus has sent a view to its workers, it may never again read a coordinator's table.
        PERFORM set_config('citus.enable_ddl_propagation', (hollow.view = ANY (on_workers))::text, true);
        EXECUTE format('CREATE OR REPLACE VIEW %s AS SELECT %s WHERE false', hollow.view, hollow.columns);
    END LOOP;
    SET LOCAL citus.enable_ddl_propagation = on;
END
$$;

DO $$
DECLARE
    guard record;
BEGIN
    FOR guard IN
        SELECT tgname AS name, tgrelid::regclass AS tab FROM pg_trigger
        WHERE tgfoid = to_regproc('redline_private.refuse_rewrite')
            AND tgrelid::regclass::text !~ '_\d+$'  -- a Citus shard
    LOOP
        -- Citus would leave a trigger that is for TRUNCATE on the shards, so first it ceases to be.
        EXECUTE format('CREATE OR REPLACE TRIGGER %I BEFORE DELETE ON %s'
                       ' EXECUTE FUNCTION redline_private.refuse_rewrite()', guard.name, guard.tab);
        EXECUTE format('DROP TRIGGER %I ON %s', guard.name, guard.tab);
    END LOOP;
END
$$;
