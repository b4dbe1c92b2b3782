-- Watches, joined with changes through the log. Hits are read from the two indexed sides and not
-- stored, so a watch and a diff that commit at the same moment cannot miss each other.

CREATE OR REPLACE VIEW redline.watches AS
SELECT tenant, watch_id, clause_key, clause, created_by, created_at, is_phrase FROM redline_private.watches;
COMMENT ON VIEW redline.watches IS 'One row per watched clause or phrase.';
COMMENT ON COLUMN redline.watches.tenant IS 'The tenant whose documents are watched.';
COMMENT ON COLUMN redline.watches.watch_id IS 'The watch''s id.';
COMMENT ON COLUMN redline.watches.clause_key IS 'What redline.clause_key gives for the clause.';
COMMENT ON COLUMN redline.watches.clause IS 'The text, as it was given to redline.watch.';
COMMENT ON COLUMN redline.watches.created_by IS 'The role that set the watch.';
COMMENT ON COLUMN redline.watches.created_at IS 'When it did.';
COMMENT ON COLUMN redline.watches.is_phrase IS
    'Whether it matches as redline.search does, and not whole passages.';

CREATE OR REPLACE VIEW redline.watch_hits AS
SELECT w.tenant, d.name AS document, d.proceeding, w.watch_id, w.clause, hit.side, c.change_id,
       c.pair_id, c.kind, c.category, c.section, c.before_text, c.after_text,
       hit.before_version, hit.after_version, p.sort_date AS version_date
FROM redline_private.watches AS w
CROSS JOIN LATERAL (
    SELECT g.document_id, g.pair_id, g.before_version, g.after_version, abs(signed) AS ordinal,
           CASE WHEN max(signed) < 0 THEN 'before' WHEN min(signed) > 0 THEN 'after' ELSE 'both' END
               AS side
    FROM (
        SELECT DISTINCT r.document_id, r.value_id::integer
        FROM redline_private.watched_keys AS k
        JOIN redline_private.records AS r ON r.tenant = k.tenant AND r.key_hash = k.key_hash
        WHERE k.tenant = w.tenant AND k.watch_id = w.watch_id
    ) AS carrier
    JOIN redline_private.digests AS g
        ON g.tenant = w.tenant AND g.document_id = carrier.document_id AND g.counted
    CROSS JOIN LATERAL (
        SELECT g.touched_ordinals[place]
        FROM unnest(array_positions(g.touched_values, carrier.value_id)) AS place
    ) AS touch (signed)
    GROUP BY g.document_id, g.pair_id, g.before_version, g.after_version, abs(signed)
) AS hit
JOIN redline_private.changes AS c
    ON c.tenant = w.tenant AND c.pair_id = hit.pair_id AND c.ordinal = hit.ordinal
JOIN redline_private.documents AS d ON d.tenant = w.tenant AND d.document_id = hit.document_id
JOIN redline_private.placements AS p ON p.tenant = w.tenant AND p.version_id = hit.after_version
UNION ALL
SELECT w.tenant, c.document, c.proceeding, w.watch_id, w.clause, hit.side, c.change_id,
       c.pair_id, c.kind, c.category, c.section, c.before_text, c.after_text,
       c.before_version, c.after_version, c.version_date
FROM redline_private.watches AS w
CROSS JOIN LATERAL (
    SELECT pair_id, ordinal, CASE WHEN min(side) = max(side) THEN min(side) ELSE 'both' END AS side
    FROM redline_private.change_lexemes
    WHERE tenant = w.tenant AND lexemes @@ redline_private.search_query(w.clause)
    GROUP BY tenant, pair_id, ordinal
) AS hit
JOIN redline.changes AS c ON c.tenant = w.tenant AND c.pair_id = hit.pair_id AND c.ordinal = hit.ordinal
WHERE w.is_phrase AND c.is_current AND c.consecutive;
COMMENT ON VIEW redline.watch_hits IS
    'One row per watch and change to its clause, in any current pair of consecutive versions.';
COMMENT ON COLUMN redline.watch_hits.tenant IS 'The tenant that owns the document.';
COMMENT ON COLUMN redline.watch_hits.document IS 'The document that changed.';
COMMENT ON COLUMN redline.watch_hits.proceeding IS 'Its proceeding, if it has one.';
COMMENT ON COLUMN redline.watch_hits.watch_id IS 'The watch.';
COMMENT ON COLUMN redline.watch_hits.clause IS 'The watched text.';
COMMENT ON COLUMN redline.watch_hits.side IS
    'Where the change has the clause: before (it was amended or removed), after (it was adopted) or both (it was moved or renumbered).';
