-- The first release folded and ranked in its reports, so its pairs have no summary yet.

DO $$
DECLARE
    actor text := redline_private.actor();
    pair record;
BEGIN
    FOR pair IN
        SELECT tenant, pair_id FROM redline_private.pairs
        WHERE status = 'done' AND NOT is_summarized ORDER BY pair_id
    LOOP
        PERFORM FROM redline_private.summarize_pair(pair.tenant, actor, pair.pair_id);
    END LOOP;
END $$;
