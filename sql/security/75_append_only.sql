-- Only the owner and superusers can write to a table at all. These triggers stop their slips;
-- `verify` finds what was done by switching them off.

CREATE OR REPLACE FUNCTION redline_private.refuse_rewrite() RETURNS trigger
LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND current_user = 'redline_owner' THEN  -- a purge
        RETURN NULL;
    END IF;
    RAISE EXCEPTION '% refused: %.% is append-only', TG_OP, TG_TABLE_SCHEMA, TG_TABLE_NAME
        USING ERRCODE = 'RL305',
            HINT = 'Use redline.withdraw, redline.rediff or, for retention, redline.purge.';
END $$;

CREATE OR REPLACE FUNCTION redline_private.guard_storage() RETURNS void
LANGUAGE sql AS $$
    SELECT redline_private.run_all(ARRAY(
        SELECT format('CREATE TRIGGER %I BEFORE %s ON redline_private.%I %s'
                      ' EXECUTE FUNCTION redline_private.refuse_rewrite()', name, events, tab, scope)
        FROM (
            SELECT 'append_only', 'UPDATE OR DELETE OR TRUNCATE', tab, ''
            FROM unnest('{versions, passages, changes, edits, figures, audit}'::text[]) AS tab
            UNION ALL VALUES
                ('append_only', 'DELETE OR TRUNCATE', 'pairs', ''),
                ('done_is_final',
                 'UPDATE OF before_version, after_version, revision, status, change_count, degraded',
                 'pairs', 'FOR EACH ROW WHEN (OLD.status = ''done'')')
        ) AS guards (name, events, tab, scope)
        WHERE NOT EXISTS (SELECT FROM pg_trigger
                          WHERE tgrelid = ('redline_private.' || tab)::regclass AND tgname = name)
    ))
$$;

SELECT redline_private.guard_storage();
