-- Comparing stored pairs again, on request. The old result stays, as an earlier revision.

CREATE OR REPLACE FUNCTION redline_private.fingerprints_lacking(tenant text, pair bigint, other bigint)
RETURNS text[] LANGUAGE plpgsql AS $$
BEGIN
    RETURN ARRAY(
        SELECT min(c.fingerprint) FROM redline_private.changes AS c
        WHERE c.tenant = fingerprints_lacking.tenant AND c.pair_id IN (pair, other)
        GROUP BY c.fingerprint HAVING bool_and(c.pair_id = pair) ORDER BY min(c.ordinal));
END $$;

-- The changes of both revisions that have other edits, figures, offsets or categories now.
CREATE OR REPLACE FUNCTION redline_private.fingerprints_altered(tenant text, pair bigint, other bigint)
RETURNS text[] LANGUAGE plpgsql AS $$
BEGIN
    RETURN ARRAY(
        SELECT c.fingerprint FROM redline_private.changes AS c
        WHERE c.tenant = fingerprints_altered.tenant AND c.pair_id IN (pair, other)
        GROUP BY c.fingerprint
        HAVING count(DISTINCT (c.category, c.section, c.before_start, c.before_end, c.after_start,
                               c.after_end, c.edits, c.figures)::text) > 1
        ORDER BY min(c.ordinal));
END $$;

CREATE OR REPLACE FUNCTION redline_private.engine_version() RETURNS integer
LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("model.comparison").ENGINE_VERSION
$$;

CREATE OR REPLACE FUNCTION redline_private.recut_document(tenant text, actor text, document_id bigint)
RETURNS void LANGUAGE plpython3u AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.recut").recut_document(plpy, tenant, actor, document_id)
$$;

CREATE OR REPLACE FUNCTION redline.rediff(
    document text, outdated_only boolean DEFAULT false,
    tenant text DEFAULT NULL, options jsonb DEFAULT NULL
) RETURNS TABLE (
    pair_id bigint, superseded_pair_id bigint, before_version bigint, after_version bigint,
    revision integer, change_count integer, appeared text[], disappeared text[], altered text[]
) LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    engine integer := redline_private.engine_version();
    actor text := redline_private.actor();
    owner_id bigint;
    was redline.pairs;
    pair redline.pairs;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.check_options(options, '{}'),
        redline_private.require('outdated_only', outdated_only IS NOT NULL);
    owner_id := redline_private.document_named(tenant, document);
    PERFORM FROM redline_private.recut_document(tenant, actor, owner_id);  -- which locks it

    FOR was IN
        SELECT * FROM redline.pairs AS p
        WHERE p.tenant = rediff.tenant AND p.document = rediff.document
            AND p.status = 'done' AND p.is_current AND (p.engine_version < engine OR NOT outdated_only)
        ORDER BY p.after_version, p.before_version
    LOOP
        UPDATE redline_private.pairs AS p SET superseded = true
        WHERE p.tenant = rediff.tenant AND p.pair_id = was.pair_id;
        PERFORM redline_private.record_event(tenant, owner_id, actor, 'superseded', pair_id => was.pair_id);
        -- `diff` takes up the latest revision, under the same limits as any other pair.
        INSERT INTO redline_private.pairs (
            tenant, document_id, before_version, after_version, revision, status)
        VALUES (tenant, owner_id, was.before_version, was.after_version, was.revision + 1, 'queued');
        pair := redline.diff(was.before_version, was.after_version, tenant);
        IF pair.status <> 'done' THEN
            RAISE EXCEPTION '"%" was not compared again: %', document, pair.reason
                USING ERRCODE = 'RL306', HINT = 'All its stored results stand as they were.';
        END IF;
        RETURN QUERY SELECT
            pair.pair_id, was.pair_id, pair.before_version, pair.after_version,
            pair.revision, pair.change_count,
            redline_private.fingerprints_lacking(tenant, pair.pair_id, was.pair_id),
            redline_private.fingerprints_lacking(tenant, was.pair_id, pair.pair_id),
            redline_private.fingerprints_altered(tenant, pair.pair_id, was.pair_id);
    END LOOP;
END $$;
COMMENT ON FUNCTION redline.rediff IS
    'Compares a document''s current pairs again, or those of an older engine, all or none. Returns each new pair with the fingerprints that appeared, disappeared, or stayed but are marked otherwise.';
