CREATE OR REPLACE FUNCTION redline.ingest_and_diff(
    document text, body text, label text DEFAULT NULL, proceeding text DEFAULT NULL,
    filed_on date DEFAULT NULL, metadata jsonb DEFAULT NULL,
    tenant text DEFAULT NULL, options jsonb DEFAULT NULL
) RETURNS redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    stored bigint;
    place redline_private.placements;
    following bigint;
    pair redline.pairs;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    stored := redline.ingest(document, body, label, proceeding, filed_on, metadata, tenant, options);
    SELECT * INTO place FROM redline_private.placements AS p
    WHERE p.tenant = ingest_and_diff.tenant AND p.version_id = stored;
    IF place.previous_version IS NOT NULL THEN
        pair := redline.diff(place.previous_version, stored, tenant);
    END IF;
    -- A version that arrives late has a successor too.
    SELECT p.version_id INTO following FROM redline_private.placements AS p
    WHERE p.tenant = ingest_and_diff.tenant AND p.document_id = place.document_id
        AND (p.sort_date, p.arrival) > (place.sort_date, place.arrival)
        AND p.previous_version = stored AND p.arrival < place.arrival;
    IF FOUND THEN
        PERFORM redline.diff(stored, following, tenant);
    END IF;
    RETURN pair;
END $$;
COMMENT ON FUNCTION redline.ingest_and_diff IS
    'Stores a version and compares it with the preceding one, and with the next if it arrived late. Returns the first of those pairs; NULL for a first version.';
