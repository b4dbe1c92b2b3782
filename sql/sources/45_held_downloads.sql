-- A download that has lost nearly all of the document's text is more often an error page than an
-- amendment. It is kept, but becomes a version only when someone accepts it.

CREATE OR REPLACE FUNCTION redline_private.drop_held(tenant text, document_id bigint) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM redline_private.submissions AS s
    WHERE s.tenant = drop_held.tenant AND s.document_id = drop_held.document_id AND s.status = 'held';
END $$;

CREATE OR REPLACE FUNCTION redline.hold_poll(
    run bigint, document text, claim uuid, reason text, content bytea, media_type text DEFAULT NULL,
    tenant text DEFAULT NULL
) RETURNS redline.polls LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    actor text := redline_private.actor();
    source redline_private.sources;
    options jsonb;
    poll redline.polls;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('content', content IS NOT NULL);
    source := redline_private.hold_source(tenant, document, claim, with_document => true);
    poll := redline.fail_poll(run, document, claim, reason, tenant);
    UPDATE redline_private.problems AS p SET is_held = true
    WHERE p.tenant = source.tenant AND p.document_id = source.document_id
        AND p.kind = 'fetch' AND p.subject = source.url;
    PERFORM redline_private.drop_held(tenant, source.document_id);
    options := jsonb_strip_nulls(jsonb_build_object('encoding', source.encoding));
    INSERT INTO redline_private.submissions (
        tenant, document_id, status, file_name, media_type, content, options, submitted_by, reason)
    VALUES (tenant, source.document_id, 'held', source.url, media_type, content, options, actor, poll.reason);
    RETURN poll;
END $$;
COMMENT ON FUNCTION redline.hold_poll IS
    'For pollers: like fail_poll, but keeps the download so that redline.accept can store it.';

CREATE OR REPLACE FUNCTION redline.accept(document text, tenant text DEFAULT NULL) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    owner bigint;
    held record;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    owner := redline_private.document_named(tenant, document);
    PERFORM redline_private.lock_document(tenant, owner);
    UPDATE redline_private.submissions AS s SET status = 'queued', reason = NULL
    WHERE s.tenant = accept.tenant AND s.document_id = owner AND s.status = 'held'
    RETURNING s.submission_id, s.file_name INTO held;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'no download of "%" is held', document
            USING ERRCODE = 'RL006', HINT = 'redline.attention lists them, with the status held.';
    END IF;
    PERFORM redline_private.queue_file(tenant, owner, held.submission_id),
        redline_private.record_event(tenant, owner, redline_private.actor(), 'download_accepted',
                                     jsonb_build_object('url', held.file_name)),
        redline_private.clear_problem(tenant, owner, 'fetch', held.file_name, 'accepted');
    RETURN held.submission_id;
END $$;
COMMENT ON FUNCTION redline.accept IS
    'Queues a document''s held download for a worker to store. Returns its id in redline.submissions.';
