-- The three calls that a worker makes, each in a transaction of its own.

CREATE OR REPLACE FUNCTION redline.claim_pair(
    tenant text DEFAULT NULL, run text DEFAULT NULL, pair_limit integer DEFAULT NULL,
    OUT job_id bigint, OUT attempt integer, OUT pair_id bigint, OUT outcome text
) LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
-- The queue swells and empties faster than its statistics follow.
SET enable_bitmapscan = off SET enable_sort = off AS $$
DECLARE
    tenants text[] := redline_private.served_tenants(tenant, 'writer');
    this_run redline_private.worker_runs;
    only_run bigint;
    pool record;
    job redline_private.jobs;
BEGIN
    IF (run IS NULL) <> (pair_limit IS NULL) OR pair_limit < 0 OR length(run) > 200 THEN
        RAISE EXCEPTION 'the run or its limit is missing or out of range'
            USING ERRCODE = 'RL001',
                HINT = 'Pass neither, or a name of up to 200 characters and a limit from 0.';
    END IF;
    PERFORM pg_advisory_xact_lock(redline_private.lock_class('claim'), 0);
    IF run IS NOT NULL THEN
        this_run := redline_private.open_run(run);
        -- A run that has taken its share still sees those pairs through.
        only_run := CASE WHEN this_run.taken >= pair_limit THEN this_run.run_id END;
    END IF;
    pool := redline_private.sweep(tenants);
    IF redline_private.pool_refusal(pool.working, 0, 0) IS NULL THEN
        job := redline_private.next_job(tenants, only_run, pool.has_suspect);
    END IF;
    -- A large pair is not overtaken, or it might never get its turn.
    IF job.job_id IS NULL OR pool.working > 0
        AND redline_private.pool_refusal(pool.working, pool.megabytes, job.megabytes) IS NOT NULL
    THEN
        outcome := CASE
            WHEN EXISTS (SELECT FROM redline_private.jobs AS j
                         WHERE coalesce(j.tenant_name = ANY (tenants), true)
                             AND (only_run IS NULL OR j.run_id = only_run)) THEN 'wait'
            WHEN only_run IS NULL THEN 'empty' ELSE 'limit' END;
        RETURN;
    END IF;

    IF job.run_id IS DISTINCT FROM this_run.run_id THEN  -- A run that lost the pair is repaid.
        UPDATE redline_private.worker_runs AS r
        SET taken = taken + CASE r.run_id WHEN this_run.run_id THEN 1 ELSE -1 END, used_at = now()
        WHERE r.run_id IN (this_run.run_id, job.run_id);
    END IF;
    job_id := job.job_id; attempt := job.attempt + 1; pair_id := job.pair_id; outcome := 'claimed';
    UPDATE redline_private.jobs AS j
    SET attempt = claim_pair.attempt, claimed_at = clock_timestamp(), run_id = this_run.run_id,
        lapse_error = 'it was lost with its worker or its backend, or the server restarted'
    WHERE j.job_id = job.job_id;
    PERFORM redline_private.set_status(
        job.tenant_name, pair_id, 'running', detail => jsonb_build_object('attempt', attempt));
END $$;
COMMENT ON FUNCTION redline.claim_pair IS
    'For workers: claims the next pair of the tenant, by default of any that the caller writes. The outcome is claimed, wait, empty or limit. Commit before compare_claim.';

-- The job, if this claim on it still stands and is one that the caller may work on.
CREATE OR REPLACE FUNCTION redline_private.standing_claim(job_id bigint, attempt integer)
RETURNS redline_private.jobs LANGUAGE plpgsql AS $$
DECLARE
    tenants text[] := redline_private.served_tenants(NULL, 'writer');
    job redline_private.jobs;
