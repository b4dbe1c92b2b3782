-- A run: the sources to poll, a budget of requests, and what came of each source.

CREATE OR REPLACE VIEW redline.polls AS
SELECT o.tenant, d.name AS document, d.proceeding, o.run_id, o.outcome, o.reason, o.requests,
       o.version_id, o.pair_id, p.status AS pair_status, p.reason AS pair_reason, o.finished_at
FROM redline_private.polls AS o
JOIN redline_private.documents AS d ON d.tenant = o.tenant AND d.document_id = o.document_id
LEFT JOIN redline_private.pairs AS p ON p.tenant = o.tenant AND p.pair_id = o.pair_id;
COMMENT ON VIEW redline.polls IS 'One row per source in each poll run.';
COMMENT ON COLUMN redline.polls.tenant IS 'The tenant that owns the document.';
COMMENT ON COLUMN redline.polls.document IS 'The document whose source was polled.';
COMMENT ON COLUMN redline.polls.proceeding IS 'The document''s proceeding, if it has one.';
COMMENT ON COLUMN redline.polls.run_id IS 'The run, in redline.poll_runs.';
COMMENT ON COLUMN redline.polls.outcome IS 'pending, changed, unchanged, failed or budget_spent.';
COMMENT ON COLUMN redline.polls.reason IS 'Why the poll failed or was not made.';
COMMENT ON COLUMN redline.polls.requests IS 'The requests made, with redirects and retries.';
COMMENT ON COLUMN redline.polls.version_id IS 'The version that was stored, if the source changed.';
COMMENT ON COLUMN redline.polls.pair_id IS 'That version''s pair with its predecessor, if it has one.';
COMMENT ON COLUMN redline.polls.pair_status IS 'The status of that pair now.';
COMMENT ON COLUMN redline.polls.pair_reason IS 'Why that pair was not compared.';
COMMENT ON COLUMN redline.polls.finished_at IS 'When the outcome was recorded.';

CREATE OR REPLACE VIEW redline.poll_runs AS
SELECT r.tenant, r.run_id, r.name, r.actor, r.started_at,
       CASE WHEN n.pending = 0 THEN coalesce(n.last_at, r.started_at) END AS finished_at,
       CASE WHEN n.pending > 0 THEN 'unfinished' WHEN n.not_reached > 0 THEN 'budget_spent'
            ELSE 'complete' END AS status,
       r.budget, r.requests, n.changed, n.unchanged, n.failed, n.not_reached, n.pending
FROM redline_private.poll_runs AS r
CROSS JOIN LATERAL (
    SELECT count(*) FILTER (WHERE o.outcome = 'changed') AS changed,
           count(*) FILTER (WHERE o.outcome = 'unchanged') AS unchanged,
           count(*) FILTER (WHERE o.outcome = 'failed') AS failed,
           count(*) FILTER (WHERE o.outcome = 'budget_spent') AS not_reached,
           count(*) FILTER (WHERE o.outcome = 'pending') AS pending, max(o.finished_at) AS last_at
    FROM redline_private.polls AS o WHERE o.tenant = r.tenant AND o.run_id = r.run_id
) AS n;
COMMENT ON VIEW redline.poll_runs IS 'One row per run of `pgredline source poll`.';
COMMENT ON COLUMN redline.poll_runs.tenant IS 'The tenant whose sources were polled.';
COMMENT ON COLUMN redline.poll_runs.run_id IS 'The run''s id.';
COMMENT ON COLUMN redline.poll_runs.name IS 'The name by which pollers share or resume the run.';
COMMENT ON COLUMN redline.poll_runs.actor IS 'The role that started the run.';
COMMENT ON COLUMN redline.poll_runs.started_at IS 'When the run was started.';
COMMENT ON COLUMN redline.poll_runs.finished_at IS 'When its last source got an outcome.';
COMMENT ON COLUMN redline.poll_runs.status IS
    'complete, budget_spent, or unfinished: still going, or interrupted.';
