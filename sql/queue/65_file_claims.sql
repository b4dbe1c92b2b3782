-- The two calls by which a worker reads a submitted file, each in a transaction of its own.

DO $$
BEGIN
    IF to_regtype('redline.file_claim') IS NULL THEN
        CREATE TYPE redline.file_claim AS (
            outcome text, submission_id bigint, attempt integer, tenant text, document text,
            file_name text, media_type text, content bytea, label text, filed_on date,
            metadata jsonb, options jsonb);
    END IF;
END
$$;
COMMENT ON TYPE redline.file_claim IS 'A submitted file, as redline.claim_file hands it to a worker.';

CREATE OR REPLACE FUNCTION redline.claim_file(tenant text DEFAULT NULL) RETURNS redline.file_claim
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    tenants text[] := redline_private.served_tenants(tenant, 'writer');
    passed_over text[] := '{}';
    job redline_private.file_jobs;
    claim redline.file_claim;
BEGIN
    LOOP
        SELECT * INTO job FROM redline_private.file_jobs AS j
        WHERE coalesce(j.tenant_name = ANY (tenants), true) AND j.tenant_name <> ALL (passed_over)
            AND j.job_id = (SELECT min(first.job_id) FROM redline_private.file_jobs AS first
                            WHERE first.document_id = j.document_id)
            AND NOT redline_private.is_held(j.claimed_by, j.claimed_until)
        ORDER BY j.job_id LIMIT 1 FOR UPDATE SKIP LOCKED;
        EXIT WHEN NOT FOUND;
        BEGIN
            SELECT 'claimed', s.submission_id, job.attempt + 1, s.tenant, d.name, s.file_name,
                   s.media_type, s.content, s.label, s.filed_on, s.metadata, s.options
            INTO STRICT claim FROM redline_private.submissions AS s
            JOIN redline_private.documents AS d ON d.tenant = s.tenant AND d.document_id = s.document_id
            WHERE s.tenant = job.tenant_name AND s.submission_id = job.submission_id;
            UPDATE redline_private.file_jobs AS j
            SET attempt = claim.attempt, claimed_by = pg_backend_pid(), claimed_until =
                clock_timestamp() + redline_private.setting('file_lease_seconds') * interval '1 second'
            WHERE j.job_id = job.job_id;
            IF job.attempt >= redline_private.setting('max_attempts') THEN
                claim.outcome := 'out_of_attempts';
            END IF;
            RETURN claim;
        EXCEPTION WHEN connection_exception THEN  -- Its Citus node is down.
            passed_over := passed_over || job.tenant_name;
        END;
    END LOOP;
    claim.outcome := CASE WHEN EXISTS (SELECT FROM redline_private.file_jobs AS j
                                       WHERE coalesce(j.tenant_name = ANY (tenants), true))
                          THEN 'wait' ELSE 'empty' END;
    RETURN claim;
END $$;
COMMENT ON FUNCTION redline.claim_file IS
    'For workers: claims the next file whose document has no earlier one waiting. The outcome is claimed, out_of_attempts, wait or empty.';

CREATE OR REPLACE FUNCTION redline.finish_file(
    submission_id bigint, attempt integer, version bigint DEFAULT NULL, refusal text DEFAULT NULL,
    tenant text DEFAULT NULL
) RETURNS SETOF redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    job redline_private.file_jobs;
    subject text;
    ending text := CASE WHEN version IS NULL THEN 'refused' ELSE 'stored' END;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    SELECT * INTO job FROM redline_private.file_jobs AS j
    WHERE j.submission_id = finish_file.submission_id AND j.tenant_name = tenant;
    PERFORM redline_private.lock_document(tenant, job.document_id);
    PERFORM FROM redline_private.file_jobs AS j
    WHERE j.job_id = job.job_id AND j.attempt = finish_file.attempt FOR UPDATE;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'the claim on submission % was lost', submission_id
            USING ERRCODE = 'RL101', HINT = 'Another worker took it over, or its document was purged.';
    ELSIF version IS NULL AND refusal IS NULL THEN
        UPDATE redline_private.file_jobs AS j
        SET attempt = j.attempt - 1, claimed_by = NULL, claimed_until = NULL WHERE j.job_id = job.job_id;
        RETURN;
    END IF;

    DELETE FROM redline_private.file_jobs AS j WHERE j.job_id = job.job_id;
    UPDATE redline_private.submissions AS s
    SET status = ending, reason = left(refusal, 2000), version_id = version, finished_at = now(),
        content = CASE WHEN version IS NULL THEN s.content END
    WHERE s.tenant = job.tenant_name AND s.submission_id = job.submission_id
    RETURNING s.file_name INTO subject;
    PERFORM pg_notify('redline_queue', '');
    IF version IS NULL THEN
        PERFORM redline_private.record_problem(tenant, job.document_id, 'ingest', subject, left(refusal, 2000));
        RETURN;
    END IF;
    PERFORM redline_private.clear_problem(
        tenant, job.document_id, NULL, subject, format('stored as version %s', version));
    -- After an accepted download, whatever the URL holds next is news again.
    UPDATE redline_private.sources AS s SET seen = NULL
    WHERE s.tenant = job.tenant_name AND s.document_id = job.document_id AND s.url = subject;
    RETURN QUERY SELECT * FROM redline.pair_up(version, queue => true, tenant => tenant);
END $$;
COMMENT ON FUNCTION redline.finish_file IS
    'For workers: ends a claim with the version that this transaction stored, and queues its pairs; or with a refusal; or with neither, which gives the file back.';
