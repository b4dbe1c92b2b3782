-- The limiter that all pollers share: a host gets one request at a time, with a pause after each.

CREATE OR REPLACE FUNCTION redline_private.host_interval(own_ms integer) RETURNS interval
LANGUAGE sql STABLE AS $$
    SELECT coalesce(own_ms, redline_private.setting('host_interval_ms')) * interval '1 ms'
$$;

-- Call it in a transaction of its own: a request is paid for before it is sent.
CREATE OR REPLACE FUNCTION redline.start_request(
    run bigint, document text, claim uuid, host text, tenant text DEFAULT NULL
) RETURNS double precision LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    source redline_private.sources;
    funds redline_private.poll_runs;
    turn redline_private.hosts;
    unchecked text;
    moment timestamptz;
    wait double precision;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('host', host IS NOT NULL);
    -- Recording a spent budget needs the document's lock, which comes before the others.
    SELECT format('Not checked: the run spent its budget of %s request(s) first.', r.budget)
    INTO unchecked FROM redline_private.poll_runs AS r
    WHERE r.tenant = start_request.tenant AND r.run_id = run AND r.requests >= r.budget;
    source := redline_private.hold_source(tenant, document, claim, unchecked IS NOT NULL);
    IF unchecked IS NOT NULL THEN
        PERFORM redline_private.record_problem(tenant, source.document_id, 'fetch', source.url, unchecked);
        PERFORM redline_private.close_poll(source, run, 'budget_spent', unchecked);
        RETURN NULL;
    END IF;
    SELECT * INTO STRICT funds FROM redline_private.poll_runs AS r
    WHERE r.tenant = source.tenant AND r.run_id = run FOR NO KEY UPDATE;
    IF funds.requests >= funds.budget THEN
        RETURN 0.01;  -- Another poller has just spent it, and the next call records that.
    END IF;

    INSERT INTO redline_private.hosts (host) VALUES (host) ON CONFLICT DO NOTHING;
    SELECT * INTO turn FROM redline_private.hosts AS h WHERE h.host = start_request.host FOR UPDATE;
    moment := clock_timestamp();
    wait := extract(epoch FROM turn.next_start - moment);
    IF redline_private.is_held(turn.claimed_by, turn.claimed_until) THEN
        RETURN greatest(wait, 0.1);  -- nobody knows when the request under way will end
    ELSIF wait > 0 THEN
        RETURN wait;
    END IF;

    UPDATE redline_private.hosts AS h
    SET claim = start_request.claim, claimed_by = pg_backend_pid(),
        claimed_until = redline_private.fetch_deadline('5 seconds'),
        next_start = moment + redline_private.host_interval(h.interval_ms)
    WHERE h.host = turn.host;
    UPDATE redline_private.poll_runs AS r SET requests = r.requests + 1
    WHERE r.tenant = source.tenant AND r.run_id = run;
    UPDATE redline_private.polls AS o SET requests = o.requests + 1
    WHERE o.tenant = source.tenant AND o.run_id = run AND o.document_id = source.document_id;
    UPDATE redline_private.sources AS s SET requested_at = moment
    WHERE s.tenant = source.tenant AND s.document_id = source.document_id;
    RETURN 0;
END $$;
COMMENT ON FUNCTION redline.start_request IS
    'For pollers: asks for a turn at a host. Returns 0 to go ahead, seconds to wait, or NULL when the budget is spent.';

-- The pause runs from the end of a request, so no delay in sending it can bring two starts closer.
CREATE OR REPLACE FUNCTION redline.finish_request(
    claim uuid, host text, retry_after double precision DEFAULT NULL, tenant text DEFAULT NULL
) RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    asked interval := interval '1 s'
        * least(greatest(retry_after, 0), redline_private.setting('max_retry_after_seconds'));
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    UPDATE redline_private.hosts AS h
    SET claim = NULL, claimed_by = NULL, claimed_until = NULL,
        next_start = clock_timestamp() + greatest(asked, redline_private.host_interval(h.interval_ms))
    WHERE h.host = finish_request.host AND h.claim = finish_request.claim;
END $$;
COMMENT ON FUNCTION redline.finish_request IS
    'For pollers: gives up the turn at a host, passing on the seconds of its Retry-After.';

CREATE OR REPLACE FUNCTION redline.set_host_interval(host text, milliseconds integer) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM redline_private.require_admin(), redline_private.require('host', host IS NOT NULL);
    IF milliseconds < 0 OR host !~* '^([a-z0-9_.-]+|[0-9a-f:]*:[0-9a-f]*:[0-9a-f:.]*)$' THEN
        RAISE EXCEPTION 'the host or the interval is not valid'
            USING ERRCODE = 'RL001',
                HINT = 'Give a host name with no scheme or port, and 0 or more milliseconds, or NULL for the default.';
    END IF;
    INSERT INTO redline_private.hosts (host, interval_ms) VALUES (rtrim(lower(host), '.'), milliseconds)
    ON CONFLICT ON CONSTRAINT hosts_pkey DO UPDATE SET interval_ms = milliseconds;
END $$;
COMMENT ON FUNCTION redline.set_host_interval IS
    'For administrators: sets the pause between requests to one host. NULL returns it to host_interval_ms.';