COMMENT ON COLUMN redline.poll_runs.budget IS 'The most requests that the run may make.';
COMMENT ON COLUMN redline.poll_runs.requests IS 'The requests made, each counted before it is sent.';
COMMENT ON COLUMN redline.poll_runs.changed IS 'Sources that gave a new version.';
COMMENT ON COLUMN redline.poll_runs.unchanged IS 'Sources that were checked and had not changed.';
COMMENT ON COLUMN redline.poll_runs.failed IS 'Sources that could not be fetched, read or stored.';
COMMENT ON COLUMN redline.poll_runs.not_reached IS 'Sources left unchecked when the budget ran out.';
COMMENT ON COLUMN redline.poll_runs.pending IS 'Sources that have no outcome yet.';

CREATE OR REPLACE FUNCTION redline.start_poll_run(
    documents text[] DEFAULT NULL, budget bigint DEFAULT NULL, name text DEFAULT NULL,
    tenant text DEFAULT NULL, OUT run_id bigint, OUT pending jsonb
) LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    run redline_private.poll_runs;
    chosen bigint[];
    document text;
    caller text := redline_private.actor();
    allowed bigint := coalesce(budget, redline_private.setting('poll_budget'));
    kept_days bigint := redline_private.setting('poll_history_days');
    oldest timestamptz := now() - least(greatest(kept_days, 1), 36500) * interval '1 day';
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    IF budget < 0 OR length(name) NOT BETWEEN 1 AND 500 THEN
        RAISE EXCEPTION 'the budget or the name of the run is not valid'
            USING ERRCODE = 'RL001', HINT = 'Give a budget of 0 or more, and 1 to 500 characters.';
    END IF;
    FOREACH document IN ARRAY coalesce(documents, '{}') LOOP
        chosen := chosen || redline_private.source_of(tenant, document);
    END LOOP;
    DELETE FROM redline_private.poll_runs AS r
    WHERE r.tenant = start_poll_run.tenant AND r.started_at < oldest;

    INSERT INTO redline_private.poll_runs AS r (tenant, name, actor, budget)
    VALUES (tenant, name, caller, allowed)
    ON CONFLICT ON CONSTRAINT name_means_one_run DO UPDATE SET budget = r.budget
    RETURNING * INTO run;
    IF run.budget <> budget THEN
        RAISE EXCEPTION 'run "%" was started with a budget of %', name, run.budget
            USING ERRCODE = 'RL203', HINT = 'Leave the budget out, or give the run a new name.';
    END IF;
    INSERT INTO redline_private.polls (tenant, run_id, document_id)
    SELECT s.tenant, run.run_id, s.document_id FROM redline_private.sources AS s
    WHERE s.tenant = run.tenant AND (documents IS NULL OR s.document_id = ANY (chosen))
    ON CONFLICT DO NOTHING;

    run_id := run.run_id;
    -- The longest unvisited go first, so that runs on a small budget reach every source in turn.
    -- Subqueries, because a join would be planned as if the new run had no rows.
    SELECT coalesce(jsonb_agg(jsonb_build_array(due.name, coalesce(due.url, ''))
                              ORDER BY due.requested_at NULLS FIRST, due.name), '[]')
    INTO pending FROM (
        SELECT (SELECT d.name FROM redline_private.documents AS d
                WHERE d.tenant = run.tenant AND d.document_id = o.document_id),
               (SELECT s.url FROM redline_private.sources AS s
                WHERE s.tenant = run.tenant AND s.document_id = o.document_id),
               (SELECT s.requested_at FROM redline_private.sources AS s
                WHERE s.tenant = run.tenant AND s.document_id = o.document_id)
        FROM redline_private.polls AS o
        WHERE o.tenant = run.tenant AND o.run_id = run.run_id AND o.outcome = 'pending'
    ) AS due;
END $$;
COMMENT ON FUNCTION redline.start_poll_run IS
    'For pollers: starts a run, or joins the one with this name. Returns its id and its pending [document, URL] pairs.';
