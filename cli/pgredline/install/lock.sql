-- An upgrade replaces the views one by one, while a query may hold one and want another. To be
-- safe from deadlock it takes them all first, and lets go and tries again if it has to wait.
-- It takes the tables too, but only if a revision is going to alter them.

DO $$
DECLARE
    usual_timeout text := current_setting('lock_timeout');
    relation regclass;
    kinds "char"[] := '{v}';
    kind "char";
BEGIN
    IF to_regclass('redline_private.alembic_version') IS NOT NULL THEN
        IF current_setting('redline.revision') NOT IN (TABLE redline_private.alembic_version) THEN
            kinds := '{v, r}';
        END IF;
    END IF;
    -- Under the default deadlock_timeout, so that no query is ever chosen as a victim.
    SET LOCAL lock_timeout = '400ms';
    FOR attempt IN 1..100 LOOP
        BEGIN
            FOR relation, kind IN
                SELECT oid, relkind FROM pg_class
                WHERE relnamespace IN ('redline'::regnamespace, 'redline_private'::regnamespace)
                    AND relkind = ANY (kinds) AND relname !~ '_\d+$'  -- not a Citus shard
                ORDER BY relkind DESC, oid DESC
            LOOP
                -- LOCK TABLE would take the tables under a view too.
                EXECUTE format(CASE kind WHEN 'v' THEN 'ALTER VIEW %s SET (security_invoker = true)'
                                         ELSE 'LOCK TABLE %s' END, relation);
            END LOOP;
            PERFORM set_config('lock_timeout', usual_timeout, true);
            RETURN;
        EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
            PERFORM pg_sleep(0.2);
        END;
    END LOOP;
    RAISE object_not_in_prerequisite_state USING
        MESSAGE = format('%s has been in use for a minute, so nothing was upgraded.', relation),
        HINT = 'Look in pg_stat_activity for a long query or an open transaction, and try again.';
END
$$;
