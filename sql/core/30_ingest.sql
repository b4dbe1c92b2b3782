CREATE OR REPLACE FUNCTION redline_private.store_version(
    tenant text, actor text, document text, body text, label text, proceeding text, filed_on date,
    metadata jsonb, options jsonb
) RETURNS bigint LANGUAGE plpython3u AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
args.clear()  # Here and in its globals, PL/Python would keep the body until the next call.
return engine("server.ingest").ingest(plpy, tenant, actor, document, globals().pop("body"), label, proceeding, filed_on, metadata, options)
$$;

CREATE OR REPLACE FUNCTION redline.ingest(
    document text, body text, label text DEFAULT NULL, proceeding text DEFAULT NULL,
    filed_on date DEFAULT NULL, metadata jsonb DEFAULT NULL,
    tenant text DEFAULT NULL, options jsonb DEFAULT NULL
) RETURNS bigint LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    actor text := redline_private.actor();
    stored bigint;
    nothing text;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('document', document IS NOT NULL),
        redline_private.check_options(
            options, '{allow_empty, file_name, file_sha256, headings, read_options, reader,
                       reader_edition, replaces, structure, warnings}');
    -- As queries, these two calls would copy the body.
    nothing := redline_private.check_text('body', body);
    IF NOT redline_private.is_distributed() THEN
        RETURN redline_private.store_version(
            tenant, actor, document, body, label, proceeding, filed_on, metadata, options);
    END IF;
    -- Citus sends a call to the tenant's node only in this form: in FROM, with plain arguments.
    SELECT * INTO stored FROM redline_private.store_version(
        tenant, actor, document, body, label, proceeding, filed_on, metadata, options);
    RETURN stored;
END $$;
COMMENT ON FUNCTION redline.ingest IS
    'Stores a version of a document and returns its id. Repeating the call returns the same id.';
