-- Claiming a pair. The claim commits before the work starts, so that an attempt that crashes counts.
--
-- A claim's lease lasts lease_seconds, and beyond that while its comparison holds the 'lease' lock.
-- So there are no heartbeats, and a backend's death ends its lease.

CREATE OR REPLACE FUNCTION redline_private.lease_key(job redline_private.jobs) RETURNS integer
LANGUAGE sql IMMUTABLE AS $$
    SELECT hashtext(job.job_id::text || '/' || job.attempt::text)
$$;

-- A claim never waits for a document, nor for a Citus node that is down: others have work too.
CREATE OR REPLACE FUNCTION redline_private.try_lock_job(job redline_private.jobs) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
    is_locked boolean;
    finished timestamptz;
BEGIN
    PERFORM FROM redline_private.documents AS d
    WHERE d.tenant = job.tenant_name AND d.document_id = job.document_id
    FOR NO KEY UPDATE SKIP LOCKED;
    is_locked := FOUND;
    SELECT p.finished_at INTO finished FROM redline_private.pairs AS p
    WHERE p.tenant = job.tenant_name AND p.pair_id = job.pair_id;
    IF NOT FOUND OR finished IS NOT NULL THEN  -- purged, or finished meanwhile
        DELETE FROM redline_private.jobs WHERE job_id = job.job_id;
    END IF;
    -- The caller read the job before it had the lock.
    RETURN is_locked AND EXISTS (
        SELECT FROM redline_private.jobs AS j WHERE j.job_id = job.job_id AND j = job);
EXCEPTION WHEN connection_exception THEN
    RETURN false;
END $$;

-- Puts a running job back. With an error, the attempt counts. The caller holds the document.
CREATE OR REPLACE FUNCTION redline_private.end_attempt(job redline_private.jobs, error text)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    most bigint := redline_private.setting('max_attempts');
    failed integer := job.failures + (error IS NOT NULL)::integer;
    delay float8 := CASE WHEN error IS NULL THEN 0 ELSE
        least(3600, redline_private.setting('retry_delay_seconds') * 2 ^ least(job.failures, 12)) END;
BEGIN
    UPDATE redline_private.jobs
    SET claimed_at = NULL, failures = failed, ready_at = clock_timestamp() + delay * interval '1 second'
    WHERE job_id = job.job_id;
    PERFORM redline_private.set_status(
        job.tenant_name, job.pair_id,
        CASE WHEN error IS NOT NULL AND failed >= most THEN 'failed' ELSE 'queued' END,
        format('attempt %s of %s failed: ', failed, most) || left(error, 2000),
        jsonb_build_object('attempt', job.attempt));
    PERFORM pg_notify('redline_queue', '');
END $$;

-- Puts back what was lost with its worker, and sums up what is really running.
CREATE OR REPLACE FUNCTION redline_private.sweep(
    tenants text[], OUT working integer, OUT megabytes bigint, OUT has_suspect boolean
) LANGUAGE plpgsql AS $$
DECLARE
    expiry timestamptz :=
        clock_timestamp() - redline_private.setting('lease_seconds') * interval '1 second';
    job redline_private.jobs;
BEGIN
    working := 0; megabytes := 0; has_suspect := false;
    FOR job IN SELECT * FROM redline_private.jobs WHERE claimed_at IS NOT NULL ORDER BY claimed_at LOOP
        IF job.claimed_at > expiry OR NOT pg_try_advisory_xact_lock(
            redline_private.lock_class('lease'), redline_private.lease_key(job))
        THEN
            working := working + 1;
            megabytes := megabytes + job.megabytes;
            has_suspect := has_suspect OR job.failures > 0;
        ELSIF coalesce(job.tenant_name = ANY (tenants), true) AND redline_private.try_lock_job(job) THEN
            PERFORM redline_private.end_attempt(job, job.lapse_error);
        END IF;
    END LOOP;
END $$;

-- Failed pairs are tried one at a time: one that crashes the server must not take the same
-- bystanders with it until they run out of attempts.
CREATE OR REPLACE FUNCTION redline_private.next_job(tenants text[], only_run bigint, has_suspect boolean)
RETURNS redline_private.jobs LANGUAGE plpgsql AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    busy bigint[] := '{}';
    job redline_private.jobs;
BEGIN
    LOOP
        SELECT * INTO job FROM redline_private.jobs AS j
        WHERE j.claimed_at IS NULL AND j.ready_at <= moment AND j.document_id <> ALL (busy)
            AND coalesce(j.tenant_name = ANY (tenants), true)
            AND (only_run IS NULL OR j.run_id = only_run) AND NOT (has_suspect AND j.failures > 0)
        ORDER BY j.turn, j.job_id LIMIT 1;
        EXIT WHEN NOT FOUND OR redline_private.try_lock_job(job);
        IF EXISTS (SELECT FROM redline_private.jobs WHERE job_id = job.job_id) THEN
            busy := busy || job.document_id;
        END IF;
    END LOOP;
    RETURN job;
END $$;

CREATE OR REPLACE FUNCTION redline_private.open_run(run text) RETURNS redline_private.worker_runs
LANGUAGE plpgsql AS $$
DECLARE
    opened redline_private.worker_runs;
BEGIN
    SELECT * INTO opened FROM redline_private.worker_runs
    WHERE actor = redline_private.actor() AND name = run;
    IF NOT FOUND THEN
        DELETE FROM redline_private.worker_runs WHERE used_at < now() - interval '30 days';
        INSERT INTO redline_private.worker_runs (actor, name) VALUES (redline_private.actor(), run)
        RETURNING * INTO opened;
    END IF;
    RETURN opened;
END $$;
