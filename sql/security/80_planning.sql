-- These functions read by key, and keep their plans for the life of a connection. A plan that scans
-- a table because it is tiny today would turn the next large document or bulk load quadratic.
-- Compiling a plan costs more than these statements take to run. What they call inherits the two
-- settings, which are set nowhere else.

SELECT redline_private.run_all(ARRAY(
    SELECT format('ALTER FUNCTION %s SET enable_seqscan = off SET jit = off', p.oid::regprocedure)
    FROM pg_proc AS p JOIN pg_language AS l ON l.oid = p.prolang
    WHERE p.pronamespace = 'redline_private'::regnamespace AND l.lanname = 'plpython3u'
            AND p.proargnames[1] = 'tenant'
        OR p.oid = ANY ('{
            redline.ingest, redline.ingest_and_diff, redline.keep_file, redline.diff, redline.enqueue,
            redline.pair_up, redline.claim_pair, redline.compare_claim, redline.search,
            redline.index_for_search, redline_private.pair_row, redline_private.latest_pair,
            redline_private.set_status, redline_private.next_turn, redline_private.queue_is_full,
            redline_private.move_totals}'::regproc[])
));
