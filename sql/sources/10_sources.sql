-- The URL that a document is published at.

CREATE OR REPLACE VIEW redline.sources AS
SELECT s.tenant, d.name AS document, d.proceeding, s.url, s.encoding, s.added_at,
       s.outcome, s.reason, s.polled_at, s.checked_at, s.changed_at
FROM redline_private.sources AS s
JOIN redline_private.documents AS d ON d.tenant = s.tenant AND d.document_id = s.document_id;
COMMENT ON VIEW redline.sources IS 'One row per document that is polled from a URL.';
COMMENT ON COLUMN redline.sources.tenant IS 'The tenant that owns the document.';
COMMENT ON COLUMN redline.sources.document IS 'The document that the fetched versions belong to.';
COMMENT ON COLUMN redline.sources.proceeding IS 'The document''s proceeding, if it has one.';
COMMENT ON COLUMN redline.sources.url IS 'The http or https address that is fetched.';
COMMENT ON COLUMN redline.sources.encoding IS 'The encoding that text is read in. NULL to detect it.';
COMMENT ON COLUMN redline.sources.added_at IS 'When the source was added or last altered.';
COMMENT ON COLUMN redline.sources.outcome IS
    'Of the latest poll: changed, unchanged, failed or budget_spent. NULL before the first.';
COMMENT ON COLUMN redline.sources.reason IS 'Why the latest poll failed or was not made.';
COMMENT ON COLUMN redline.sources.polled_at IS 'When the latest poll ended, whatever its outcome.';
COMMENT ON COLUMN redline.sources.checked_at IS 'When a poll last found out what the URL holds.';
COMMENT ON COLUMN redline.sources.changed_at IS 'When a poll last stored a version.';

CREATE OR REPLACE FUNCTION redline_private.check_url(url text) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF url !~* '^https?://[^/?#@]+([/?#]|$)' OR url ~ '[[:cntrl:]]' OR length(url) > 8000 THEN
        RAISE EXCEPTION 'the URL is not a plain http or https address'
            USING ERRCODE = 'RL001',
                HINT = 'Give http:// or https:// and a host, with no user name or password, in at most 8,000 characters.';
    END IF;
END $$;

-- The id of a document that has a source.
CREATE OR REPLACE FUNCTION redline_private.source_of(tenant text, document text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found_id bigint := redline_private.document_named(tenant, document);
BEGIN
    PERFORM FROM redline_private.sources AS s
    WHERE s.tenant = source_of.tenant AND s.document_id = found_id;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'document "%" has no source', document
            USING ERRCODE = 'RL201', HINT = '`pgredline source list` and redline.sources list them.';
    END IF;
    RETURN found_id;
END $$;

-- Finds or makes the document, locked, and files it under the proceeding if one is given.
CREATE OR REPLACE FUNCTION redline_private.open_document(tenant text, document text, proceeding text)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    opened redline_private.documents;
BEGIN
    PERFORM redline_private.require('document', document IS NOT NULL);
    IF document !~ '\S' OR proceeding !~ '\S' OR greatest(length(document), length(proceeding)) > 500 THEN
        RAISE EXCEPTION 'the name of the document or its proceeding is blank or too long'
            USING ERRCODE = 'RL001', HINT = 'Use 1 to 500 characters.';
    END IF;
    INSERT INTO redline_private.documents (tenant, name) VALUES (tenant, document) ON CONFLICT DO NOTHING;
    SELECT * INTO opened FROM redline_private.documents AS d
    WHERE d.tenant = open_document.tenant AND d.name = document FOR NO KEY UPDATE;
    IF proceeding IS DISTINCT FROM opened.proceeding AND proceeding IS NOT NULL THEN
        UPDATE redline_private.documents AS d SET proceeding = open_document.proceeding
        WHERE d.tenant = opened.tenant AND d.document_id = opened.document_id;
        PERFORM redline_private.record_event(tenant, opened.document_id, redline_private.actor(),
            'proceeding', jsonb_build_object('from', opened.proceeding, 'to', proceeding));
    END IF;
    RETURN opened.document_id;
END $$;

-- The caller holds the document. A fetch under way loses its claim with the row.
CREATE OR REPLACE FUNCTION redline_private.drop_source(tenant text, owner bigint) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    old_url text;
BEGIN
    DELETE FROM redline_private.sources AS s
    WHERE s.tenant = drop_source.tenant AND s.document_id = owner RETURNING s.url INTO old_url;
    IF FOUND THEN
        PERFORM redline_private.record_event(
            tenant, owner, redline_private.actor(), 'source_removed', jsonb_build_object('url', old_url));
        PERFORM redline_private.clear_problem(tenant, owner, 'fetch', old_url, 'source removed'),
            redline_private.drop_held(tenant, owner);
    END IF;
    RETURN old_url;
END $$;

CREATE OR REPLACE FUNCTION redline.add_source(
    document text, url text, proceeding text DEFAULT NULL, encoding text DEFAULT NULL,
    tenant text DEFAULT NULL
) RETURNS redline.sources LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    owner bigint;
    source redline.sources;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('url', url IS NOT NULL), redline_private.check_url(url);
    owner := redline_private.open_document(tenant, document, proceeding);
    PERFORM FROM redline_private.sources AS s
    WHERE s.tenant = add_source.tenant AND s.document_id = owner
        AND s.url = add_source.url AND s.encoding IS NOT DISTINCT FROM add_source.encoding;
    IF NOT FOUND THEN
        PERFORM redline_private.drop_source(tenant, owner);
        INSERT INTO redline_private.sources (tenant, document_id, url, encoding)
        VALUES (tenant, owner, url, encoding);
        PERFORM redline_private.record_event(tenant, owner, redline_private.actor(), 'source_added',
            jsonb_strip_nulls(jsonb_build_object('url', url, 'encoding', encoding)));
    END IF;
    -- Not from the view: in a bulk load, its join keeps the plan made for an empty table.
    SELECT s.tenant, document, NULL, s.url, s.encoding, s.added_at, s.outcome, s.reason,
           s.polled_at, s.checked_at, s.changed_at INTO source
    FROM redline_private.sources AS s WHERE s.tenant = add_source.tenant AND s.document_id = owner;
    SELECT d.proceeding INTO source.proceeding FROM redline_private.documents AS d
    WHERE d.tenant = add_source.tenant AND d.document_id = owner;
    RETURN source;
END $$;
COMMENT ON FUNCTION redline.add_source IS
    'Sets the URL that a document is polled from, creating the document if need be. Returns the source.';

CREATE OR REPLACE FUNCTION redline.remove_source(document text, tenant text DEFAULT NULL)
RETURNS text LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    owner bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    owner := redline_private.source_of(tenant, document);
    PERFORM redline_private.lock_document(tenant, owner);
    RETURN redline_private.drop_source(tenant, owner);
END $$;
COMMENT ON FUNCTION redline.remove_source IS
    'Stops polling a document, and returns the URL that it had. Its versions stay.';
