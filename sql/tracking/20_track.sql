-- `track` and `untrack` run as their caller, who alone may read the table and put triggers on it.
-- They leave pgredline's side to the two functions before them.

CREATE OR REPLACE FUNCTION redline_private.require_table_owner(source regclass) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM redline_private.require('source', source IS NOT NULL);
    IF NOT EXISTS (SELECT FROM pg_class WHERE oid = source AND relkind IN ('r', 'p') AND relpersistence <> 't'
                       AND relnamespace <> 'redline_private'::regnamespace)
    THEN
        RAISE EXCEPTION '% is not a table that can be tracked', source
            USING ERRCODE = 'RL001', HINT = 'Name a table of your own that is not temporary.';
    ELSIF NOT pg_has_role(redline_private.caller(), (SELECT relowner FROM pg_class WHERE oid = source), 'USAGE')
    THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('role "%s" does not own table %s', redline_private.caller(), source),
            HINT = 'Call it as the table''s owner, or as a superuser.';
    END IF;
END $$;

CREATE OR REPLACE FUNCTION redline.register_table(source regclass, prefix text, tenant text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require_table_owner(source);
    IF redline_private.is_distributed() THEN
        RAISE feature_not_supported USING
            MESSAGE = 'redline.track does not work on Citus',
            HINT = 'Call redline.ingest and redline.pair_up from the application.';
    ELSIF prefix !~ '\S' OR length(prefix) > 400 THEN
        RAISE EXCEPTION 'the prefix is blank or too long'
            USING ERRCODE = 'RL001', HINT = 'Use 1 to 400 characters.';
    ELSIF EXISTS (SELECT FROM redline.tracked_tables AS t
                  WHERE t.tenant = register_table.tenant AND t.prefix = register_table.prefix)
    THEN
        RAISE EXCEPTION 'another table is tracked under the prefix "%"', prefix
            USING ERRCODE = 'RL001', HINT = 'Pass another with prefix => ''...''.';
    END IF;
    DELETE FROM redline_private.tracked_tables AS t
    WHERE t.source = register_table.source OR NOT EXISTS (SELECT FROM pg_class WHERE oid = t.source);
    INSERT INTO redline_private.tracked_tables (tenant, source, prefix, tracked_by)
    SELECT tenant, source, prefix, redline_private.actor() WHERE prefix IS NOT NULL;
END $$;
COMMENT ON FUNCTION redline.register_table IS
    'For redline.track and untrack: lets a table''s trigger write to the tenant, or with a NULL prefix ends that.';

CREATE OR REPLACE FUNCTION redline.backfill_row(source regclass, key text, body text, tenant text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.store_row(t.tenant, t.prefix, key, body) FROM redline_private.tracked_tables AS t
    WHERE t.tenant = backfill_row.tenant AND t.source = backfill_row.source;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'table % is not tracked', source
            USING ERRCODE = 'RL006', HINT = 'redline.tracked_tables lists those that are.';
    END IF;
END $$;
COMMENT ON FUNCTION redline.backfill_row IS
    'For redline.track: stores a row that the table already had, as its trigger would.';

CREATE OR REPLACE FUNCTION redline.track(
    source regclass, key_column text, body_column text, tenant text DEFAULT NULL, prefix text DEFAULT NULL
) RETURNS bigint LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET TimeZone = 'UTC' AS $$
DECLARE
    repeated text;
    row_count bigint;
BEGIN
    tenant := redline.current_tenant(tenant);
    prefix := coalesce(prefix, regexp_replace(source::text, '^public\.', '') || '/');
    IF EXISTS (SELECT FROM pg_trigger WHERE tgrelid = source AND tgname = 'redline_track') THEN
        PERFORM FROM redline.tracked_tables AS t
        WHERE (t.tenant, t.source, t.key_column, t.body_column, t.prefix)
            = (track.tenant, track.source::text, track.key_column, track.body_column, track.prefix);
        IF NOT FOUND THEN
            RAISE EXCEPTION 'table % is tracked already, in another way', source
                USING ERRCODE = 'RL001', HINT = 'Call redline.untrack first.';
        END IF;
        PERFORM redline.untrack(source, tenant);  -- A repeat catches up on what the trigger missed.
    END IF;
    PERFORM redline.register_table(source, prefix, tenant);

    IF (SELECT count(*) FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
        WHERE attrelid = source AND attnum > 0
            AND (attname = key_column OR attname = body_column AND typcategory = 'S')) < 2
    THEN
        RAISE EXCEPTION 'table % needs a key column % and another, of text, named %',
                source, quote_nullable(key_column), quote_nullable(body_column)
            USING ERRCODE = 'RL001', HINT = 'For files in a bytea column, see redline.submit_file.';
    END IF;
    EXECUTE format('CREATE TRIGGER redline_track AFTER INSERT OR UPDATE ON %s'
                   ' FOR EACH ROW EXECUTE FUNCTION redline.track_row()', source);
    EXECUTE format('CREATE TRIGGER redline_track_columns AFTER UPDATE OF %I, %I ON %s'
                   ' WHEN (false) EXECUTE FUNCTION redline.track_row()', key_column, body_column, source);

    EXECUTE format('SELECT %1$I::text FROM %2$s WHERE %1$I IS NOT NULL GROUP BY 1 HAVING count(*) > 1',
                   key_column, source) INTO repeated;
    IF repeated IS NOT NULL THEN
        RAISE EXCEPTION 'several rows of % have the key %', source, quote_literal(left(repeated, 100))
            USING ERRCODE = 'RL001', HINT = 'Name a column that tells the rows apart.';
    END IF;
    EXECUTE format($query$
        SELECT count(redline.backfill_row(
            $1, CASE WHEN %1$I IS NOT NULL THEN format('%%s', %1$I) END,
            CASE WHEN %2$I IS NOT NULL THEN format('%%s', %2$I) END, $2)) FROM %3$s
        $query$, key_column, body_column, source)
    INTO row_count USING source, tenant;
    RETURN row_count;
END $$;
COMMENT ON FUNCTION redline.track IS
    'Keeps a history of each row of a table: stores its present rows, then every new text, and queues the pairs. Returns how many rows it has.';

CREATE OR REPLACE FUNCTION redline.untrack(source regclass, tenant text DEFAULT NULL) RETURNS boolean
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    trigger_name name;
BEGIN
    SELECT coalesce(untrack.tenant, min(t.tenant)) INTO tenant FROM redline.tracked_tables AS t
    WHERE t.source = untrack.source::text;
    PERFORM redline.register_table(source, NULL, tenant);
    FOR trigger_name IN
        SELECT tgname FROM pg_trigger WHERE tgrelid = source AND tgfoid = 'redline.track_row'::regproc
    LOOP
        EXECUTE format('DROP TRIGGER %I ON %s', trigger_name, source);
    END LOOP;
    RETURN FOUND;
END $$;
COMMENT ON FUNCTION redline.untrack IS
    'Stops tracking a table, and says whether it was tracked. Its rows'' histories stay.';
