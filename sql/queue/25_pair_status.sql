-- What the queue and a direct diff both need to know about a pair, and to say about it.

CREATE OR REPLACE FUNCTION redline_private.lock_document(tenant text, document_id bigint)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM redline_private.documents AS d
    WHERE d.tenant = lock_document.tenant AND d.document_id = lock_document.document_id
    FOR NO KEY UPDATE;
END $$;

CREATE OR REPLACE FUNCTION redline_private.pair_row(tenant text, pair_id bigint)
RETURNS redline.pairs LANGUAGE plpgsql
-- An index scan could be chosen for its order alone, and a bitmap scan has none.
SET enable_indexscan = off SET enable_bitmapscan = on AS $$
DECLARE
    keys record;
    pair redline.pairs;
BEGIN
    PERFORM redline_private.require('pair_id', pair_id IS NOT NULL);
    SELECT p.before_version, p.after_version,
           (SELECT d.name FROM redline_private.documents AS d
            WHERE d.tenant = pair_row.tenant AND d.document_id = p.document_id)
    INTO keys FROM redline_private.pairs AS p
    WHERE p.tenant = pair_row.tenant AND p.pair_id = pair_row.pair_id;
    -- With a key for each of the view's tables, no order of joining them reads the whole tenant.
    SELECT * INTO pair FROM redline.pairs AS p
    WHERE p.tenant = pair_row.tenant AND p.pair_id = pair_row.pair_id AND p.document = keys.name
        AND p.before_version = keys.before_version AND p.after_version = keys.after_version;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'tenant "%" has no pair %', tenant, pair_id
            USING ERRCODE = 'RL006',
                HINT = 'redline.pairs lists the ids. Name another tenant with tenant => ''...''.';
    END IF;
    RETURN pair;
END $$;

-- The latest revision of the two versions' pair; all NULL if there is none.
CREATE OR REPLACE FUNCTION redline_private.latest_pair(
    tenant text, before_version bigint, after_version bigint
) RETURNS redline_private.pairs LANGUAGE plpgsql AS $$
DECLARE
    pair redline_private.pairs;
BEGIN
    SELECT * INTO pair FROM redline_private.pairs AS p
    WHERE p.tenant = latest_pair.tenant AND p.before_version = latest_pair.before_version
        AND p.after_version = latest_pair.after_version
    ORDER BY p.revision DESC LIMIT 1;
    RETURN pair;
END $$;

-- Every role that can connect may listen, so the payload names no tenant and no document.
CREATE OR REPLACE FUNCTION redline_private.announce_end(pair_id bigint) RETURNS void
LANGUAGE sql AS $$
    SELECT pg_notify('redline_pair', pair_id::text)
$$;

-- Moves a pair that is not done to any status but done. The caller holds the document's lock.
CREATE OR REPLACE FUNCTION redline_private.set_status(
    tenant text, pair_id bigint, status text, reason text DEFAULT NULL, detail jsonb DEFAULT '{}'
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    is_final boolean := status NOT IN ('queued', 'running');
    ended timestamptz := CASE WHEN is_final THEN clock_timestamp() END;
    started timestamptz := CASE WHEN status = 'running' THEN clock_timestamp() END;
    document bigint;
BEGIN
    UPDATE redline_private.pairs AS p
    SET status = set_status.status, reason = set_status.reason, finished_at = ended,
        started_at = CASE WHEN is_final THEN p.started_at ELSE started END
    WHERE p.tenant = set_status.tenant AND p.pair_id = set_status.pair_id
        AND p.change_count IS NULL  -- not done; naming the status would lure the plan to its index
    RETURNING p.document_id INTO document;
    IF FOUND THEN
        PERFORM redline_private.record_event(
            tenant, document, redline_private.actor(), status,
            jsonb_strip_nulls(detail || jsonb_build_object(
                'reason', reason, 'finished_at', redline_private.utc_text(ended))),
            pair_id => pair_id);
        PERFORM redline_private.announce_end(pair_id) WHERE is_final;
    END IF;
    IF is_final OR document IS NULL THEN
        DELETE FROM redline_private.jobs AS j WHERE j.pair_id = set_status.pair_id;
    END IF;
END $$;

-- The two versions' pair, with its document locked. A new one has a NULL status here, and the
-- caller must give it one.
CREATE OR REPLACE FUNCTION redline_private.open_pair(
    tenant text, document_id bigint, before_version bigint, after_version bigint
) RETURNS redline_private.pairs LANGUAGE plpgsql AS $$
DECLARE
    pair redline_private.pairs;
BEGIN
    PERFORM redline_private.lock_document(tenant, document_id);
    pair := redline_private.latest_pair(tenant, before_version, after_version);
    IF pair.pair_id IS NULL THEN
        -- A purge may have taken a version since the caller looked. The earlier one can be of
        -- another document, which is not locked.
        PERFORM FROM redline_private.versions AS v
        WHERE v.tenant = open_pair.tenant AND v.version_id = before_version FOR KEY SHARE;
        PERFORM redline_private.check_version(tenant, before_version),
            redline_private.check_version(tenant, after_version);
        INSERT INTO redline_private.pairs (tenant, document_id, before_version, after_version, status)
        VALUES (tenant, document_id, before_version, after_version, 'queued') RETURNING * INTO pair;
        pair.status := NULL;
    END IF;
    RETURN pair;
END $$;
