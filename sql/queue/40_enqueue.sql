-- Putting a pair in the queue and taking it out.

-- Tenants take turns: a job follows its tenant's last one, and a tenant with none joins the front.
CREATE OR REPLACE FUNCTION redline_private.next_turn(tenant text) RETURNS bigint
LANGUAGE plpgsql SET enable_sort = off AS $$
BEGIN
    RETURN coalesce(greatest(
        (SELECT j.turn + 1 FROM redline_private.jobs AS j WHERE j.tenant_name = tenant
         ORDER BY j.tenant_name DESC, j.turn DESC LIMIT 1),
        (SELECT j.turn FROM redline_private.jobs AS j WHERE j.claimed_at IS NULL AND j.attempt = 0
         ORDER BY j.turn LIMIT 1)), 0);
END $$;

CREATE OR REPLACE FUNCTION redline_private.queue_is_full(tenant text, most bigint) RETURNS boolean
LANGUAGE plpgsql SET enable_sort = off AS $$
BEGIN
    -- The span of the ids bounds the count, so a queue far from full is never counted.
    IF (SELECT job_id FROM redline_private.jobs ORDER BY job_id DESC LIMIT 1)
        - (SELECT job_id FROM redline_private.jobs ORDER BY job_id LIMIT 1) + 1 < most
    THEN
        RETURN false;
    END IF;
    RETURN (SELECT count(*) >= most FROM redline_private.jobs WHERE tenant_name = tenant);
END $$;

CREATE OR REPLACE FUNCTION redline_private.queue_pair(
    tenant text, before_version bigint, after_version bigint
) RETURNS redline.pairs LANGUAGE plpgsql AS $$
DECLARE
    most bigint := redline_private.setting('max_queued_pairs');
    size record;
    pair redline_private.pairs;
BEGIN
    size := redline_private.size_up(tenant, before_version, after_version);
    pair := redline_private.open_pair(tenant, size.document_id, before_version, after_version);
    IF pair.status IN ('queued', 'running', 'done') THEN
        RETURN redline_private.pair_row(tenant, pair.pair_id);
    END IF;
    IF size.refusal IS NULL AND redline_private.queue_is_full(tenant, most) THEN
        size.refusal := format('%s found the queue full, at its limit of %s pairs (max_queued_pairs)',
                               size.title, most);
    END IF;
    IF size.refusal IS NOT NULL THEN
        PERFORM redline_private.set_status(tenant, pair.pair_id, 'refused', size.refusal);
    ELSE
        INSERT INTO redline_private.jobs (tenant_name, document_id, pair_id, megabytes, turn)
        VALUES (tenant, size.document_id, pair.pair_id, size.megabytes, redline_private.next_turn(tenant));
        PERFORM redline_private.set_status(tenant, pair.pair_id, 'queued'),
            pg_notify('redline_queue', '');
    END IF;
    RETURN redline_private.pair_row(tenant, pair.pair_id);
END $$;

CREATE OR REPLACE FUNCTION redline.enqueue(
    before_version bigint, after_version bigint, tenant text DEFAULT NULL, options jsonb DEFAULT NULL
) RETURNS redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.check_options(options, '{}');
    RETURN redline_private.queue_pair(tenant, before_version, after_version);
END $$;
COMMENT ON FUNCTION redline.enqueue IS
    'Queues two versions for a worker to compare, unless they are queued, running or done. Returns the pair, which may be refused.';

CREATE OR REPLACE FUNCTION redline.retry(pair_id bigint, tenant text DEFAULT NULL)
RETURNS redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    pair redline.pairs;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    pair := redline_private.pair_row(tenant, pair_id);
    IF pair.status = 'done' THEN
        RETURN pair;
    END IF;
    pair := redline.enqueue(pair.before_version, pair.after_version, tenant);
    UPDATE redline_private.jobs AS j SET ready_at = '-infinity'
    WHERE j.pair_id = retry.pair_id AND j.claimed_at IS NULL AND j.ready_at > '-infinity';
    PERFORM pg_notify('redline_queue', '');
    RETURN pair;
END $$;
COMMENT ON FUNCTION redline.retry IS
    'Queues a refused, failed or cancelled pair afresh, or ends the wait between two attempts. Returns the pair.';

CREATE OR REPLACE FUNCTION redline.cancel(pair_id bigint, tenant text DEFAULT NULL)
RETURNS redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    pair redline.pairs;
    document bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    pair := redline_private.pair_row(tenant, pair_id);
    IF pair.status NOT IN ('queued', 'running') THEN
        RETURN pair;
    END IF;
    IF pair.status = 'running' THEN
        -- A worker that is writing the result holds the document. This flag makes it let go.
        PERFORM pg_advisory_xact_lock_shared(redline_private.lock_class('cancel'), hashint8(pair_id));
    END IF;
    SELECT p.document_id INTO document FROM redline_private.pairs AS p
    WHERE p.tenant = cancel.tenant AND p.pair_id = cancel.pair_id;
    PERFORM redline_private.lock_document(tenant, document);
    IF (redline_private.pair_row(tenant, pair_id)).status IN ('queued', 'running') THEN
        PERFORM redline_private.set_status(
            tenant, pair_id, 'cancelled', format('cancelled by %s', redline_private.actor()));
    END IF;
    RETURN redline_private.pair_row(tenant, pair_id);
END $$;
COMMENT ON FUNCTION redline.cancel IS
    'Stops a queued or running pair, of which nothing is then stored. Returns the pair; any other is left as it is.';

-- The pairs that a version's arrival made: with its predecessor and, if it came late, its successor.
CREATE OR REPLACE FUNCTION redline_private.neighbouring_pairs(tenant text, version bigint)
RETURNS TABLE (before_version bigint, after_version bigint) LANGUAGE plpgsql STABLE AS $$
DECLARE
    place redline_private.placements;
BEGIN
    PERFORM redline_private.check_version(tenant, version);
    SELECT * INTO place FROM redline_private.placements AS p
    WHERE p.tenant = neighbouring_pairs.tenant AND p.version_id = version;
    RETURN QUERY
        SELECT p.previous_version, p.version_id FROM redline_private.placements AS p
        WHERE p.tenant = neighbouring_pairs.tenant AND p.document_id = place.document_id
            AND p.sort_date >= place.sort_date AND p.arrival <= place.arrival
            AND version IN (p.version_id, p.previous_version) AND p.previous_version IS NOT NULL
        ORDER BY p.position;
END $$;

CREATE OR REPLACE FUNCTION redline.pair_up(
    version bigint, queue boolean DEFAULT false, tenant text DEFAULT NULL
) RETURNS SETOF redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    before bigint;
    after bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('queue', queue IS NOT NULL);
    FOR before, after IN SELECT * FROM redline_private.neighbouring_pairs(tenant, version) LOOP
        CONTINUE WHEN (redline_private.latest_pair(tenant, before, after)).status = 'done';
        RETURN NEXT CASE WHEN queue THEN redline.enqueue(before, after, tenant)
                         ELSE redline.diff(before, after, tenant) END;
    END LOOP;
END $$;
COMMENT ON FUNCTION redline.pair_up IS
    'Compares or queues a version with the preceding one, and with the next if it arrived late. Returns those pairs, less any that were done already.';
