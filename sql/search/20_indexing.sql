-- Bringing the index up to date, a document at a time. The caller holds the document.

-- Says whether there was anything to do.
CREATE OR REPLACE FUNCTION redline_private.index_changes(in_tenant text, in_document bigint)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO redline_private.change_index (tenant, pair_id, ordinal, side, part, lexemes)
    SELECT tenant, pair_id, ordinal, side, part, lexemes FROM redline_private.unindexed_changes
    WHERE tenant = in_tenant AND document_id = in_document;
    IF EXISTS (
        SELECT 1 FROM redline_private.watches AS w
        JOIN redline_private.pairs_to_search AS p ON p.tenant = w.tenant AND p.document_id = in_document
        JOIN redline_private.change_index AS i ON i.tenant = p.tenant AND i.pair_id = p.pair_id
        WHERE w.tenant = in_tenant AND w.is_phrase AND i.lexemes @@ redline_private.search_query(w.clause)
    ) THEN
        PERFORM pg_notify('redline_watch', '');
    END IF;
    UPDATE redline_private.pairs SET is_indexed = true
    WHERE tenant = in_tenant AND document_id = in_document AND change_count > 0 AND NOT is_indexed;
    RETURN FOUND;
END $$;

CREATE OR REPLACE FUNCTION redline_private.index_passages(in_tenant text, in_document bigint)
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM redline_private.documents_to_search WHERE tenant = in_tenant AND document_id = in_document;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    DELETE FROM redline_private.passage_index WHERE tenant = in_tenant AND document_id = in_document;
    INSERT INTO redline_private.passage_index SELECT * FROM redline_private.unindexed_passages
    WHERE tenant = in_tenant AND document_id = in_document;
    UPDATE redline_private.placements SET indexed_as_withdrawn = withdrawn_at IS NOT NULL
    WHERE tenant = in_tenant AND document_id = in_document
        AND indexed_as_withdrawn IS DISTINCT FROM (withdrawn_at IS NOT NULL);
    RETURN true;
END $$;

CREATE OR REPLACE FUNCTION redline.index_for_search(document_limit integer DEFAULT NULL, tenant text DEFAULT NULL)
RETURNS integer LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    tenants text[] := redline_private.served_tenants(tenant, 'writer');
    due record;
    indexed integer := 0;
BEGIN
    FOR due IN
        SELECT * FROM (
            SELECT d.tenant, d.document_id FROM redline_private.documents_to_search AS d
            UNION ALL SELECT p.tenant, p.document_id FROM redline_private.pairs_to_search AS p
        ) AS pending WHERE tenants IS NULL OR pending.tenant = ANY (tenants)
    LOOP
        EXIT WHEN indexed >= document_limit;
        -- A document that is being written is about to need it again.
        PERFORM FROM redline_private.documents AS d
        WHERE d.tenant = due.tenant AND d.document_id = due.document_id FOR NO KEY UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND;
        indexed := indexed + greatest(redline_private.index_changes(due.tenant, due.document_id),
                                      redline_private.index_passages(due.tenant, due.document_id))::integer;
    END LOOP;
    RETURN indexed;
EXCEPTION WHEN connection_exception THEN  -- A Citus node is down. Searching is complete without this.
    RETURN 0;
END $$;
COMMENT ON FUNCTION redline.index_for_search IS
    'Adds new changes and versions to the search index, and returns how many documents had any. Workers call it when they are idle.';

-- For a new major version of PostgreSQL, whose stemmer may cut words elsewhere.
CREATE OR REPLACE FUNCTION redline.clear_search_index() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM redline_private.require_admin();
    TRUNCATE redline_private.change_index, redline_private.passage_index;
    UPDATE redline_private.pairs SET is_indexed = false WHERE is_indexed;
    UPDATE redline_private.placements SET indexed_as_withdrawn = NULL;
END $$;
COMMENT ON FUNCTION redline.clear_search_index IS
    'Empties the search index, so that workers build it again. For administrators.';