BEGIN
    PERFORM redline_private.require('job_id', job_id IS NOT NULL),
        redline_private.require('attempt', attempt IS NOT NULL);
    SELECT * INTO job FROM redline_private.jobs AS j WHERE j.job_id = standing_claim.job_id;
    IF job.attempt = attempt AND job.claimed_at IS NOT NULL
        AND coalesce(job.tenant_name = ANY (tenants), true)
    THEN
        RETURN job;
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION redline.release_claim(job_id bigint, attempt integer, error text DEFAULT NULL)
RETURNS redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    job redline_private.jobs := redline_private.standing_claim(job_id, attempt);
BEGIN
    PERFORM redline_private.lock_document(job.tenant_name, job.document_id);
    job := redline_private.standing_claim(job_id, attempt);
    IF job.job_id IS NULL THEN
        RETURN NULL;
    END IF;
    PERFORM redline_private.end_attempt(job, error);
    RETURN (SELECT p FROM redline.pairs AS p WHERE p.tenant = job.tenant_name AND p.pair_id = job.pair_id);
END $$;
COMMENT ON FUNCTION redline.release_claim IS
    'For workers: gives a claimed pair back. With an error, the attempt counts as failed. NULL if the claim no longer stood.';

CREATE OR REPLACE FUNCTION redline_private.compare_claimed(
    tenant text, actor text, pair_id bigint, cancel_class integer
) RETURNS void LANGUAGE plpython3u AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
engine("server.claimed").compare_claimed(plpy, tenant, actor, pair_id, cancel_class)
$$;

CREATE OR REPLACE FUNCTION redline.compare_claim(job_id bigint, attempt integer)
RETURNS redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    job redline_private.jobs := redline_private.standing_claim(job_id, attempt);
    tenant text := job.tenant_name;
    actor text := redline_private.actor();
    pair record;
    size record;
    error text;
BEGIN
    IF job.job_id IS NULL THEN
        RETURN NULL;
    END IF;
    PERFORM pg_advisory_xact_lock(redline_private.lock_class('lease'), redline_private.lease_key(job));
    BEGIN
        SELECT p.before_version, p.after_version INTO STRICT pair FROM redline_private.pairs AS p
        WHERE p.tenant = job.tenant_name AND p.pair_id = job.pair_id;
        size := redline_private.size_up(tenant, pair.before_version, pair.after_version);
        IF size.refusal IS NOT NULL THEN  -- The limit was lowered after the pair was queued.
            PERFORM redline_private.lock_document(tenant, job.document_id);
        ELSIF redline_private.enter_pool(size.megabytes, job_id) IS NULL THEN
            PERFORM FROM redline_private.compare_claimed(
                tenant, actor, job.pair_id, redline_private.lock_class('cancel'));
            PERFORM redline_private.leave_pool(size.megabytes), redline_private.announce_end(job.pair_id);
        ELSE
            RAISE SQLSTATE 'RL101';
        END IF;
        -- The fence: the result stands only if this attempt is the one that takes the job away.
        DELETE FROM redline_private.jobs AS j WHERE j.job_id = job.job_id
            AND (j.attempt, j.claimed_at) IS NOT DISTINCT FROM (job.attempt, job.claimed_at);
        IF NOT FOUND THEN
            RAISE SQLSTATE 'RL101';
        ELSIF size.refusal IS NOT NULL THEN
            PERFORM redline_private.set_status(tenant, job.pair_id, 'refused', size.refusal);
        END IF;
        RETURN redline_private.pair_row(tenant, job.pair_id);
    EXCEPTION
        -- Stopped, through no fault of the pair.
        WHEN SQLSTATE 'RL101' OR lock_not_available OR transaction_rollback THEN NULL;
        WHEN OTHERS THEN error := SQLERRM;
    END;
    -- Others go on waiting for this transaction though it has let the document go, so waiting for
    -- the document now could deadlock. If it is taken, the next claim puts the pair back.
    UPDATE redline_private.jobs AS j SET claimed_at = '-infinity', lapse_error = error
    WHERE j.job_id = job.job_id
        AND (j.attempt, j.claimed_at) IS NOT DISTINCT FROM (job.attempt, job.claimed_at)
    RETURNING * INTO job;
    IF FOUND AND redline_private.try_lock_job(job) THEN
        RETURN redline.release_claim(job_id, attempt, error);
    END IF;
    RETURN NULL;
END $$;
COMMENT ON FUNCTION redline.compare_claim IS
    'For workers: compares a claimed pair and returns it. NULL, with nothing stored, if the claim no longer stands.';
