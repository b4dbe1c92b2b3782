SELECT redline_private.guard_storage();

-- Open connections cache the engine in each PL/Python function's SD. Rewriting a function's catalog
-- row, with no change, makes them drop it. This reaches the functions that migrations made, too.

DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT format('ALTER ROUTINE %s SECURITY %s', p.oid::regprocedure,
                      CASE WHEN p.prosecdef THEN 'DEFINER' ELSE 'INVOKER' END)
        FROM pg_catalog.pg_proc AS p
        JOIN pg_catalog.pg_language AS l ON l.oid = p.prolang
        WHERE l.lanname = 'plpython3u'
          AND p.pronamespace IN ('redline'::regnamespace, 'redline_private'::regnamespace)
    LOOP
        EXECUTE statement;
    END LOOP;
END
$$;
