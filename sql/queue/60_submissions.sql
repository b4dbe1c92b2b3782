-- Files from SQL. The server has no readers, so a file waits here for `pgredline worker`.

CREATE OR REPLACE VIEW redline.submissions AS
SELECT s.tenant, d.name AS document, d.proceeding, s.submission_id, s.file_name, s.status, s.reason,
       s.version_id, s.submitted_by, s.submitted_at, s.finished_at
FROM redline_private.submissions AS s
JOIN redline_private.documents AS d ON d.tenant = s.tenant AND d.document_id = s.document_id;
COMMENT ON VIEW redline.submissions IS
    'One row per file given to redline.submit_file, and per download that was held.';
COMMENT ON COLUMN redline.submissions.tenant IS 'The tenant that owns the document.';
COMMENT ON COLUMN redline.submissions.document IS 'The document that the file is a version of.';
COMMENT ON COLUMN redline.submissions.proceeding IS 'The document''s proceeding, if it has one.';
COMMENT ON COLUMN redline.submissions.submission_id IS 'What redline.submit_file returned.';
COMMENT ON COLUMN redline.submissions.file_name IS 'The file''s name, or the download''s URL.';
COMMENT ON COLUMN redline.submissions.status IS 'queued, stored, refused, or held until redline.accept.';
COMMENT ON COLUMN redline.submissions.reason IS 'Why it was refused or held.';
COMMENT ON COLUMN redline.submissions.version_id IS 'The version that it was stored as.';
COMMENT ON COLUMN redline.submissions.submitted_by IS 'The role that submitted or fetched it.';
COMMENT ON COLUMN redline.submissions.submitted_at IS 'When that was.';
COMMENT ON COLUMN redline.submissions.finished_at IS 'When it was stored or refused.';

-- The caller holds the document, so its jobs are numbered in the order in which they commit.
CREATE OR REPLACE FUNCTION redline_private.queue_file(tenant text, document_id bigint, submission bigint)
RETURNS void LANGUAGE sql AS $$
    INSERT INTO redline_private.file_jobs (tenant_name, document_id, submission_id)
    VALUES (tenant, document_id, submission);
    SELECT pg_notify('redline_queue', '');
$$;

CREATE OR REPLACE FUNCTION redline_private.check_read_options(options jsonb) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    wrong record;
BEGIN
    PERFORM redline_private.check_options(options, '{allow_empty, encoding, keep_file, markup, ocr, pages}');
    SELECT key, wanted INTO wrong FROM jsonb_each(jsonb_strip_nulls(options))
    JOIN (VALUES ('allow_empty', 'true|false', 'true or false'),
                 ('keep_file', 'true|false', 'true or false'),
                 ('encoding', '".+"', 'a name such as "cp1252"'),
                 ('markup', '"(accept|reject)"', '"accept" or "reject"'),
                 ('ocr', '"(auto|never|always)"', '"auto", "never" or "always"'),
                 ('pages', '"[0-9, -]+"', 'a string such as "1-5,9"')
    ) AS known (key, pattern, wanted) USING (key)
    WHERE value::text !~ ('^(' || pattern || ')$');
    IF FOUND THEN
        RAISE EXCEPTION 'option "%" has the wrong type or value', wrong.key
            USING ERRCODE = 'RL002', HINT = format('Pass %s.', wrong.wanted);
    END IF;
END $$;

CREATE OR REPLACE FUNCTION redline.submit_file(
    document text, file_name text, content bytea, label text DEFAULT NULL,
    proceeding text DEFAULT NULL, filed_on date DEFAULT NULL, metadata jsonb DEFAULT NULL,
    tenant text DEFAULT NULL, options jsonb DEFAULT NULL
) RETURNS bigint LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    actor text := redline_private.actor();
    most bigint := redline_private.setting('max_file_bytes');
    owner bigint;
    submission bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('file_name', file_name IS NOT NULL),
        redline_private.require('content', content IS NOT NULL),
        redline_private.check_read_options(options);
    IF file_name !~ '\S' OR label !~ '\S' OR greatest(length(file_name), length(label)) > 500 THEN
        RAISE EXCEPTION 'the file''s name or its label is blank or too long'
            USING ERRCODE = 'RL001', HINT = 'Use 1 to 500 characters.';
    ELSIF length(content) > most THEN
        RAISE EXCEPTION 'the file has % bytes, over the limit of %', length(content), most
            USING ERRCODE = 'RL004', HINT = 'Split it, or raise max_file_bytes in redline.settings.';
    END IF;
    owner := redline_private.open_document(tenant, document, proceeding);
    INSERT INTO redline_private.submissions (
        tenant, document_id, status, file_name, content, label, filed_on, metadata, options, submitted_by)
    VALUES (tenant, owner, 'queued', file_name, content, label, filed_on, metadata,
            jsonb_strip_nulls(options), actor)
    RETURNING submission_id INTO submission;
    PERFORM redline_private.queue_file(tenant, owner, submission),
        redline_private.record_event(tenant, owner, actor, 'file_submitted', jsonb_build_object(
            'file_name', file_name, 'file_sha256', encode(sha256(content), 'hex')));
    RETURN submission;
END $$;
COMMENT ON FUNCTION redline.submit_file IS
    'Queues a file for `pgredline worker` to read, store and compare, after the document''s earlier ones. Returns its id in redline.submissions.';
