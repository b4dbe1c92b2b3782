-- A source is fetched by one poller at a time.
-- Locks are taken in this order: document, source, run, host, poll.

CREATE OR REPLACE FUNCTION redline_private.is_held(backend integer, deadline timestamptz)
RETURNS boolean LANGUAGE sql AS $$
    SELECT coalesce(deadline > clock_timestamp(), false)
        AND EXISTS (SELECT FROM pg_stat_get_activity(backend))
$$;

-- Long enough for one request, and then for this much more.
CREATE OR REPLACE FUNCTION redline_private.fetch_deadline(margin interval) RETURNS timestamptz
LANGUAGE sql AS $$
    SELECT clock_timestamp() + redline_private.setting('fetch_timeout_ms') * interval '1 ms' + margin
$$;

CREATE OR REPLACE FUNCTION redline_private.source_deadline() RETURNS timestamptz
LANGUAGE sql AS $$
    SELECT redline_private.fetch_deadline('10 minutes')  -- for reading and storing a long PDF
$$;

CREATE OR REPLACE FUNCTION redline.claim_poll(
    run bigint, document text, tenant text DEFAULT NULL,
    OUT verdict text, OUT claim uuid, OUT url text, OUT encoding text, OUT seen jsonb
) LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    owner bigint;
    source redline_private.sources;
    backend integer := pg_backend_pid();
    deadline timestamptz := redline_private.source_deadline();
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('run', run IS NOT NULL),
        redline_private.require('document', document IS NOT NULL);
    SELECT d.document_id INTO owner FROM redline_private.documents AS d
    WHERE d.tenant = claim_poll.tenant AND d.name = document;
    SELECT * INTO source FROM redline_private.sources AS s
    WHERE s.tenant = claim_poll.tenant AND s.document_id = owner FOR UPDATE;
    IF NOT FOUND THEN  -- removed since the run began
        DELETE FROM redline_private.polls AS o WHERE o.tenant = claim_poll.tenant
            AND o.run_id = run AND o.document_id = owner AND o.outcome = 'pending';
    END IF;
    PERFORM FROM redline_private.polls AS o WHERE o.tenant = claim_poll.tenant
        AND o.run_id = run AND o.document_id = owner AND o.outcome = 'pending';
    verdict := CASE WHEN NOT FOUND THEN 'finished'
                    WHEN redline_private.is_held(source.claimed_by, source.claimed_until) THEN 'busy'
                    ELSE 'claimed' END;
    IF verdict = 'claimed' THEN
        SELECT gen_random_uuid(), source.url, source.encoding, source.seen
        INTO claim, url, encoding, seen;
        UPDATE redline_private.sources AS s
        SET claim = claim_poll.claim, claimed_by = backend, claimed_until = deadline
        WHERE s.tenant = claim_poll.tenant AND s.document_id = owner;
    END IF;
END $$;
COMMENT ON FUNCTION redline.claim_poll IS
    'For pollers: takes a source for this caller alone. The verdict is claimed, busy or finished.';

-- Locks the source and renews the claim on it, or refuses a poller that has lost it.
CREATE OR REPLACE FUNCTION redline_private.hold_source(
    tenant text, document text, claim uuid, with_document boolean
) RETURNS redline_private.sources LANGUAGE plpgsql AS $$
DECLARE
    owner bigint;
    source redline_private.sources;
    deadline timestamptz := redline_private.source_deadline();
BEGIN
    SELECT d.document_id INTO owner FROM redline_private.documents AS d
    WHERE d.tenant = hold_source.tenant AND d.name = document;
    IF with_document THEN
        PERFORM redline_private.lock_document(tenant, owner);
    END IF;
    UPDATE redline_private.sources AS s SET claimed_until = deadline
    WHERE s.tenant = hold_source.tenant AND s.document_id = owner AND s.claim = hold_source.claim
    RETURNING * INTO source;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'the claim on the source of "%" was lost', document
            USING ERRCODE = 'RL202',
                HINT = 'The source was altered or removed, or another poller took it over. Claim it again.';
    END IF;
    RETURN source;
END $$;
