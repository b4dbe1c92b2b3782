-- Which documents carry a clause. The reduce sees only integers; names and text are joined last.

CREATE OR REPLACE VIEW redline.clause_usage AS
SELECT carried.tenant, carried.document, carried.proceeding, carried.key_hash AS clause_key,
       (SELECT redline_private.clause_in_pack(p.raw, p.ends, p.ignored, carried.value_id - p.passage_id)
        FROM redline_private.passages AS p
        WHERE p.tenant = carried.tenant AND p.document_id = carried.document_id
            AND p.passage_id <= carried.value_id
        ORDER BY p.passage_id DESC LIMIT 1) AS clause,
       coalesce(
           (SELECT t.total + (
                SELECT count(*) FILTER (WHERE t.key_hash = ANY (b.gained))
                     - count(*) FILTER (WHERE t.key_hash = ANY (b.lost))
                FROM redline_private.batches AS b WHERE b.tenant = t.tenant)
            FROM redline_private.totals AS t
            WHERE t.tenant = carried.tenant AND t.key_hash = carried.key_hash),
           (SELECT count(*) FROM (
                SELECT r.tenant FROM redline_private.records AS r
                WHERE r.tenant = carried.tenant AND r.key_hash = carried.key_hash
                GROUP BY r.tenant, r.document_id HAVING sum(r.diff) > 0) AS carriers)
       )::integer AS document_count,
       (SELECT d.name FROM redline_private.documents AS d
        WHERE d.tenant = carried.tenant AND d.document_id = first.document_id) AS first_document,
       first.version_id AS first_version, first.filed_on AS first_filed_on
FROM (
    SELECT r.tenant, d.name AS document, d.proceeding, r.document_id, r.key_hash,
           max(r.value_id)::integer AS value_id
    FROM redline_private.records AS r
    JOIN redline_private.documents AS d ON d.tenant = r.tenant AND d.document_id = r.document_id
    GROUP BY r.tenant, r.key_hash, r.document_id, d.name, d.proceeding
    HAVING sum(r.diff) > 0
) AS carried
LEFT JOIN LATERAL (
    SELECT r.filed_on, r.version_id, max(r.document_id) AS document_id
    FROM redline_private.records AS r
    WHERE r.tenant = carried.tenant AND r.key_hash = carried.key_hash
    GROUP BY r.filed_on, r.version_id HAVING sum(r.diff) > 0
    ORDER BY r.filed_on, r.version_id LIMIT 1
) AS first ON true;
COMMENT ON VIEW redline.clause_usage IS
    'One row per clause and document whose latest version carries it. Filter by clause_key or document.';
COMMENT ON COLUMN redline.clause_usage.tenant IS 'The tenant that owns the document.';
COMMENT ON COLUMN redline.clause_usage.document IS 'A document whose latest version has the clause.';
COMMENT ON COLUMN redline.clause_usage.proceeding IS 'That document''s proceeding, if it has one.';
COMMENT ON COLUMN redline.clause_usage.clause_key IS 'What redline.clause_key gives for the clause.';
COMMENT ON COLUMN redline.clause_usage.clause IS 'The passage on one line, without its label or page furniture.';
COMMENT ON COLUMN redline.clause_usage.document_count IS 'How many of the tenant''s documents carry it now.';
COMMENT ON COLUMN redline.clause_usage.first_document IS 'Where it was first filed, even if since dropped there.';
COMMENT ON COLUMN redline.clause_usage.first_version IS 'The version in which it was first filed.';
COMMENT ON COLUMN redline.clause_usage.first_filed_on IS 'That version''s filing date, else its day of ingest.';

CREATE OR REPLACE FUNCTION redline.clause_usage_as_of(
    filed_by date, known_at timestamptz DEFAULT 'infinity', clause text DEFAULT NULL,
    tenant text DEFAULT NULL
) RETURNS SETOF redline.clause_usage LANGUAGE plpgsql STABLE SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_custom_plan
SET enable_nestloop = off AS $$
#variable_conflict use_column
DECLARE
    owner text := redline_private.tenant_for(tenant, 'reader');
    wanted bigint := redline.clause_key(clause);
    earliest timestamptz;
    documents bigint[] := CASE WHEN wanted IS NULL THEN redline_private.document_ids(owner) END;
BEGIN
    PERFORM redline_private.require('filed_by', filed_by IS NOT NULL),
        redline_private.require('known_at', known_at IS NOT NULL);
    SELECT h.horizon INTO earliest FROM redline_private.horizons AS h WHERE h.tenant = owner;
    IF known_at < earliest THEN
        RAISE EXCEPTION 'what was known at % has been compacted away', known_at
            USING ERRCODE = 'RL502', HINT = format('Ask about %s or later.', earliest);
    END IF;
    RETURN QUERY
    WITH steps AS (
        SELECT key_hash, filed_on, version_id, document_id, max(value_id) AS value_id, sum(diff) AS diff
        FROM redline_private.records
        WHERE tenant = owner AND filed_on <= filed_by AND recorded_at <= known_at
            AND CASE WHEN wanted IS NULL THEN document_id = ANY (documents) ELSE key_hash = wanted END
        GROUP BY key_hash, filed_on, version_id, document_id HAVING sum(diff) <> 0
    ), dated AS (
        -- Nothing is lost before it is gained, so a key's earliest step is its first filing.
        SELECT key_hash, document_id, value_id, diff,
               first_value(document_id) OVER life AS first_document,
               first_value(version_id) OVER life AS first_version,
               first_value(filed_on) OVER life AS first_filed_on
        FROM steps WINDOW life AS (PARTITION BY key_hash ORDER BY filed_on, version_id)
    ), carried AS (
        SELECT key_hash, document_id, first_document, first_version, first_filed_on,
               max(value_id)::integer AS value_id,
               (count(*) OVER (PARTITION BY key_hash))::integer AS document_count
        FROM dated GROUP BY 1, 2, 3, 4, 5 HAVING sum(diff) > 0
    )
    SELECT d.tenant, d.name, d.proceeding, c.key_hash,
           (SELECT redline_private.clause_in_pack(p.raw, p.ends, p.ignored, c.value_id - p.passage_id)
            FROM redline_private.passages AS p
            WHERE p.tenant = owner AND p.document_id = c.document_id AND p.passage_id <= c.value_id
            ORDER BY p.passage_id DESC LIMIT 1),
           c.document_count, origin.name, c.first_version, c.first_filed_on
    FROM carried AS c
    JOIN redline_private.documents AS d ON d.tenant = owner AND d.document_id = c.document_id
    JOIN redline_private.documents AS origin
        ON origin.tenant = owner AND origin.document_id = c.first_document;
END $$;
COMMENT ON FUNCTION redline.clause_usage_as_of IS
    'redline.clause_usage over what had been filed by one day, as it was known at one moment. Pass a clause to ask about it alone.';
