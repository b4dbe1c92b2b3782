-- The engine reads by key, and keeps its plans for the life of a connection. A plan that scans a
-- table because it is tiny today would turn the next large document quadratic. Compiling a plan
-- costs more than these statements take to run. What these functions call inherits the two settings.

SELECT redline_private.run_all(ARRAY(
    SELECT format('ALTER FUNCTION %s SET enable_seqscan = off SET jit = off', p.oid::regprocedure)
    FROM pg_proc AS p JOIN pg_language AS l ON l.oid = p.prolang
    WHERE p.pronamespace = 'redline_private'::regnamespace AND l.lanname = 'plpython3u'
            AND p.proargnames[1] = 'tenant'
        OR p.pronamespace = 'redline'::regnamespace  -- those that a bulk load calls
            AND p.proname IN ('ingest', 'ingest_and_diff', 'keep_file', 'diff', 'enqueue', 'pair_up',
                              'compare_claim')
        OR p.oid = 'redline_private.move_totals'::regproc  -- A purge and a compaction call it too.
));
