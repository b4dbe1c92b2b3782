-- A procedure that commits can neither be a definer nor set its search path. It runs as its
-- caller, and leaves the checks to the functions that it calls.
CREATE OR REPLACE PROCEDURE redline.work(pair_limit integer DEFAULT NULL, tenant text DEFAULT NULL)
LANGUAGE plpgsql AS $$
DECLARE
    run text := CASE WHEN pair_limit IS NOT NULL THEN pg_catalog.gen_random_uuid() END;
    claim record;
BEGIN
    COMMIT;
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    LOOP
        claim := redline.claim_pair(tenant, run, pair_limit);
        COMMIT AND CHAIN;
        CASE claim.outcome
            WHEN 'claimed' THEN PERFORM redline.compare_claim(claim.job_id, claim.attempt);
            WHEN 'wait' THEN PERFORM pg_catalog.pg_sleep(0.05);
            WHEN 'empty' THEN EXIT WHEN redline.index_for_search(10, tenant) = 0;
            ELSE RETURN;
        END CASE;
        COMMIT AND CHAIN;
    END LOOP;
END $$;
COMMENT ON PROCEDURE redline.work IS
    'Compares queued pairs until none is left or pair_limit are taken, committing each, and then updates the search index. Call it outside a transaction block, as pg_cron does.';
