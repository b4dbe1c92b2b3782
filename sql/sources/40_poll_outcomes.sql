-- How the poll of a source ends.

CREATE OR REPLACE FUNCTION redline_private.close_poll(
    source redline_private.sources, run bigint, ending text, why text DEFAULT NULL,
    version bigint DEFAULT NULL, pair bigint DEFAULT NULL
) RETURNS redline.polls LANGUAGE plpgsql AS $$
DECLARE
    moment timestamptz := clock_timestamp();
    poll redline.polls;
BEGIN
    UPDATE redline_private.sources AS s
    SET claim = NULL, claimed_by = NULL, claimed_until = NULL, seen = source.seen,
        outcome = ending, reason = why, polled_at = moment,
        checked_at = CASE WHEN ending IN ('changed', 'unchanged') THEN moment ELSE s.checked_at END,
        changed_at = CASE WHEN ending = 'changed' THEN moment ELSE s.changed_at END
    WHERE s.tenant = source.tenant AND s.document_id = source.document_id;
    UPDATE redline_private.polls AS o
    SET outcome = ending, reason = why, version_id = version, pair_id = pair, finished_at = moment
    WHERE o.tenant = source.tenant AND o.run_id = run AND o.document_id = source.document_id
    RETURNING o.tenant, NULL, NULL, o.run_id, o.outcome, o.reason, o.requests,
        o.version_id, o.pair_id, NULL, NULL, o.finished_at INTO poll;
    -- Not from the view: until a new run is analyzed, its join is planned as a scan of the run.
    SELECT d.name, d.proceeding INTO poll.document, poll.proceeding FROM redline_private.documents AS d
    WHERE d.tenant = source.tenant AND d.document_id = source.document_id;
    SELECT p.status, p.reason INTO poll.pair_status, poll.pair_reason FROM redline_private.pairs AS p
    WHERE p.tenant = source.tenant AND p.pair_id = pair;
    RETURN poll;
END $$;

-- `version` is what redline.ingest returned in this transaction, or NULL if nothing was offered.
CREATE OR REPLACE FUNCTION redline.finish_poll(
    run bigint, document text, claim uuid, seen jsonb DEFAULT NULL, version bigint DEFAULT NULL,
    tenant text DEFAULT NULL
) RETURNS redline.polls LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    source redline_private.sources;
    neighbours record;
    queued bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    source := redline_private.hold_source(tenant, document, claim, with_document => true);
    source.seen := seen;
    PERFORM redline_private.clear_problem(tenant, source.document_id, 'fetch', source.url),
        redline_private.drop_held(tenant, source.document_id);
    PERFORM FROM redline_private.versions AS v
    WHERE v.tenant = source.tenant AND v.version_id = version
        AND v.document_id = source.document_id AND v.ingested_at = now();  -- on Citus, the worker's
    IF NOT FOUND THEN
        RETURN redline_private.close_poll(source, run, 'unchanged');
    END IF;
    -- A version dated in the future comes after this one, and so has a new predecessor too.
    FOR neighbours IN SELECT * FROM redline_private.neighbouring_pairs(tenant, version) LOOP
        SELECT coalesce(queued, pair_id) INTO queued
        FROM redline.enqueue(neighbours.before_version, neighbours.after_version, tenant => tenant);
    END LOOP;
    RETURN redline_private.close_poll(source, run, 'changed', NULL, version, queued);
END $$;
COMMENT ON FUNCTION redline.finish_poll IS
    'For pollers: acknowledges a fetch, and enqueues the pair of the version that this transaction stored.';

CREATE OR REPLACE FUNCTION redline.fail_poll(
    run bigint, document text, claim uuid, reason text, tenant text DEFAULT NULL
) RETURNS redline.polls LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    source redline_private.sources;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('reason', reason IS NOT NULL);
    source := redline_private.hold_source(tenant, document, claim, with_document => true);
    reason := left(reason, 2000);
    PERFORM redline_private.record_problem(tenant, source.document_id, 'fetch', source.url, reason);
    RETURN redline_private.close_poll(source, run, 'failed', reason);
END $$;
COMMENT ON FUNCTION redline.fail_poll IS
    'For pollers: records a failed fetch on the source, in redline.attention and in the audit log.';
