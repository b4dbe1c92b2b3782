-- Deleting a document for retention.

-- A DELETE for each table that has rows of a document, a pair or a version, children first.
-- The parameters are the tenant, the document's id, its pairs' ids and its versions' ids.
CREATE OR REPLACE FUNCTION redline_private.purge_statements() RETURNS SETOF text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
        SELECT format('DELETE FROM %s WHERE %I = $1 AND (%s)',
                      tab, tenant.attname, string_agg(link.condition, ' OR '))
        FROM redline_private.tables() AS tab
        JOIN pg_attribute AS tenant
            ON tenant.attrelid = tab AND tenant.attname IN ('tenant', 'tenant_name')
        JOIN pg_attribute AS a ON a.attrelid = tab
        JOIN (VALUES ('document_id', 'document_id = $2'),
                     ('pair_id', 'pair_id = ANY ($3)'),
                     ('version_id', 'version_id = ANY ($4)'),
                     ('before_version', 'before_version = ANY ($4)')
        ) AS link (name, condition) ON link.name = a.attname
        -- The purge itself sees to these.
        WHERE tab <> ALL ('{redline_private.documents, redline_private.audit,
                            redline_private.records}'::regclass[])
        GROUP BY tab, tenant.attname ORDER BY redline_private.depth_of(tab) DESC, tab;
END $$;

-- Locks the document, its versions, and the documents that have a pair from one of those. All
-- purges take documents in one order, so that two cannot deadlock. Gives the versions' ids.
CREATE OR REPLACE FUNCTION redline_private.lock_for_purge(tenant text, document_id bigint)
RETURNS bigint[] LANGUAGE plpgsql AS $$
DECLARE
    wanted bigint[] := ARRAY[document_id];
    locked bigint[];
    versions bigint[];
BEGIN
    LOOP
        BEGIN
            locked := wanted;
            PERFORM redline_private.lock_document(tenant, id) FROM unnest(locked) AS id;
            -- From here on, no pair of another document can come to cite them.
            SELECT coalesce(array_agg(version_id), '{}') INTO versions FROM (
                SELECT v.version_id FROM redline_private.versions AS v
                WHERE v.tenant = lock_for_purge.tenant AND v.document_id = lock_for_purge.document_id
                FOR UPDATE) AS own;
            SELECT array_agg(DISTINCT p.document_id) || locked INTO wanted
            FROM redline_private.pairs AS p
            WHERE p.tenant = lock_for_purge.tenant AND p.before_version = ANY (versions);
            IF wanted <@ locked THEN
                RETURN versions;
            END IF;
            RAISE SQLSTATE 'RL100';  -- Rolling back lets go of the locks.
        EXCEPTION WHEN SQLSTATE 'RL100' THEN
            wanted := ARRAY(SELECT DISTINCT unnest(wanted) ORDER BY 1);
        END;
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION redline.purge(document text, reason text, tenant text DEFAULT NULL)
RETURNS redline.audit_log LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    actor text := redline_private.actor();
    purged redline_private.documents;
    versions bigint[];
    pairs bigint[] := '{}';
    pair record;
    statement text;
    entry redline.audit_log;
BEGIN
    PERFORM redline_private.require_admin();
    tenant := redline_private.tenant_for(tenant, 'writer');
    IF reason IS NULL OR reason !~ '\S' THEN
        RAISE EXCEPTION 'a purge needs a reason'
            USING ERRCODE = 'RL001', HINT = 'It is kept in the audit log. Name the retention rule.';
    END IF;
    purged.document_id := redline_private.document_named(tenant, document);
    versions := redline_private.lock_for_purge(tenant, purged.document_id);

    -- Another document's pair that starts from this one quotes it, and so goes too.
    FOR pair IN
        SELECT p.pair_id, p.document_id FROM redline_private.pairs AS p
        WHERE p.tenant = purge.tenant
            AND (p.document_id = purged.document_id OR p.before_version = ANY (versions))
        ORDER BY p.document_id, p.pair_id
    LOOP
        pairs := pairs || pair.pair_id;
        IF pair.document_id <> purged.document_id THEN
            PERFORM redline_private.record_event(
                tenant, pair.document_id, actor, 'purge_pair',
                jsonb_build_object('document', document, 'reason', reason), pair_id => pair.pair_id);
        END IF;
    END LOOP;

    PERFORM redline_private.forget_records(tenant, purged.document_id),
        redline_private.forget_files(tenant, purged.document_id);
    FOR statement IN SELECT redline_private.purge_statements() LOOP
        EXECUTE statement USING tenant, purged.document_id, pairs, versions;
    END LOOP;

    -- The old rows hold notes and labels. The chain goes on from their last hash.
    SELECT * INTO purged FROM redline_private.documents AS d
    WHERE d.tenant = purge.tenant AND d.document_id = purged.document_id;
    DELETE FROM redline_private.audit AS a
    WHERE a.tenant = purge.tenant AND a.document_id = purged.document_id AND a.event <> 'purge';
    PERFORM redline_private.record_event(tenant, purged.document_id, actor, 'purge', jsonb_build_object(
        'document', document, 'proceeding', purged.proceeding, 'reason', reason,
        'versions', cardinality(versions), 'pairs', cardinality(pairs),
        'previous_head', encode(purged.chain_head, 'hex')));
    SELECT * INTO entry FROM redline.audit_log AS a
    WHERE a.tenant = purge.tenant AND a.document = purge.document AND a.sequence = purged.audit_count + 1;
    RETURN entry;
END $$;
COMMENT ON FUNCTION redline.purge IS
    'Deletes a document''s versions, results and audit rows for good. Its name stays, with the audit row that is returned. For administrators.';
