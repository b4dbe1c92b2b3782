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

-- The installation's last step calls this.
CREATE OR REPLACE FUNCTION redline_private.guard_storage() RETURNS void
LANGUAGE sql AS $$
    SELECT count(redline_private.define_on(tab, 'TRIGGER', name, format(
        'BEFORE %s ON %s %s EXECUTE FUNCTION redline_private.refuse_rewrite()', events, tab, scope)))
    FROM (
        SELECT name, events, table_name, ''
        FROM unnest('{versions, cuts, passages, files, kept_files, audit, access_log, changes,
                      markup_changes, table_changes, key_changes, provision_changes,
                      definition_changes}'::text[]) AS table_name,
        -- Two triggers, because Citus does not put one that is for TRUNCATE on the shards.
        (VALUES ('append_only', 'UPDATE OR DELETE'), ('never_emptied', 'TRUNCATE')) AS kinds (name, events)
        UNION ALL VALUES
            ('append_only', 'DELETE', 'pairs', ''),
            ('never_emptied', 'TRUNCATE', 'pairs', ''),
            ('done_is_final',
             'UPDATE OF before_version, after_version, revision, status, change_count, degraded',
             'pairs', 'FOR EACH ROW WHEN (OLD.status = ''done'')')
    ) AS guards (name, events, table_name, scope)
    JOIN redline_private.tables() AS tab ON tab = to_regclass('redline_private.' || table_name)
$$;
