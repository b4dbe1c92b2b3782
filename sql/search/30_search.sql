DO $$
BEGIN
    IF to_regtype('redline.search_hit') IS NULL THEN
        CREATE TYPE redline.search_hit AS (
            tenant text, document text, change_id text, snippet text, rank real, side text,
            pair_id bigint, version_id bigint, section text, page integer,
            start_offset integer, end_offset integer);
    END IF;
END
$$;
COMMENT ON TYPE redline.search_hit IS
    'A change or a passage that redline.search found, with its place in a version.';

-- A definer, because row security would keep a reader's own query off the index.
CREATE OR REPLACE FUNCTION redline.search(query text, max_hits integer DEFAULT NULL, tenant text DEFAULT NULL)
RETURNS SETOF redline.search_hit LANGUAGE plpgsql STABLE SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET plan_cache_mode = force_custom_plan AS $$
#variable_conflict use_column
DECLARE
    tenants text[] := redline_private.served_tenants(search.tenant, 'reader');
    wanted tsquery;
BEGIN
    PERFORM redline_private.require('query', query IS NOT NULL);
    IF length(query) > 1000 OR query !~ '\w' OR max_hits < 0 THEN
        RAISE EXCEPTION 'the query has no words or is too long, or max_hits is negative'
            USING ERRCODE = 'RL001', HINT = 'Pass up to 1,000 characters, such as ''"late fee" -waived''.';
    END IF;
    wanted := redline_private.search_query(query);
    RETURN QUERY
        WITH in_changes AS (
            SELECT c.tenant, c.document, c.change_id, m.rank, m.side, c.pair_id, c.section,
                   CASE m.side WHEN 'before' THEN c.before_version ELSE c.after_version END AS version_id,
                   CASE m.side WHEN 'before' THEN c.before_page ELSE c.after_page END AS page,
                   CASE m.side WHEN 'before' THEN c.before_start ELSE c.after_start END AS start_offset,
                   CASE m.side WHEN 'before' THEN c.before_end ELSE c.after_end END AS end_offset,
                   CASE m.side WHEN 'before' THEN c.before_words ELSE c.after_words END AS words
            FROM (
                SELECT tenant, pair_id, ordinal, max(ts_rank_cd(lexemes, wanted)) AS rank,
                       CASE WHEN min(side) = max(side) THEN min(side) ELSE 'both' END AS side
                FROM redline_private.change_lexemes
                WHERE lexemes @@ wanted AND (tenants IS NULL OR tenant = ANY (tenants))
                GROUP BY tenant, pair_id, ordinal
            ) AS m
            CROSS JOIN LATERAL (
                SELECT * FROM redline.changes
                WHERE tenant = m.tenant AND pair_id = m.pair_id AND ordinal = m.ordinal AND is_current
                LIMIT ALL
            ) AS c
        ), in_passages AS (
            SELECT DISTINCT ON (m.tenant, m.version_id, m.start_offset)
                m.tenant, d.name, NULL::text, ts_rank_cd(m.lexemes, wanted) AS rank, NULL::text,
                NULL::bigint, m.section, m.version_id, m.page, m.start_offset, m.end_offset, m.words
            FROM redline_private.passage_lexemes AS m
            JOIN redline_private.documents AS d ON d.tenant = m.tenant AND d.document_id = m.document_id
            WHERE m.lexemes @@ wanted AND (tenants IS NULL OR m.tenant = ANY (tenants))
            ORDER BY m.tenant, m.version_id, m.start_offset, rank DESC
        )
        SELECT tenant, document, change_id COLLATE "default",
               replace(ts_headline('redline_private.search', words, wanted, 'StartSel=«, StopSel=»'), '» «', ' '),
               rank, side, pair_id, version_id, section, page, start_offset, end_offset
        FROM (TABLE in_changes UNION ALL TABLE in_passages) AS hits
        ORDER BY rank DESC, version_id DESC, start_offset, hits.change_id LIMIT max_hits;
END $$;
COMMENT ON FUNCTION redline.search IS
    'Finds words and "phrases" in current changes and in latest versions, best first, in all the tenants that the caller reads. A hit in a passage has no change_id.';
