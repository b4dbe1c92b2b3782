-- How a row of a tracked table becomes a version, in the transaction that writes the row.

-- The second trigger never fires. Its column list is how PostgreSQL follows the two columns
-- through renames, dumps and restores.
CREATE OR REPLACE VIEW redline.tracked_tables AS
SELECT t.tenant, t.source::text AS source, key.attname::text COLLATE "default" AS key_column,
       body.attname::text COLLATE "default" AS body_column, t.prefix, t.tracked_by, t.tracked_at
FROM redline_private.tracked_tables AS t
JOIN pg_trigger AS g ON g.tgrelid = t.source AND g.tgname = 'redline_track_columns'
JOIN pg_attribute AS key ON key.attrelid = t.source AND key.attnum = g.tgattr[0]
JOIN pg_attribute AS body ON body.attrelid = t.source AND body.attnum = g.tgattr[1];
COMMENT ON VIEW redline.tracked_tables IS 'One row per table that redline.track keeps a history of.';
COMMENT ON COLUMN redline.tracked_tables.tenant IS 'The tenant that owns its rows'' documents.';
COMMENT ON COLUMN redline.tracked_tables.source IS 'The table.';
COMMENT ON COLUMN redline.tracked_tables.key_column IS 'The column that tells its rows apart.';
COMMENT ON COLUMN redline.tracked_tables.body_column IS 'The column that holds the text.';
COMMENT ON COLUMN redline.tracked_tables.prefix IS 'A row''s document is named by this, then the key.';
COMMENT ON COLUMN redline.tracked_tables.tracked_by IS 'The role that called redline.track.';
COMMENT ON COLUMN redline.tracked_tables.tracked_at IS 'When it did.';

-- What is wrong with the row goes to redline.attention. What is wrong with the moment, such as a
-- deadlock, is the transaction's own error: the application repeats it, and no version is lost.
CREATE OR REPLACE FUNCTION redline_private.store_row(tenant text, prefix text, key text, body text)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    document text := prefix || key;
    subject text := 'row ' || coalesce(left(key, 500), 'with no key');
    version bigint;
    owner bigint;
    reason text;
BEGIN
    PERFORM redline_private.require('key', key IS NOT NULL), redline_private.check_text('body', body);
    version := redline_private.store_version(
        tenant, redline_private.actor(), document, body, NULL, NULL, NULL, NULL, NULL);
    PERFORM redline_private.queue_pair(tenant, before_version, after_version)
    FROM redline_private.neighbouring_pairs(tenant, version);
    owner := redline_private.document_named(tenant, document);
    PERFORM redline_private.clear_problem(tenant, owner, 'ingest', subject);
EXCEPTION WHEN SQLSTATE 'RL001' OR SQLSTATE 'RL003' OR SQLSTATE 'RL004' OR data_exception
    OR program_limit_exceeded OR external_routine_exception
THEN
    reason := CASE WHEN key IS NULL THEN 'the key is NULL' WHEN body IS NULL THEN 'the body is NULL'
                   ELSE redline_private.reason_of(SQLERRM) END;
    IF document IS NULL OR document !~ '\S' OR length(document) > 500 THEN
        document := prefix;
    END IF;
    PERFORM redline_private.record_problem(
        tenant, redline_private.open_document(tenant, document, NULL), 'ingest', subject, reason);
END $$;

-- The application's roles need no access to pgredline: the table's registration is the authority.
-- Values become text by format(), because a cast could run a user's function as the owner.
CREATE OR REPLACE FUNCTION redline.track_row() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET TimeZone = 'UTC' AS $$
DECLARE
    tracked record;
    written record;
BEGIN
    SELECT t.tenant, t.prefix, t.key_column, t.body_column INTO tracked FROM redline.tracked_tables AS t
    WHERE t.source IN (SELECT TG_RELID::regclass::text
                       UNION ALL SELECT relid::text FROM pg_partition_ancestors(TG_RELID));
    IF NOT FOUND THEN
        RAISE WARNING 'table % is not registered with pgredline, so no version was stored', TG_RELID::regclass
            USING HINT = 'Call redline.untrack and then redline.track.';
        RETURN NULL;
    END IF;
    EXECUTE format($query$
        SELECT CASE WHEN ($1).%1$I IS NOT NULL THEN format('%%s', ($1).%1$I) END AS key,
               CASE WHEN ($1).%2$I IS NOT NULL THEN format('%%s', ($1).%2$I) END AS body,
               ROW(($1).%1$I, ($1).%2$I)::record *= ROW(($2).%1$I, ($2).%2$I)::record AS is_as_before
        $query$, tracked.key_column, tracked.body_column)
    INTO written USING NEW, OLD;
    IF TG_OP = 'INSERT' OR NOT written.is_as_before THEN
        PERFORM redline_private.store_row(tracked.tenant, tracked.prefix, written.key, written.body);
    END IF;
    RETURN NULL;
END $$;
COMMENT ON FUNCTION redline.track_row IS
    'The trigger function that redline.track puts on a table. It stores only the rows of registered tables.';
