-- Original files. A tenant stores each content once, however many versions were read from it.

CREATE OR REPLACE FUNCTION redline.keep_file(version bigint, content bytea, tenant text DEFAULT NULL)
RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
DECLARE
    digest bytea := sha256(content);
    stored record;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.lock_version(tenant, version),
        redline_private.require('content', content IS NOT NULL);
    SELECT v.document_id, v.file_sha256 INTO stored FROM redline_private.versions AS v
    WHERE v.tenant = tenant AND v.version_id = version;
    IF stored.file_sha256 IS DISTINCT FROM encode(digest, 'hex') THEN
        RAISE EXCEPTION 'this is not the file that version % was read from', version
            USING ERRCODE = 'RL001',
                HINT = 'Its SHA-256 must be the option file_sha256 that the version was ingested with.';
    END IF;
    -- Locked, so that the purge of another document with this file cannot delete it meanwhile.
    PERFORM FROM redline_private.files AS f WHERE f.tenant = tenant AND f.sha256 = digest FOR KEY SHARE;
    IF NOT FOUND THEN
        INSERT INTO redline_private.files VALUES (tenant, digest, content) ON CONFLICT DO NOTHING;
    END IF;
    INSERT INTO redline_private.kept_files VALUES (tenant, version, digest) ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    PERFORM redline_private.record_event(
        tenant, stored.document_id, redline_private.actor(), 'keep_file',
        jsonb_build_object('file_sha256', stored.file_sha256, 'bytes', length(content)), version);
    RETURN true;
END $$;
COMMENT ON FUNCTION redline.keep_file IS
    'Keeps the original file of a version, which must match its file_sha256. Returns false if it was kept already.';

CREATE OR REPLACE FUNCTION redline.file(version bigint, tenant text DEFAULT NULL) RETURNS bytea
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
#variable_conflict use_variable
BEGIN
    tenant := redline_private.tenant_for(tenant, 'reader');
    PERFORM redline_private.check_version(tenant, version);
    RETURN (SELECT f.content FROM redline_private.kept_files AS k
            JOIN redline_private.files AS f ON f.tenant = k.tenant AND f.sha256 = k.sha256
            WHERE k.tenant = tenant AND k.version_id = version);
END $$;
COMMENT ON FUNCTION redline.file IS 'The original file of a version; NULL if it was not kept.';

-- For a purge. A file stays as long as another document has it.
CREATE OR REPLACE FUNCTION redline_private.forget_files(tenant text, document_id bigint)
RETURNS void LANGUAGE plpgsql AS $$
#variable_conflict use_variable
DECLARE
    digests bytea[];
BEGIN
    WITH released AS (
        DELETE FROM redline_private.kept_files AS k USING redline_private.versions AS v
        WHERE k.tenant = tenant AND v.tenant = k.tenant AND v.version_id = k.version_id
            AND v.document_id = document_id
        RETURNING k.sha256
    )
    SELECT array_agg(r.sha256) INTO digests FROM released AS r;
    -- Waits for any other transaction that is keeping or releasing one of them.
    PERFORM FROM redline_private.files AS f
    WHERE f.tenant = tenant AND f.sha256 = ANY (digests) ORDER BY f.sha256 FOR UPDATE;
    DELETE FROM redline_private.files AS f
    WHERE f.tenant = tenant AND f.sha256 = ANY (digests) AND NOT EXISTS (
        SELECT FROM redline_private.kept_files AS k WHERE k.tenant = f.tenant AND k.sha256 = f.sha256);
END $$;