COMMENT ON COLUMN redline.watch_hits.change_id IS 'The change.';
COMMENT ON COLUMN redline.watch_hits.pair_id IS 'The change''s pair.';
COMMENT ON COLUMN redline.watch_hits.kind IS 'added, removed, modified or moved.';
COMMENT ON COLUMN redline.watch_hits.category IS 'The change''s category.';
COMMENT ON COLUMN redline.watch_hits.section IS 'The change''s heading path.';
COMMENT ON COLUMN redline.watch_hits.before_text IS 'The old text; NULL if it was added.';
COMMENT ON COLUMN redline.watch_hits.after_text IS 'The new text; NULL if it was removed.';
COMMENT ON COLUMN redline.watch_hits.before_version IS 'The older version of the pair.';
COMMENT ON COLUMN redline.watch_hits.after_version IS 'The version that made the change.';
COMMENT ON COLUMN redline.watch_hits.version_date IS 'Its filing date, else its day of ingest.';

CREATE OR REPLACE FUNCTION redline_private.passage_keys(clause text) RETURNS bigint[]
LANGUAGE plpython3u IMMUTABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("portfolio.keys").passage_keys(clause)
$$;

CREATE OR REPLACE FUNCTION redline.watch(clause text, tenant text DEFAULT NULL) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    most bigint := redline_private.setting('max_watch_characters');
    -- Nothing but phrases in quotes. A clause may well begin with a quoted term.
    is_phrase boolean := length(clause) <= 1000
        AND translate(clause, '“”', '""') ~* '^\s*"[^"]+"(\s+(or\s+|-)?"[^"]+")*\s*$';
    whole bigint;
    keys bigint[];
    id bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('clause', clause IS NOT NULL);
    IF length(clause) > most THEN
        RAISE EXCEPTION 'the clause has % characters, over the limit of %', length(clause), most
            USING ERRCODE = 'RL004',
                HINT = 'Watch it in parts, or raise max_watch_characters in redline.settings.';
    END IF;
    whole := redline.clause_key(clause);
    IF whole = redline.clause_key('') THEN
        RAISE EXCEPTION 'the clause is blank'
            USING ERRCODE = 'RL003', HINT = 'Pass the text of one or more whole passages.';
    END IF;
    INSERT INTO redline_private.watches AS w (tenant, clause_key, clause, created_by, is_phrase)
    VALUES (tenant, whole, clause, redline_private.actor(), is_phrase)
    ON CONFLICT DO NOTHING RETURNING w.watch_id INTO id;
    IF NOT FOUND THEN
        RETURN (SELECT w.watch_id FROM redline_private.watches AS w
                WHERE w.tenant = watch.tenant AND w.clause_key = whole);
    END IF;
    keys := CASE WHEN is_phrase THEN '{}' ELSE redline_private.passage_keys(clause) END;
    INSERT INTO redline_private.watched_keys (tenant, key_hash, watch_id)
    SELECT tenant, unnest(keys), id;
    IF NOT is_phrase AND NOT EXISTS (SELECT FROM redline_private.records AS r
                                     WHERE r.tenant = watch.tenant AND r.key_hash = ANY (keys)) THEN
        RAISE NOTICE 'no document has had this clause yet'
            USING HINT = 'A watch matches whole passages, as redline.passages has them. Put a phrase in double quotes.';
    ELSIF EXISTS (SELECT 1 FROM redline.watch_hits AS h
                  WHERE h.tenant = watch.tenant AND h.watch_id = id) THEN
        PERFORM pg_notify('redline_watch', '');
    END IF;
    RETURN id;
END $$;
COMMENT ON FUNCTION redline.watch IS
    'Watches a clause, or a "phrase" in double quotes, in all of the tenant''s documents, past and future. Returns the watch''s id, the same one if it is watched already.';

CREATE OR REPLACE FUNCTION redline.unwatch(clause text, tenant text DEFAULT NULL) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    whole bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('clause', clause IS NOT NULL);
    whole := redline.clause_key(clause);
    DELETE FROM redline_private.watches AS w WHERE w.tenant = unwatch.tenant AND w.clause_key = whole;
    RETURN FOUND;
END $$;
COMMENT ON FUNCTION redline.unwatch IS
    'Ends the watch on a clause, and with it its hits. Returns whether there was one.';
